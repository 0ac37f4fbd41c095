#include "tui/batch/results/record.h"

#include "tui/views/json_values.h"

#include <string.h>

static void free_record(void *record)
{
    json_decref(record);
}

GPtrArray *records_new(void)
{
    return g_ptr_array_new_with_free_func(free_record);
}

/* By name, so that the order of the options does not tell two runs apart. */
static json_t *json_of_overrides(const GPtrArray *overrides)
{
    json_auto_t *given = json_object();
    for (unsigned i = 0; i < overrides->len; i++) {
        g_autofree char *valid = g_utf8_make_valid(overrides->pdata[i], -1);
        g_auto(GStrv) pair = g_strsplit(valid, "=", 2);
        json_set_text(given, g_strstrip(pair[0]), g_strstrip(pair[1]));
    }
    char *sorted = json_dumps(given, JSON_SORT_KEYS);
    json_t *constants = json_loads(sorted, 0, NULL);
    free(sorted);
    return constants;
}

json_t *record_new(const char *model, const GPtrArray *overrides)
{
    json_t *record = json_object();
    json_set_text(record, "model", model);
    if (overrides && overrides->len)
        json_object_set_new(record, "set", json_of_overrides(overrides));
    return record;
}

json_t *record_of_problem(const json_t *about, AnswerStatus status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_t *record = json_pack("{sO sO* ss}", "model", json_object_get(about, "model"), "set",
                               json_object_get(about, "set"), "status", answer_status_name(status));
    json_set_text(record, "message", message);
    return record;
}

const char *record_text(const json_t *record, const char *key)
{
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : "";
}

unsigned record_query(const json_t *record)
{
    return (unsigned)json_integer_value(json_object_get(record, "query"));
}

double record_seconds(const json_t *record)
{
    return json_number_value(json_object_get(record, "seconds"));
}

AnswerStatus record_status(const json_t *record)
{
    return answer_status_named(record_text(record, "status"));
}

bool record_is_decided(const json_t *record)
{
    AnswerStatus status = record_status(record);
    return status == STATUS_SATISFIED || status == STATUS_NOT_SATISFIED || status == STATUS_VALUE;
}

bool record_is_well_formed(const json_t *record)
{
    json_t *query = json_object_get(record, "query"), *constants = json_object_get(record, "set");
    const char *name;
    json_t *value;
    json_object_foreach (constants, name, value)
        if (!json_is_string(value))
            return false;
    return json_is_string(json_object_get(record, "model")) &&
           (!constants || json_is_object(constants)) &&
           g_str_equal(record_text(record, "status"), answer_status_name(record_status(record))) &&
           (query ? json_integer_value(query) > 0 && json_integer_value(query) <= G_MAXINT
                  : !record_is_decided(record));
}

const char *record_verdict(const json_t *record)
{
    return record_text(record, record_status(record) == STATUS_VALUE ? "value" : "status");
}

char *record_subject(const json_t *record)
{
    GString *subject = g_string_new(record_text(record, "model"));
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(record, "set"), name, value)
        g_string_append_printf(subject, " %s=%s", name, json_string_value(value));
    return g_string_free(subject, FALSE);
}

static bool is_as_wanted(const json_t *record)
{
    g_autoptr(GString) wanted = g_string_new(record_text(record, "wanted"));
    g_autoptr(GString) found = g_string_new(record_verdict(record));
    g_string_replace(wanted, " ", "", 0);
    g_string_replace(found, " ", "", 0);
    return g_str_equal(wanted->str, ANY_VERDICT) ? record_is_decided(record)
                                                 : g_string_equal(wanted, found);
}

ExitStatus record_judge(const json_t *record)
{
    if (!*record_text(record, "wanted"))
        return exit_status_of(record_status(record));
    if (is_as_wanted(record))
        return EXIT_FINE;
    return record_is_decided(record) ? EXIT_NOT_SATISFIED : exit_status_of(record_status(record));
}

char *record_in_words(const json_t *record)
{
    GString *words = g_string_new(record_text(record, "status"));
    const char *wanted = record_text(record, "wanted");
    if (record_status(record) == STATUS_VALUE)
        g_string_append_printf(words, " %s", record_verdict(record));
    if (*wanted && !g_str_equal(wanted, ANY_VERDICT))
        g_string_append_printf(words, is_as_wanted(record) ? ", as wanted" : ", but %s is wanted",
                               wanted);
    g_string_replace(words, "not-satisfied", "not satisfied", 0);
    return g_string_free(words, FALSE);
}

const char *judgement_name(ExitStatus judgement)
{
    static const char *const names[] = {[EXIT_FINE] = "passed",
                                        [EXIT_NOT_SATISFIED] = "failed",
                                        [EXIT_INVALID] = "invalid",
                                        [EXIT_UNDECIDED] = "undecided"};
    return names[judgement];
}
