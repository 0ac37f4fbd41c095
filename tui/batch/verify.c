#include "tui/batch/batch.h"

#include "tui/batch/verification.h"
#include "tui/workspace/words.h"

#include <math.h>
#include <string.h>

static void report_json(const Outcome *outcome, G_GNUC_UNUSED void *data)
{
    const Answer *answer = outcome->answer;
    const Statistics *statistics = &answer->statistics;
    json_t *object = json_object();
    json_set_text(object, "model", outcome->model);
    json_object_set_new(object, "query", json_integer(outcome->number));
    json_set_text(object, "formula", outcome->formula);
    json_set_text(object, "status", answer_status_name(answer->status));
    json_set_text(object, "value", answer->value);
    json_set_text(object, "message", answer->message);
    json_set_text(object, "warning", outcome->warning);
    json_object_set_new(object, "stored", json_integer((json_int_t)statistics->stored));
    json_object_set_new(object, "visited", json_integer((json_int_t)statistics->visited));
    json_object_set_new(object, "discrete", json_integer((json_int_t)statistics->discrete));
    json_object_set_new(object, "bytes", json_integer((json_int_t)statistics->bytes));
    json_object_set_new(object, "seconds", json_real(round(statistics->seconds * 1e6) / 1e6));
    json_t *reductions = json_array();
    for (unsigned bit = 0; reduction_names()[bit]; bit++)
        if (statistics->reductions >> bit & 1)
            json_array_append_new(reductions, json_string(reduction_names()[bit]));
    json_object_set_new(object, "reductions", reductions);
    if (answer->trace)
        json_object_set_new(object, "trace", json_of_trace(outcome->document, answer->trace));
    print_json(object);
}

static void report_words(const Outcome *outcome, void *data)
{
    const bool *several_models = data;
    const Answer *answer = outcome->answer;
    g_autofree char *status = g_strdelimit(g_strdup(answer_status_name(answer->status)), "-", ' ');
    g_autofree char *formula = one_line(outcome->formula);
    g_autofree char *effort = words_effort(&answer->statistics);
    g_autoptr(GString) line = g_string_new(NULL);
    if (*several_models)
        g_string_printf(line, "%s: ", outcome->model);
    g_string_append_printf(line, "query %u: %s", outcome->number, status);
    if (answer->value)
        g_string_append_printf(line, " %s", answer->value);
    g_string_append_printf(line, ": %s", formula);
    if (answer->status != STATUS_INVALID && answer->status != STATUS_UNSUPPORTED)
        g_string_append_printf(line, "  (%s)", effort);
    print_line(stdout, "%s", line->str);
    if (answer->message)
        print_line(stdout, "  %s", answer->message);
    if (answer->trace)
        print_trace(stdout, outcome->document, answer);
}

static bool is_query_file(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && g_ascii_strcasecmp(extension, ".q") == 0;
}

ExitStatus batch_verify(const Options *options)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    bool several_models;
    Verification verification = {.options = options,
                                 .vacuity = true,
                                 .report = options->json ? report_json : report_words,
                                 .data = &several_models};
    for (unsigned i = 0; i < options->operands->len; i++) {
        char *path = options->operands->pdata[i];
        if (!is_query_file(path))
            g_ptr_array_add(models, path);
        else if (verification.query_file)
            return print_failure("tazone", "verify takes only one .q file");
        else
            verification.query_file = path;
    }
    if (models->len == 0)
        return print_failure("tazone", "verify needs a model before %s", verification.query_file);
    several_models = models->len > 1;
    ExitStatus status = EXIT_FINE;
    for (unsigned i = 0; i < models->len; i++)
        status = exit_worse(status, verification_run(&verification, models->pdata[i]));
    return status;
}
