/* JUnit XML: a suite for each row, and a case for each record. */
#include "tui/batch/results/scoreboard.h"
#include "tui/workspace/row.h"

#include <libxml/xmlwriter.h>

/* XML 1.0 cannot hold control characters or these two, however they are escaped. */
static char *fit_for_xml(const char *text)
{
    g_autofree char *shown = printable(text);
    GString *fit = g_string_new(shown);
    g_string_replace(fit, "\xef\xbf\xbe", "<U+FFFE>", 0);
    g_string_replace(fit, "\xef\xbf\xbf", "<U+FFFF>", 0);
    return g_string_free(fit, FALSE);
}

static void set_text(xmlTextWriter *xml, const char *name, const char *text)
{
    g_autofree char *fit = fit_for_xml(text);
    xmlTextWriterWriteAttribute(xml, BAD_CAST name, BAD_CAST fit);
}

static void add_line(xmlTextWriter *xml, const char *text)
{
    g_autofree char *fit = fit_for_xml(text);
    if (*fit)
        xmlTextWriterWriteFormatString(xml, "%s\n", fit);
}

static void start_group(xmlTextWriter *xml, const char *element, const char *name,
                        const Score *score)
{
    unsigned failures = score->judged[EXIT_NOT_SATISFIED];
    unsigned errors = score->judged[EXIT_INVALID] + score->judged[EXIT_UNDECIDED];
    xmlTextWriterStartElement(xml, BAD_CAST element);
    set_text(xml, "name", name);
    xmlTextWriterWriteFormatAttribute(xml, BAD_CAST "tests", "%u",
                                      score->judged[EXIT_FINE] + failures + errors);
    xmlTextWriterWriteFormatAttribute(xml, BAD_CAST "failures", "%u", failures);
    xmlTextWriterWriteFormatAttribute(xml, BAD_CAST "errors", "%u", errors);
    xmlTextWriterWriteFormatAttribute(xml, BAD_CAST "time", "%.3f", score->seconds);
}

static void add_trace(xmlTextWriter *xml, const json_t *trace)
{
    const json_t *steps = json_object_get(trace, "steps");
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t s = 0; s < json_array_size(steps); s++) {
        const json_t *step = json_array_get(steps, s), *moves = json_object_get(step, "moves");
        g_string_printf(line, "%zu  t=%.15g  %s", s + 1,
                        json_number_value(json_object_get(step, "time")),
                        json_array_size(moves) ? "" : "wait");
        for (size_t m = 0; m < json_array_size(moves); m++)
            g_string_append_printf(line, "%s%s %s", m ? "; " : "",
                                   record_text(json_array_get(moves, m), "process"),
                                   record_text(json_array_get(moves, m), "edge"));
        add_line(xml, line->str);
    }
    g_string_printf(line, "the trace ends in: %s", record_text(trace, "ending"));
    if (json_object_get(trace, "cycle_start"))
        g_string_append_printf(line, ", from step %.0f",
                               json_number_value(json_object_get(trace, "cycle_start")) + 1);
    add_line(xml, line->str);
}

/* What is undecided is an error and not a skipped case, which a CI server would let pass. */
static void add_fault(xmlTextWriter *xml, const json_t *record)
{
    bool failed = record_judge(record) == EXIT_NOT_SATISFIED;
    g_autofree char *words = record_in_words(record);
    const char *message = record_text(record, "message");
    xmlTextWriterStartElement(xml, BAD_CAST(failed ? "failure" : "error"));
    set_text(xml, "type", record_text(record, "status"));
    set_text(xml, "message", *message ? message : words);
    add_line(xml, words);
    add_line(xml, message);
    if (json_object_get(record, "trace"))
        add_trace(xml, json_object_get(record, "trace"));
    xmlTextWriterEndElement(xml);
}

static void add_case(xmlTextWriter *xml, const char *subject, const json_t *record)
{
    g_autofree char *formula = one_line(record_text(record, "formula"));
    g_autofree char *name = record_query(record)
                                ? g_strdup_printf("query %u: %s", record_query(record), formula)
                                : g_strdup("the model");
    xmlTextWriterStartElement(xml, BAD_CAST "testcase");
    set_text(xml, "classname", subject);
    set_text(xml, "name", name);
    xmlTextWriterWriteFormatAttribute(xml, BAD_CAST "time", "%.3f", record_seconds(record));
    if (record_judge(record) != EXIT_FINE)
        add_fault(xml, record);
    if (*record_text(record, "warning")) {
        xmlTextWriterStartElement(xml, BAD_CAST "system-err");
        add_line(xml, record_text(record, "warning"));
        xmlTextWriterEndElement(xml);
    }
    xmlTextWriterEndElement(xml);
}

static void add_suite(xmlTextWriter *xml, const GPtrArray *row)
{
    g_autofree char *subject = record_subject(row->pdata[0]);
    Score score = {0};
    score_add(&score, row);
    start_group(xml, "testsuite", subject, &score);
    for (unsigned i = 0; i < row->len; i++)
        add_case(xml, subject, row->pdata[i]);
    xmlTextWriterEndElement(xml);
}

char *scoreboard_junit(const Scoreboard *board)
{
    Score total = {0};
    for (unsigned r = 0; r < board->rows->len; r++)
        score_add(&total, board->rows->pdata[r]);
    xmlBuffer *buffer = xmlBufferCreate();
    xmlBufferSetAllocationScheme(buffer, XML_BUFFER_ALLOC_DOUBLEIT);
    xmlTextWriter *xml = xmlNewTextWriterMemory(buffer, 0);
    xmlTextWriterSetIndent(xml, 1);
    xmlTextWriterStartDocument(xml, NULL, "UTF-8", NULL);
    start_group(xml, "testsuites", "tazone", &total);
    for (unsigned r = 0; r < board->rows->len; r++)
        add_suite(xml, board->rows->pdata[r]);
    xmlTextWriterEndDocument(xml);
    xmlFreeTextWriter(xml);
    char *text = g_strdup((const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
    return text;
}
