/* `tazone verify`: runs the queries of each model, and delivers a record of each answer. */
#include "tui/batch/batch.h"

#include "tui/batch/interruption.h"
#include "tui/batch/results/delivery.h"
#include "tui/batch/results/destination.h"
#include "tui/batch/verification.h"
#include "tui/batch/waiting.h"
#include "tui/views/json_values.h"
#include "tui/views/tables.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Options *options;
    Delivery *delivery;
    bool stopped; /* before this model was started */
} Run;

static json_t *record_of_outcome(const Outcome *outcome, const Options *options)
{
    const Answer *answer = outcome->answer;
    const Statistics *statistics = &answer->statistics;
    json_t *object = record_new(outcome->model, options->overrides);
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
    return object;
}

static void report(const Outcome *outcome, void *data)
{
    const Run *run = data;
    json_t *record = record_of_outcome(outcome, run->options);
    if (run->stopped)
        delivery_add_quietly(run->delivery, record);
    else if (delivery_add(run->delivery, record) && outcome->answer->trace)
        print_trace(stdout, outcome->document, outcome->answer);
}

static void refuse(const char *model, const char *message, void *data)
{
    const Run *run = data;
    json_auto_t *about = record_new(model, run->options->overrides);
    delivery_add(run->delivery, record_of_problem(about, STATUS_INVALID, "%s", message));
}

static bool is_query_file(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && g_ascii_strcasecmp(extension, ".q") == 0;
}

ExitStatus batch_verify(const Options *options)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    Run run = {options};
    Verification verification = {
        .options = options, .vacuity = true, .report = report, .refuse = refuse, .data = &run};
    for (unsigned i = 0; i < options->operands->len; i++) {
        char *path = options->operands->pdata[i];
        if (destinations_include(options, path))
            continue;
        if (!is_query_file(path))
            g_ptr_array_add(models, path);
        else if (verification.query_file)
            return print_failure("tazone", "verify takes only one .q file");
        else
            verification.query_file = path;
    }
    if (models->len == 0)
        return destinations_check(options) ? print_failure("tazone", "verify needs a model")
                                           : EXIT_INVALID;
    run.delivery = delivery_new(options, models->len > 1);
    if (!run.delivery)
        return EXIT_INVALID;
    interruption_catch();
    verification.model_count = models->len;
    /* After an interruption the other models are still read, so that each query gets its cell. */
    for (unsigned i = 0; i < models->len; i++) {
        verification.model_number = i + 1;
        run.stopped = why_to_stop() != NULL;
        verification_run(&verification, models->pdata[i]);
    }
    return delivery_finish(run.delivery, STATUS_INVALID);
}
