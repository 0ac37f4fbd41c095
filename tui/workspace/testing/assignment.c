#include "tui/workspace/testing/assignment.h"

#include "engine/jobs/wire.h"
#include "engine/testgen/tighten.h"
#include "tui/views/json_values.h"
#include "tui/views/testing_json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void assignment_clear(Assignment *assignment)
{
    g_free(assignment->model);
    g_free(assignment->names);
    g_free(assignment->goal);
    g_free(assignment->log_name);
    g_free(assignment->timing.start);
    g_free(assignment->timing.unit);
    g_free(assignment->timing.tolerance);
    g_free(assignment->log);
    json_decref(assignment->result);
    g_clear_pointer(&assignment->traces, g_ptr_array_unref);
    *assignment = (Assignment){0};
}

static json_t *result_new(const Assignment *assignment, AnswerStatus status, const char *message)
{
    static const char *const FORMATS[] = {[ASSIGNED_TESTS] = "tazone-tests",
                                          [ASSIGNED_LOG] = "tazone-log-check",
                                          [ASSIGNED_SCHEDULE] = "tazone-schedule"};
    json_t *result =
        json_pack("{ss si so ss so}", "format", FORMATS[assignment->kind], "version",
                  TESTING_JSON_VERSION, "model", json_text_or_null(assignment->model), "status",
                  answer_status_name(status), "message", json_text_or_null(message));
    if (assignment->kind == ASSIGNED_LOG)
        json_object_set_new(result, "log", json_text_or_null(assignment->log_name));
    else
        json_object_set_new(result, "goal", json_text_or_null(assignment->goal));
    if (assignment->kind == ASSIGNED_TESTS)
        json_object_update_new(result,
                               json_pack("{ss ss}", "cover",
                                         assignment->goal        ? "goal"
                                         : assignment->locations ? "locations"
                                                                 : "edges",
                                         "order", assignment->fastest ? "fastest" : "shortest"));
    return result;
}

/* In the job */

/* Takes the result. Any traces follow it. */
static void put_result(GString *message, json_t *result)
{
    char *text = json_dumps(result, JSON_COMPACT);
    wire_put_text(message, text);
    free(text);
    json_decref(result);
}

static void put_trace(GString *message, const Trace *trace)
{
    if (trace)
        wire_put_trace(message, trace);
}

/* NULL after putting the complaint into the message. */
static Property *goal_of(const Assignment *assignment, const Network *network, GString *message)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    g_autoptr(Property) goal = property_new(network, assignment->goal, NO_ELEMENT, diagnostics);
    if (!goal && !strstr(assignment->goal, "<>") && !strstr(assignment->goal, "[]")) {
        g_autofree char *formula = g_strconcat("E<> ", assignment->goal, NULL);
        g_ptr_array_set_size(diagnostics, 0);
        goal = property_new(network, formula, NO_ELEMENT, diagnostics);
    }
    if (goal && goal->kind == PROPERTY_POSSIBLY)
        return g_steal_pointer(&goal);
    const Diagnostic *error = diagnostics_first_error(diagnostics);
    const char *why = error ? error->message : "it must be a predicate, or an E<> query";
    g_autofree char *complaint = g_strdup_printf("in the goal \"%s\": %s", assignment->goal, why);
    put_result(message, result_new(assignment, STATUS_INVALID, complaint));
    return NULL;
}

static void generate(const Network *network, const SearchSettings *settings, const void *input,
                     GString *message)
{
    const Assignment *assignment = input;
    g_autoptr(Property) goal = assignment->goal ? goal_of(assignment, network, message) : NULL;
    if (assignment->goal && !goal)
        return;
    SuiteRequest request = {assignment->names,
                            goal                    ? AIM_GOAL
                            : assignment->locations ? AIM_LOCATIONS
                                                    : AIM_EDGES,
                            goal, assignment->fastest, assignment->stop};
    g_autoptr(Suite) suite = suite_generate(assignment->document, network, &request, settings);
    json_t *result = result_new(assignment, suite->status, suite->message);
    json_add_suite(result, assignment->document, network, suite);
    put_result(message, result);
    for (unsigned i = 0; i < suite->tests->len; i++)
        put_trace(message, g_array_index(suite->tests, TestCase, i).tour.trace);
}

static void check(const Network *network, const SearchSettings *settings, const void *input,
                  GString *message)
{
    const Assignment *assignment = input;
    g_autoptr(Conformance) found =
        conformance_check(assignment->document, network, assignment->names, &assignment->timing,
                          assignment->log, strlen(assignment->log), settings);
    json_t *result = result_new(assignment, found->status, found->message);
    json_add_conformance(result, found);
    put_result(message, result);
    put_trace(message, found->trace);
}

static void schedule(const Network *network, const SearchSettings *settings, const void *input,
                     GString *message)
{
    const Assignment *assignment = input;
    g_autoptr(Property) goal = goal_of(assignment, network, message);
    if (!goal)
        return;
    SearchSettings fastest = *settings;
    fastest.trace = TRACE_FASTEST;
    g_autoptr(Answer) answer = query_run(network, goal, &fastest, NULL);
    if (answer->status == STATUS_SATISFIED)
        answer->trace = schedule_tighten(network, goal, answer->trace);
    const Trace *trace = answer->status == STATUS_SATISFIED ? answer->trace : NULL;
    /* A trace comes with a message if a faster one may exist. */
    json_t *result = result_new(
        assignment, trace && answer->message ? STATUS_UNKNOWN : answer->status,
        answer->status == STATUS_NOT_SATISFIED ? "no run reaches the goal" : answer->message);
    json_add_schedule(result, network, trace, !answer->message);
    put_result(message, result);
    put_trace(message, trace);
}

/* In its owner */

static void on_checked(GPtrArray *diagnostics, bool valid, G_GNUC_UNUSED const GArray *used,
                       void *data)
{
    Assignment *assignment = data;
    const Diagnostic *error = diagnostics_first_error(diagnostics);
    if (valid || assignment->result || !error)
        return;
    g_autofree char *text = g_strconcat("the model has an error: ", error->message, NULL);
    assignment->result = result_new(assignment, STATUS_INVALID, text);
}

static void on_returned(Message *message, void *data)
{
    Assignment *assignment = data;
    g_autofree char *text = wire_get_text(message);
    assignment->result = json_loads(text, 0, NULL);
    while (message->at < message->end)
        g_ptr_array_add(assignment->traces, wire_get_trace(message));
}

void assignment_ended(const char *failure, void *data)
{
    Assignment *assignment = data;
    if (!assignment->result)
        assignment->result = result_new(assignment, STATUS_UNKNOWN,
                                        failure ? failure : "the checker gave no answer");
}

void assignment_job(Assignment *assignment, const Document *document, JobRequest *request,
                    JobListener *listener)
{
    assignment->document = document;
    assignment->traces = g_ptr_array_new_with_free_func((GDestroyNotify)trace_free);
    *request = (JobRequest){.kind = JOB_TASK,
                            .document = document,
                            .settings = assignment->settings,
                            .task = assignment->kind == ASSIGNED_TESTS ? generate
                                    : assignment->kind == ASSIGNED_LOG ? check
                                                                       : schedule,
                            .input = assignment};
    *listener = (JobListener){.checked = on_checked,
                              .returned = on_returned,
                              .ended = assignment_ended,
                              .data = assignment};
}

AnswerStatus assignment_status(const Assignment *assignment)
{
    return answer_status_named(json_string_value(json_object_get(assignment->result, "status")));
}
