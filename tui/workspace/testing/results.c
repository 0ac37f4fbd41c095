/* What an assignment has found, in words. */
#include "tui/workspace/testing/assignment.h"

#include "core/model/names.h"
#include "tui/views/json_values.h"
#include "tui/views/template.h"
#include "tui/views/template_filters.h"
#include "tui/workspace/text_file.h"
#include "tui/workspace/words.h"

#include <string.h>

/* These are read off the JSON by the same means as a user's formats. */
static const char SUITE_TITLE[] =
    "{{order}}, for {{#sut}}{{.}}{{^@last}}, {{/@last}}{{/sut}}: "
    "{{#goal}}to {{goal}}{{/goal}}{{^goal}}{{covered}} of {{targets}} {{cover}} covered{{/goal}}";
static const char EVENT[] =
    "{{#input}}give  {{/input}}{{#output}}expect{{/output}}"
    "{{#channel}} {{.}}{{/channel}}{{#values}} {{name}}={{value}}{{/values}}"
    "{{#window}} ({{words}}){{/window}}"
    "{{#rivals}}{{#@first}}; inconclusive after{{/@first}}{{^@first}},{{/@first}} {{channel}}"
    "{{^channel}}a change of values{{/channel}}{{/rivals}}";
static const char QUIET[] = "then no output{{#quiet}} for {{.}}{{/quiet}}";
static const char UNCOVERED[] = "{{status}}: {{process}}: {{name}}{{#why}}: {{.}}{{/why}}";
static const char PARTING[] =
    "FAILS: {{log}}:{{line}}: the model cannot follow "
    "{{#event}}{{.}}{{/event}}{{^event}}the entry{{/event}} at {{time_words}}";
static const char ACTIVITY[] =
    "{{location}}{{#channel}}, by {{.}}{{/channel}}"
    "{{^channel}}{{#select}} ({{.}}){{/select}}{{/channel}}"
    "{{#with}}{{#@first}} with{{/@first}}{{^@first}},{{/@first}} {{.}}{{/with}}";

static char *text_at(const json_t *object, const char *key)
{
    return filter_text(json_object_get(object, key));
}

static json_t *item_at(const json_t *object, const char *key, size_t index)
{
    return json_array_get(json_object_get(object, key), index);
}

static int widest(const json_t *object, const char *list, const char *key)
{
    int width = 0;
    const json_t *item;
    for (size_t i = 0; (item = item_at(object, list, i)); i++) {
        g_autofree char *text = text_at(item, key);
        width = MAX(width, (int)strlen(text));
    }
    return width;
}

/* The rows are shown once their run is in the stepper. */
static void lead_to_step(Row *row, json_t *item)
{
    row->command = template_words("step {{step}}", item);
}

char *test_title(const Assignment *assignment, unsigned index)
{
    const json_t *test = item_at(assignment->result, "tests", index), *event;
    unsigned counts[2] = {0};
    for (size_t i = 0; (event = item_at(test, "events", i)); i++)
        counts[json_is_true(json_object_get(event, "output"))]++;
    g_autofree char *inputs = words_count(counts[0], "input");
    g_autofree char *outputs = words_count(counts[1], "output");
    g_autofree char *duration = text_at(test, "duration");
    size_t covered = json_array_size(json_object_get(test, "covers"));
    g_autofree char *covers = covered ? g_strdup_printf(", covers %zu", covered) : g_strdup("");
    return g_strdup_printf("test %u: %s, %s, time %s%s", index + 1, inputs, outputs, duration,
                           covers);
}

void test_add_rows(const Assignment *assignment, unsigned index, const char *indent,
                   GPtrArray *rows)
{
    json_t *test = item_at(assignment->result, "tests", index), *event;
    int width = widest(test, "events", "time");
    for (size_t i = 0; (event = item_at(test, "events", i)); i++) {
        g_autofree char *time = text_at(event, "time"), *words = template_words(EVENT, event);
        lead_to_step(rows_add(rows, TONE_PLAIN, "%sat %*s  %s", indent, width, time, words), event);
    }
    const json_t *quiet = json_object_get(test, "quiet");
    g_autofree char *words = template_words(QUIET, test);
    if (json_is_null(quiet) || json_number_value(quiet) > 0)
        rows_add(rows, TONE_PLAIN, "%s%s", indent, words);
}

static void add_suite_rows(const Assignment *assignment, const Document *document, bool in_full,
                           GPtrArray *rows)
{
    json_t *item;
    for (unsigned i = 0; item_at(assignment->result, "tests", i); i++) {
        g_autofree char *title = test_title(assignment, i);
        rows_add(rows, TONE_PLAIN, "%s", title)->command = g_strdup_printf("test %u", i + 1);
        if (in_full)
            test_add_rows(assignment, i, "  ", rows);
    }
    for (size_t i = 0; (item = item_at(assignment->result, "uncovered", i)); i++) {
        g_autofree char *words = template_words(UNCOVERED, item), *name = text_at(item, "element");
        g_autoptr(GPtrArray) meant = document_lookup(document, NULL, name);
        Row *row = rows_add(rows, TONE_WARNING, "%s", words);
        if (meant->len == 1)
            row->place = place_of(((const Element *)meant->pdata[0])->id);
    }
}

static void add_schedule_rows(const json_t *result, GPtrArray *rows)
{
    int times = widest(result, "activities", "to"), names = widest(result, "activities", "process");
    times = MAX(times, widest(result, "activities", "from"));
    json_t *item;
    for (size_t i = 0; (item = item_at(result, "activities", i)); i++) {
        g_autofree char *from = text_at(item, "from"), *to = text_at(item, "to");
        g_autofree char *process = text_at(item, "process"),
                        *words = template_words(ACTIVITY, item);
        Row *row = rows_add(rows, TONE_PLAIN, "%*s to %*s  %-*s  %s", times, from, times, to, names,
                            process, words);
        lead_to_step(row, item);
    }
}

/* Whether there is more to say than the message. */
static bool has_substance(const Assignment *assignment)
{
    return assignment->traces->len || item_at(assignment->result, "uncovered", 0);
}

char *assignment_title(const Assignment *assignment)
{
    json_t *result = assignment->result;
    AnswerStatus status = assignment_status(assignment);
    if (assignment->kind == ASSIGNED_LOG && status == STATUS_INVALID &&
        json_is_integer(json_object_get(result, "line")))
        return template_words("{{log}}:{{line}}: {{message}}", result);
    if (status == STATUS_SATISFIED && assignment->kind == ASSIGNED_TESTS &&
        !has_substance(assignment))
        return template_words("there are no {{cover}} to cover", result);
    if (!has_substance(assignment))
        return template_words(status == STATUS_UNKNOWN ? "unknown: {{message}}" : "{{message}}",
                              result);
    if (assignment->kind == ASSIGNED_SCHEDULE)
        return template_words(
            "{{#message}}A{{/message}}{{^message}}The fastest{{/message}} schedule for "
            "{{goal}} takes {{duration}}",
            result);
    if (assignment->kind == ASSIGNED_LOG)
        return template_words(
            status == STATUS_SATISFIED ? "holds: the model can follow all of {{log}}" : PARTING,
            result);
    g_autofree char *count = words_count(assignment->traces->len, "test");
    g_autofree char *rest = template_words(SUITE_TITLE, result);
    return g_strconcat(count, ", ", rest, NULL);
}

void assignment_add_rows(const Assignment *assignment, const Document *document, bool in_full,
                         GPtrArray *rows)
{
    const json_t *result = assignment->result, *item;
    const char *message = json_string_value(json_object_get(result, "message"));
    if (message && has_substance(assignment))
        rows_add(rows, assignment->kind == ASSIGNED_LOG ? TONE_BAD : TONE_WARNING, "%s", message);
    add_suite_rows(assignment, document, in_full, rows);
    if (json_is_integer(json_object_get(result, "approaches")))
        rows_add(rows, TONE_PLAIN,
                 "strict bounds let it come as near as you like to %" JSON_INTEGER_FORMAT
                 ", but not that far",
                 json_integer_value(json_object_get(result, "approaches")));
    add_schedule_rows(result, rows);
    for (size_t i = 0; (item = item_at(result, "possible", i)); i++)
        rows_add(rows, TONE_PLAIN, "possible instead: %s", json_string_value(item));
}

char *assignment_export(const Assignment *assignment, const Document *document, const char *format,
                        GError **error)
{
    if (g_str_equal(format, "json"))
        return json_as_file(assignment->result);
    if (!g_str_equal(format, "text")) {
        g_autoptr(GString) template = read_whole_input(format, error);
        return template
                   ? template_fill(format, template->str, template->len, assignment->result, error)
                   : NULL;
    }
    GPtrArray *rows = rows_new();
    g_autofree char *title = assignment_title(assignment);
    rows_add(rows, TONE_HEADING, "%s", title);
    assignment_add_rows(assignment, document, true, rows);
    return rows_into_text(rows);
}
