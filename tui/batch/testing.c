/* The sub-commands tests, check-log and schedule. */
#include "tui/batch/batch.h"

#include "tui/batch/diagnostics.h"
#include "tui/batch/waiting.h"
#include "tui/workspace/search_options.h"
#include "tui/workspace/testing/assignment.h"
#include "tui/workspace/text_file.h"

#include <sys/mman.h>

typedef struct {
    Assignment assignment; /* first, so that its listener's data is both */
    ModelFile *file;
    bool invalid;
} Batch;

static void on_checked(GPtrArray *diagnostics, bool valid, G_GNUC_UNUSED const GArray *used,
                       void *data)
{
    Batch *batch = data;
    for (unsigned i = 0; i < diagnostics->len; i++)
        print_diagnostic(batch->file, diagnostics->pdata[i], NULL);
    batch->invalid = !valid;
}

static ExitStatus complain(const Assignment *assignment)
{
    const json_t *line = json_object_get(assignment->result, "line");
    g_autofree char *place = json_is_integer(line)
                                 ? g_strdup_printf("%s:%" JSON_INTEGER_FORMAT, assignment->log_name,
                                                   json_integer_value(line))
                                 : g_strdup(assignment->model);
    return print_failure(place, "%s",
                         json_string_value(json_object_get(assignment->result, "message")));
}

static ExitStatus present(const Assignment *assignment, const Options *options)
{
    AnswerStatus status = assignment_status(assignment);
    ExitStatus outcome = status == STATUS_INVALID ? complain(assignment) : exit_status_of(status);
    if (options->json && !options->output) {
        print_json(json_incref(assignment->result));
        return outcome;
    }
    if (outcome == EXIT_INVALID)
        return outcome;
    /* A template or a file would otherwise keep quiet about what is missing. */
    g_autofree char *title = assignment_title(assignment);
    if (options->output || (options->template && outcome != EXIT_FINE))
        print_line(stderr, "%s", title);
    g_autofree char *template =
        options->template
            ? g_strconcat(choice_index(RESULT_FORMATS, options->template) < 0 ? "" : "./",
                          options->template, NULL)
            : NULL;
    g_autoptr(GError) error = NULL;
    g_autofree char *text = assignment_export(assignment, assignment->document,
                                              template        ? template
                                              : options->json ? "json"
                                                              : "text",
                                              &error);
    if (text && options->output)
        export_write(options->output, text, &error);
    else if (text)
        fputs(text, stdout);
    return error ? print_failure("tazone", "%s", error->message) : outcome;
}

/* The first E<> query; NULL if there is none. */
static char *first_goal(const Document *document)
{
    g_autoptr(GPtrArray) queries = element_children(document_model(document), ELEMENT_QUERY);
    for (unsigned i = 0; i < queries->len; i++) {
        g_autofree char *formula = one_line(element_text(queries->pdata[i], FIELD_FORMULA));
        if (g_str_has_prefix(formula, "E<>"))
            return g_strdup(element_text(queries->pdata[i], FIELD_FORMULA));
    }
    return NULL;
}

/* A job, being forked, sees what is written to it later. NULL if there is no memory. */
static sig_atomic_t *shared_flag_new(void)
{
    void *flag =
        mmap(NULL, sizeof(sig_atomic_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return flag == MAP_FAILED ? NULL : flag;
}

static ExitStatus run_job(Batch *batch, const Options *options)
{
    Assignment *assignment = &batch->assignment;
    const Document *document = model_file_document(batch->file);
    if (assignment->kind == ASSIGNED_SCHEDULE && !assignment->goal &&
        !(assignment->goal = first_goal(document)))
        return print_failure(assignment->model, "it has no E<> query, so name a --goal");
    JobRequest request;
    JobListener listener;
    assignment_job(assignment, document, &request, &listener);
    request.overrides = (const char *const *)options->overrides->pdata;
    listener.checked = on_checked;
    sig_atomic_t *stop = assignment->kind == ASSIGNED_TESTS ? shared_flag_new() : NULL;
    assignment->stop = stop;
    wait_for_job(&request, &listener, &(JobWaiting){.stop = stop});
    if (stop)
        munmap(stop, sizeof *stop);
    return batch->invalid ? EXIT_INVALID : present(assignment, options);
}

static ExitStatus run(AssignedKind kind, const Options *options)
{
    if (options->json && options->template)
        return print_failure("tazone", "give either --json or --template");
    const char *path = options->operands->pdata[0];
    g_autoptr(ModelFile) file = open_or_complain(path);
    if (!file)
        return EXIT_INVALID;
    Batch batch = {{kind, g_strdup(path), g_strjoinv(",", (char **)options->sut->pdata),
                    g_strdup(options->goal), !g_strcmp0(options->cover, "locations"),
                    options->fastest},
                   file};
    search_options_apply(&batch.assignment.settings, options->search->str, NULL);
    g_autoptr(GError) error = NULL;
    if (kind == ASSIGNED_LOG) {
        batch.assignment.timing = (LogTiming){g_strdup(options->start), g_strdup(options->unit),
                                              g_strdup(options->tolerance)};
        batch.assignment.log_name = g_strdup(options->operands->pdata[1]);
        batch.assignment.log = read_decoded(batch.assignment.log_name, &error);
    }
    if (error)
        print_line(stderr, "%s", error->message);
    ExitStatus status = error ? EXIT_INVALID : run_job(&batch, options);
    assignment_clear(&batch.assignment);
    return status;
}

ExitStatus batch_tests(const Options *options)
{
    if (!options->sut->len)
        return print_failure("tazone", "tests needs --sut, the processes under test; see --help");
    if (options->cover && options->goal)
        return print_failure("tazone", "give either --cover or --goal");
    return run(ASSIGNED_TESTS, options);
}

ExitStatus batch_check_log(const Options *options)
{
    return run(ASSIGNED_LOG, options);
}

ExitStatus batch_schedule(const Options *options)
{
    return run(ASSIGNED_SCHEDULE, options);
}
