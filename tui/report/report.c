#include "tui/report/private.h"

#include "tui/views/json_values.h"
#include "tui/workspace/results.h"
#include "tui/workspace/words.h"

#include <string.h>

static const struct {
    const char *name, *text;
} FILES[] = {
#include "tui/report/page.inc"
};

json_t *report_text(Report *report, const char *text)
{
    void *number;
    if (!g_hash_table_lookup_extended(report->numbers, text, NULL, &number)) {
        number = GSIZE_TO_POINTER(json_array_size(report->texts));
        g_hash_table_insert(report->numbers, g_strdup(text), number);
        json_array_append_new(report->texts, json_text_or_null(text));
    }
    return json_integer((json_int_t)GPOINTER_TO_SIZE(number));
}

json_t *report_place(Report *report, const Document *document, Span place)
{
    const Element *element = document_find(document, place.element);
    if (!element)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%u", element->id);
    if (place.field != WHOLE_ELEMENT && place.field != FIELD_PARAMETERS &&
        (element->kind == ELEMENT_MODEL || element->kind == ELEMENT_COMPONENT))
        g_string_append_printf(
            text, ":%s:%u", field_name(place.field),
            text_line_at(element_text(element, place.field), place.start).number);
    return report_text(report, text->str);
}

json_t *report_rows(Report *report, const Document *document, const GPtrArray *rows)
{
    json_t *array = json_array();
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        json_t *item = json_pack("[oio*]", report_text(report, row->text), row->tone,
                                 report_place(report, document, row->place));
        json_array_append_new(array, item);
    }
    return array;
}

Report *report_new(const Document *document, const char *title, const char *const *overrides)
{
    Report *report = g_new(Report, 1);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%F %R %:z");
    *report = (Report){.overrides = g_strdupv((char **)overrides),
                       .texts = json_array(),
                       .numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autofree char *constants = overrides ? g_strjoinv(", ", report->overrides) : NULL;
    report->data =
        json_pack("{so ss so so so so so s[]}", "title", json_text_or_null(title), "version",
                  PACKAGE_VERSION, "date", json_text_or_null(date), "overrides",
                  json_text_or_null(constants), "texts", report->texts, "components",
                  report_components(document), "source", report_source(document), "runs");
    return report;
}

void report_free(Report *report)
{
    if (!report)
        return;
    json_decref(report->data);
    g_strfreev(report->overrides);
    g_hash_table_unref(report->numbers);
    g_free(report);
}

static void set_rows(Report *report, const Document *document, json_t *object, const char *key,
                     GPtrArray *rows)
{
    json_object_set_new(object, key, report_rows(report, document, rows));
    g_ptr_array_unref(rows);
}

void report_add(Report *report, const Document *document, const ReportedRun *run)
{
    const Answer *answer = run->answer;
    g_autofree char *effort = answer ? words_effort(&answer->statistics) : NULL;
    json_t *object = json_pack(
        "{si ss so so so si so so}", "number", run->number, "status",
        answer ? answer_status_name(answer->status) : "not-run", "formula",
        json_text_or_null(run->formula), "comment", json_text_or_null(run->comment), "word",
        json_text_or_null(answer ? answer_word(answer) : "not run"), "tone",
        answer ? answer_tone(answer) : TONE_QUIET, "message",
        json_text_or_null(answer ? answer->message : NULL), "effort", json_text_or_null(effort));
    json_object_set_new(object, "warning", json_text_or_null(run->warning));
    set_rows(report, document, object, "statistics",
             answer ? run_statistics_rows(answer) : rows_new());
    set_rows(report, document, object, "settings",
             run->log ? run_settings_rows(run->log) : rows_new());
    set_rows(report, document, object, "log",
             run->log ? g_ptr_array_ref(run->log->rows) : rows_new());
    if (answer && answer->trace) {
        json_object_set_new(object, "trace", report_trace(report, document, run));
        json_object_set_new(object, "graph", report_graph(report, document, run));
    }
    json_array_append_new(json_object_get(report->data, "runs"), object);
}

static char *files_ending_in(const char *ending)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        if (g_str_has_suffix(FILES[i].name, ending))
            g_string_append(text, FILES[i].text);
    return g_string_free(text, FALSE);
}

/* As a content security policy names the one script, or style, that it allows. */
static char *digest_of(const char *text)
{
    guint8 digest[32];
    gsize length = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)text, -1);
    g_checksum_get_digest(checksum, digest, &length);
    return g_base64_encode(digest, length);
}

/* Only "<" can end a script element or open a comment in it, and JSON has it only in strings. */
static int append_json(const char *buffer, size_t size, void *page)
{
    for (size_t i = 0; i < size; i++)
        if (buffer[i] == '<')
            g_string_append(page, "\\u003c");
        else
            g_string_append_c(page, buffer[i]);
    return 0;
}

char *report_html(const Report *report)
{
    g_autofree char *style = files_ending_in(".css"), *script = files_ending_in(".js");
    g_autofree char *body = files_ending_in(".html");
    g_autofree char *style_digest = digest_of(style), *script_digest = digest_of(script);
    GString *page = g_string_new(NULL);
    g_string_printf(page,
                    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                    "style-src 'sha256-%s'; script-src 'sha256-%s'; base-uri 'none'; "
                    "form-action 'none'\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<title>tazone report</title>\n<style>%s</style>\n</head>\n<body>\n%s"
                    "<script type=\"application/json\" id=\"data\">",
                    style_digest, script_digest, style, body);
    json_dump_callback(report->data, append_json, page, JSON_COMPACT);
    g_string_append_printf(page, "</script>\n<script>%s</script>\n</body>\n</html>\n", script);
    return g_string_free(page, FALSE);
}
