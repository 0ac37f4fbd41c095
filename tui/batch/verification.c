#include "tui/batch/verification.h"

#include "core/pattern/named.h"
#include "tui/batch/diagnostics.h"
#include "tui/batch/progress_line.h"
#include "tui/batch/trial.h"
#include "tui/batch/waiting.h"
#include "tui/workspace/search_options.h"

typedef struct {
    const Verification *verification;
    const char *path;
    ModelFile *file;
    GArray *queries;     /* of JobQuery */
    GArray *numbers;     /* of unsigned: what each of them is called */
    GPtrArray *warnings; /* of the model */
    RunLog *log;         /* of the query that is running */
    unsigned reported;
    unsigned running; /* the index of the first query without an answer */
    bool refused;
    ExitStatus status;
} Progress;

static void worsen(Progress *progress, ExitStatus status)
{
    progress->status = exit_worse(progress->status, status);
}

static void note_refusal(Progress *progress, const char *message)
{
    const Verification *verification = progress->verification;
    if (verification->refuse && !progress->refused)
        verification->refuse(progress->path, message, verification->data);
    progress->refused = true;
    worsen(progress, EXIT_INVALID);
}

G_GNUC_PRINTF(2, 3) static ExitStatus refuse(Progress *progress, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    print_line(stderr, "%s", message);
    note_refusal(progress, message);
    return EXIT_INVALID;
}

/* Of JobQuery, without settings: the formulas of -q, or else the model's. */
static GArray *candidate_queries(const GPtrArray *formulas, const Document *document)
{
    GArray *queries = g_array_new(FALSE, FALSE, sizeof(JobQuery));
    for (unsigned i = 0; i < formulas->len; i++) {
        JobQuery query = {.formula = formulas->pdata[i]};
        g_array_append_val(queries, query);
    }
    g_autoptr(GPtrArray) own = element_children(document_model(document), ELEMENT_QUERY);
    for (unsigned i = 0; formulas->len == 0 && i < own->len; i++) {
        const Element *element = own->pdata[i];
        JobQuery query = {.element = element->id, .formula = element_text(element, FIELD_FORMULA)};
        g_array_append_val(queries, query);
    }
    return queries;
}

/* A flag for each query number up to `count`: whether --only lets it run. */
static bool *chosen_numbers(Progress *progress, unsigned count)
{
    const GPtrArray *only = progress->verification->options->only;
    bool *chosen = g_new0(bool, count + 1);
    for (unsigned number = 1; only->len == 0 && number <= count; number++)
        chosen[number] = true;
    for (unsigned i = 0; i < only->len; i++) {
        g_auto(GStrv) words = g_strsplit(only->pdata[i], ",", -1);
        for (char **word = words; *word; word++) {
            guint64 number;
            if (count && g_ascii_string_to_unsigned(g_strstrip(*word), 10, 1, count, &number, NULL))
                chosen[number] = true;
            else
                refuse(progress, "%s: error: there is no query \"%s\": the last is number %u",
                       progress->path, *word, count);
        }
    }
    return chosen;
}

/* Flags win over the settings that are stored with a query, whose trace is for the stepper. */
static void apply_settings(Progress *progress, JobQuery *query, unsigned number)
{
    const Element *element = document_find(model_file_document(progress->file), query->element);
    g_autoptr(GError) error = NULL;
    query->settings.trace = TRACE_SOME;
    if (element &&
        !search_options_apply(&query->settings, element_text(element, FIELD_SETTINGS), &error))
        refuse(progress, "%s: error: %s [query %u, settings]", progress->path, error->message,
               number);
    if (!progress->verification->traces)
        query->settings.trace = TRACE_NONE;
    search_options_apply(&query->settings, progress->verification->options->search->str, NULL);
}

/* Those of -q, which may use the conditions that the model's queries have named. */
static GPtrArray *given_formulas(const Options *options, const Document *document)
{
    GPtrArray *formulas = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < options->formulas->len; i++)
        g_ptr_array_add(formulas, spell_out_names(document, options->formulas->pdata[i]));
    return formulas;
}

static void choose_queries(Progress *progress, const GPtrArray *formulas)
{
    g_autoptr(GArray) candidates = candidate_queries(formulas, model_file_document(progress->file));
    bool *chosen = chosen_numbers(progress, candidates->len);
    for (unsigned number = 1; number <= candidates->len; number++) {
        JobQuery query = g_array_index(candidates, JobQuery, number - 1);
        if (!chosen[number] || !*query.formula)
            continue;
        apply_settings(progress, &query, number);
        g_array_append_val(progress->queries, query);
        g_array_append_val(progress->numbers, number);
    }
    g_free(chosen);
}

static void print_diagnostics(const Progress *progress, const GPtrArray *diagnostics,
                              const char *formula)
{
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->severity == SEVERITY_ERROR || !progress->verification->hide_warnings)
            print_diagnostic(progress->file, diagnostic, formula);
    }
}

static const char *text_of_query(const Progress *progress, unsigned index, Field field)
{
    const Element *element =
        document_find(model_file_document(progress->file),
                      g_array_index(progress->queries, JobQuery, index).element);
    return element ? element_text(element, field) : "";
}

static void start_log(Progress *progress, unsigned index)
{
    if (index >= progress->queries->len)
        return;
    g_autofree char *settings = g_strconcat(text_of_query(progress, index, FIELD_SETTINGS),
                                            progress->verification->options->search->str, NULL);
    run_log_free(progress->log);
    progress->log = run_log_new(settings);
    run_log_diagnostics(progress->log, model_file_document(progress->file), progress->warnings);
}

static void on_progress(const Statistics *so_far, void *data)
{
    run_log_progress(((Progress *)data)->log, so_far);
}

static void on_checked(GPtrArray *diagnostics, bool valid, G_GNUC_UNUSED const GArray *used,
                       void *data)
{
    Progress *progress = data;
    print_diagnostics(progress, diagnostics, NULL);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *each = diagnostics->pdata[i];
        diagnostics_add(progress->warnings, each->severity, each->span, "%s", each->message);
    }
    start_log(progress, 0);
    if (valid)
        return;
    const Diagnostic *first = diagnostics_first_error(diagnostics);
    g_autofree char *heading = first ? diagnostic_heading(progress->file, first, NULL) : NULL;
    note_refusal(progress, heading ? heading : "the model is not valid");
}

static void on_answered(unsigned index, Answer *answer, GPtrArray *diagnostics, void *data)
{
    Progress *progress = data;
    const JobQuery *query = &g_array_index(progress->queries, JobQuery, index);
    progress->running = index + 1;
    progress_line_erase();
    if (answer && answer->status == STATUS_ERROR && answer->span.element != NO_ELEMENT)
        diagnostics_add(diagnostics, SEVERITY_ERROR, answer->span, "%s", answer->message);
    print_diagnostics(progress, diagnostics, query->formula);
    if (!answer)
        return;
    run_log_diagnostics(progress->log, model_file_document(progress->file), diagnostics);
    run_log_answer(progress->log, answer);
    Outcome outcome = {.model = progress->path,
                       .document = model_file_document(progress->file),
                       .number = g_array_index(progress->numbers, unsigned, index),
                       .formula = query->formula,
                       .comment = text_of_query(progress, index, FIELD_COMMENT),
                       .answer = answer,
                       .log = progress->log};
    const Diagnostic *last = diagnostics->len ? diagnostics->pdata[diagnostics->len - 1] : NULL;
    if (last && last->severity == SEVERITY_WARNING)
        outcome.warning = last->message;
    if (progress->verification->locate_formulas && query->element != NO_ELEMENT)
        model_file_locate(progress->file, (Span){query->element, FIELD_FORMULA, 0, 0},
                          &outcome.position);
    progress->verification->report(&outcome, progress->verification->data);
    fflush(stdout);
    progress->reported++;
    worsen(progress, exit_status_of(answer->status));
    answer_free(answer);
    start_log(progress, index + 1);
}

static char *activity_of(void *data)
{
    const Progress *progress = data;
    const Verification *verification = progress->verification;
    const GArray *numbers = progress->numbers;
    g_autofree char *name = g_path_get_basename(progress->path);
    GString *activity = g_string_new(name);
    if (verification->model_count > 1)
        g_string_append_printf(activity, " (%u of %u)", verification->model_number,
                               verification->model_count);
    if (progress->running < numbers->len)
        g_string_append_printf(activity, ", query %u",
                               g_array_index(numbers, unsigned, progress->running));
    return g_string_free(activity, FALSE);
}

static int64_t deadline_of(const Options *options)
{
    return options->model_seconds > 0
               ? g_get_monotonic_time() + (int64_t)(options->model_seconds * G_USEC_PER_SEC)
               : 0;
}

ExitStatus verification_run(const Verification *verification, const char *path)
{
    JobWaiting waiting = {deadline_of(verification->options), activity_of};
    g_autoptr(GError) error = NULL;
    g_autoptr(ModelFile) file =
        (verification->model_count > 1 ? open_after_trial : model_file_open)(path, &error);
    g_autoptr(GArray) queries = g_array_new(FALSE, FALSE, sizeof(JobQuery));
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(unsigned));
    g_autoptr(GPtrArray) warnings = diagnostics_new();
    Progress progress = {verification, path, file, queries, numbers, warnings, .status = EXIT_FINE};
    if (!file || (verification->query_file &&
                  !model_file_use_queries(file, verification->query_file, &error)))
        return refuse(&progress, "%s", error->message);
    g_autoptr(GPtrArray) formulas =
        given_formulas(verification->options, model_file_document(file));
    choose_queries(&progress, formulas);
    if (verification->single && queries->len > 1)
        return refuse(&progress, "%s: error: there are %u queries; choose one with --only N", path,
                      queries->len);
    start_log(&progress, 0);

    JobRequest request = {.kind = JOB_QUERIES,
                          .document = model_file_document(file),
                          .overrides = (const char *const *)verification->options->overrides->pdata,
                          .queries = (const JobQuery *)(void *)queries->data,
                          .vacuity = verification->vacuity,
                          .query_count = queries->len};
    JobListener listener = {
        .checked = on_checked, .progress = on_progress, .answered = on_answered, .data = &progress};
    wait_for_job(&request, &listener, &waiting);
    run_log_free(progress.log);
    if (progress.reported == 0 && progress.status == EXIT_FINE)
        return refuse(&progress,
                      "%s: error: there is no query to run; give one with -q, or a .q file", path);
    return progress.status;
}
