/* Tests, recorded logs and schedules. */
#include "tui/commands/private.h"

#include "tui/workspace/search_options.h"
#include "tui/workspace/stepper.h"
#include "tui/workspace/testing/assigned.h"
#include "tui/workspace/text_file.h"

#include <stdlib.h>
#include <string.h>

/* A limit, unlike `cancel`, keeps what has been found by then. */
enum { USUAL_SECONDS = 60 };

static Assignment assignment_for(const Call *call, AssignedKind kind)
{
    return (Assignment){kind, g_strdup(model_title(call->model)),
                        .settings.seconds = USUAL_SECONDS};
}

static bool take_timing(LogTiming *timing, const char *word)
{
    char **place = g_str_has_prefix(word, "start=")       ? &timing->start
                   : g_str_has_prefix(word, "unit=")      ? &timing->unit
                   : g_str_has_prefix(word, "tolerance=") ? &timing->tolerance
                                                          : NULL;
    if (place) {
        g_free(*place);
        *place = g_strdup(strchr(word, '=') + 1);
    }
    return place;
}

/* Takes the words at the start that are settings, and returns the rest: NULL if there is none, or
 * after an error. */
static const char *take_settings(Assignment *assignment, const char *text, GError **error)
{
    while (text && *(text += strspn(text, " \t"))) {
        g_autofree char *word = g_strndup(text, strcspn(text, " \t"));
        bool tests = assignment->kind == ASSIGNED_TESTS;
        bool limit =
            g_str_has_prefix(word, "time-limit=") || g_str_has_prefix(word, "memory-limit=");
        if (tests && choice_index(COVERAGES, word) >= 0)
            assignment->locations = choice_index(COVERAGES, word);
        else if (tests && choice_index(SUITE_ORDERS, word) >= 0)
            assignment->fastest = choice_index(SUITE_ORDERS, word);
        else if (!limit &&
                 !(assignment->kind == ASSIGNED_LOG && take_timing(&assignment->timing, word)))
            return text;
        if (limit && !search_options_apply(&assignment->settings, word, error))
            return NULL;
        text += strlen(word);
    }
    return NULL;
}

static Reply *reply_with(Model *model, AssignedKind kind)
{
    const Assignment *assignment = model_assignment(model, kind);
    g_autofree char *title = assignment_title(assignment);
    g_autoptr(GPtrArray) rows = rows_new();
    assignment_add_rows(assignment, model_document(model), false, rows);
    AnswerStatus status = assignment_status(assignment);
    const char *age = model_assignment_is_outdated(model, kind) ? "outdated: " : "";
    if (!rows->len)
        return status == STATUS_SATISFIED ? reply_done("%s%s", age, title)
                                          : reply_failed("%s%s", age, title);
    Reply *reply = reply_list("%s%s", age, title);
    g_ptr_array_extend_and_steal(reply->rows, g_steal_pointer(&rows));
    return reply;
}

static void load(Model *model, AssignedKind kind, unsigned index, const char *title, Reply *reply)
{
    model_load_assigned(model, kind, index, title);
    /* What matters of a log is where it was left. */
    if (kind == ASSIGNED_LOG)
        model_step_to(model, stepper_last(model_stepper(model)));
    g_autofree char *loaded = model_trace_title(model);
    rows_add(reply->rows, TONE_QUIET, "trace loaded: %s", loaded);
}

/* NULL while it runs. With a `title`, its trace is loaded. */
static Reply *outcome_of(Model *model, AssignedKind kind, const char *title)
{
    if (model_assignment_is_running(model, kind))
        return NULL;
    const Assignment *failed = model_failed_assignment(model, kind);
    if (failed) {
        g_autofree char *failure = assignment_title(failed);
        return reply_failed("%s", failure);
    }
    Reply *reply = reply_with(model, kind);
    if (title && model_assignment(model, kind)->traces->len)
        load(model, kind, 0, title, reply);
    return reply;
}

static Reply *attempt_tests(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    return outcome_of(model, ASSIGNED_TESTS, NULL);
}

static Reply *attempt_log(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    return outcome_of(model, ASSIGNED_LOG, "log");
}

static Reply *attempt_schedule(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    return outcome_of(model, ASSIGNED_SCHEDULE, "schedule");
}

/* Takes the assignment, and the error if there is one. */
static Reply *assign(const Call *call, Assignment assignment, GError *error)
{
    static const Attempt ATTEMPTS[] = {attempt_tests, attempt_log, attempt_schedule};
    static const char *const DOING[] = {"generating tests", "following the log",
                                        "looking for the fastest schedule"};
    if (error) {
        assignment_clear(&assignment);
        return reply_error(error);
    }
    model_assign(call->model, assignment);
    return reply_when_ready(call, ATTEMPTS[assignment.kind], NULL, DOING[assignment.kind]);
}

static Reply *generate_tests(const Call *call)
{
    GError *error = NULL;
    Assignment assignment = assignment_for(call, ASSIGNED_TESTS);
    assignment.names = g_strdup(call->arguments[0]);
    assignment.goal = g_strdup(take_settings(&assignment, call->arguments[1], &error));
    return assign(call, assignment, error);
}

static char *suggest_system(const Call *call)
{
    const Element *component = model_component(call->model);
    return component && !call->arguments[0] ? name_in(call->model, component->id) : NULL;
}

/* Anything but a plain file could keep the editor waiting. */
static char *plain_file(const char *argument, GError **error)
{
    g_autofree char *path = path_from_argument(argument ? argument : "");
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_str_equal(path, "-"))
        return g_steal_pointer(&path);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT, "there is no file \"%s\"", path);
    return NULL;
}

static Reply *check_log(const Call *call)
{
    GError *error = NULL;
    Assignment assignment = assignment_for(call, ASSIGNED_LOG);
    assignment.names = g_str_equal(call->arguments[0], "*") ? NULL : g_strdup(call->arguments[0]);
    const char *path = take_settings(&assignment, call->arguments[1], &error);
    assignment.log_name = error ? NULL : plain_file(path, &error);
    assignment.log = error ? NULL : read_decoded(assignment.log_name, &error);
    return assign(call, assignment, error);
}

static Reply *schedule(const Call *call)
{
    GError *error = NULL;
    Assignment assignment = assignment_for(call, ASSIGNED_SCHEDULE);
    const char *goal = take_settings(&assignment, call->arguments[0], &error);
    const Element *query = model_query(call->model);
    if (!goal && !query && !error)
        g_set_error(&error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                    "name a goal, or add an E<> query first");
    if (!error)
        assignment.goal = g_strdup(goal ? goal : element_text(query, FIELD_FORMULA));
    return assign(call, assignment, error);
}

static const char *needs_tests(const Call *call)
{
    const Assignment *suite = model_assignment(call->model, ASSIGNED_TESTS);
    return suite && suite->traces->len ? NULL : "there are no tests; generate-tests makes them";
}

static const char *needs_schedule(const Call *call)
{
    const Assignment *found = model_assignment(call->model, ASSIGNED_SCHEDULE);
    return found && found->traces->len ? NULL : "there is no schedule; schedule finds one";
}

static Reply *list_tests(const Call *call)
{
    return reply_with(call->model, ASSIGNED_TESTS);
}

static Reply *show_test(const Call *call)
{
    const Assignment *suite = model_assignment(call->model, ASSIGNED_TESTS);
    unsigned number = (unsigned)strtoul(call->arguments[0], NULL, 10);
    if (number < 1 || number > suite->traces->len)
        return reply_failed("there is no test %u; the last is %u", number, suite->traces->len);
    g_autofree char *title = test_title(suite, number - 1);
    g_autofree char *name = g_strdup_printf("test %u", number);
    Reply *reply = reply_list("%s", title);
    test_add_rows(suite, number - 1, "", reply->rows);
    load(call->model, ASSIGNED_TESTS, number - 1, name, reply);
    return reply;
}

static Reply *write_result(const Call *call, AssignedKind kind)
{
    GError *error = NULL;
    const char *named = call->arguments[0];
    g_autofree char *format =
        choice_index(RESULT_FORMATS, named) < 0 ? plain_file(named, &error) : g_strdup(named);
    g_prefix_error(&error, "FORMAT is json, text or a template, and ");
    g_autofree char *text = format ? assignment_export(model_assignment(call->model, kind),
                                                       model_document(call->model), format, &error)
                                   : NULL;
    if (!text)
        return reply_error(error);
    Reply *reply = reply_writing(call->arguments[1], text);
    if (reply->kind == REPLY_DONE && model_assignment_is_outdated(call->model, kind))
        rows_add(reply->rows, TONE_WARNING, "it is outdated: the model has changed since");
    return reply;
}

static Reply *overwrite_tests(const Call *call)
{
    return write_result(call, ASSIGNED_TESTS);
}

static Reply *overwrite_schedule(const Call *call)
{
    return write_result(call, ASSIGNED_SCHEDULE);
}

static Reply *export_tests(const Call *call)
{
    return reply_unless_taken(call, "export-tests!", overwrite_tests);
}

static Reply *export_schedule(const Call *call)
{
    return reply_unless_taken(call, "export-schedule!", overwrite_schedule);
}

static const Command COMMANDS[] = {
    {"generate-tests",
     "make tests for those processes; AIM is [shortest or fastest] and edges, locations or a goal",
     {{"SUT", ARGUMENT_PROCESSES}, {"AIM", ARGUMENT_FORMULA, .optional = true}},
     .run = generate_tests,
     .suggest = suggest_system},
    {"tests", "list the tests, and what they cannot cover", .disabled = needs_tests,
     .run = list_tests},
    {"test",
     "list that test's inputs and outputs, and load its run",
     {{"N", ARGUMENT_NUMBER}},
     .disabled = needs_tests,
     .run = show_test},
    {"export-tests",
     "write the tests; FORMAT is json, text or the file of a template",
     {{"FORMAT", ARGUMENT_FILE}, {"PATH", ARGUMENT_PATH}},
     .disabled = needs_tests,
     .run = export_tests},
    {"export-tests!",
     "write the tests, even over a file",
     {{"FORMAT", ARGUMENT_FILE}, {"PATH", ARGUMENT_PATH}},
     .disabled = needs_tests,
     .run = overwrite_tests},
    {"check-log",
     "follow a timed log of those processes, or * for all; before PATH may come start=, unit=, "
     "tolerance=",
     {{"SUT", ARGUMENT_PROCESSES}, {"PATH", ARGUMENT_FILE}},
     .run = check_log,
     .suggest = suggest_system},
    {"schedule",
     "list who does what when on the fastest run to that goal, or to the query's",
     {{"GOAL", ARGUMENT_FORMULA, .optional = true}},
     .run = schedule},
    {"export-schedule",
     "write the schedule; FORMAT is json, text or the file of a template",
     {{"FORMAT", ARGUMENT_FILE}, {"PATH", ARGUMENT_PATH}},
     .disabled = needs_schedule,
     .run = export_schedule},
    {"export-schedule!",
     "write the schedule, even over a file",
     {{"FORMAT", ARGUMENT_FILE}, {"PATH", ARGUMENT_PATH}},
     .disabled = needs_schedule,
     .run = overwrite_schedule},
};
DEFINE_GROUP(TESTING_COMMANDS, "Tests, logs and schedules", COMMANDS);
