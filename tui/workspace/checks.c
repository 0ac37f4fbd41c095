/* The two jobs that follow every edit: the check for errors, and the survey of what is reachable.
 */
#include "tui/workspace/private.h"

#include <string.h>
#include <xxhash.h>

enum { MOST_SURVEYS = 64, PATIENCE_FACTOR = 4 };

typedef struct {
    uint64_t behaviour;
    Findings *findings;
    double seconds; /* the time limit that it had */
} Survey;

/* A job with the document that it reads. */
typedef struct {
    Job *job;
    Snapshot *snapshot;
} Task;

struct Checks {
    Model *model;
    int64_t due;
    uint64_t texts; /* the behaviour and the formulas: all that diagnostics depend on */
    GPtrArray *diagnostics;
    bool diagnostics_current;
    Task check, survey;
    GPtrArray *surveys; /* the latest last */
    Survey *current;    /* of the current behaviour, or NULL; a running survey job fills it */
};

static void survey_free(void *item)
{
    Survey *survey = item;
    findings_free(survey->findings);
    g_free(survey);
}

static void task_forget(Task *task)
{
    snapshot_release(task->snapshot);
    *task = (Task){0};
}

static void task_cancel(const Checks *checks, Task *task)
{
    if (task->job)
        job_pool_cancel(checks->model->workspace->pool, task->job);
    task_forget(task);
}

static void task_start(Checks *checks, Task *task, JobRequest request, JobListener listener)
{
    task->snapshot = model_snapshot(checks->model);
    request.document = task->snapshot->document;
    listener.data = checks;
    task->job = job_pool_add(checks->model->workspace->pool, &request, &listener);
}

Checks *checks_new(Model *model)
{
    Checks *checks = g_new0(Checks, 1);
    checks->model = model;
    checks->diagnostics = diagnostics_new();
    checks->surveys = g_ptr_array_new_with_free_func(survey_free);
    return checks;
}

void checks_free(Checks *checks)
{
    task_cancel(checks, &checks->check);
    task_cancel(checks, &checks->survey);
    g_ptr_array_unref(checks->diagnostics);
    g_ptr_array_unref(checks->surveys);
    g_free(checks);
}

static uint64_t hash_texts(const Model *model)
{
    g_autoptr(GPtrArray) queries =
        element_children(document_model(model_document(model)), ELEMENT_QUERY);
    uint64_t hash = model->behaviour;
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i];
        const char *formula = element_text(query, FIELD_FORMULA);
        hash = XXH3_64bits_withSeed(formula, strlen(formula), hash + query->id);
    }
    return hash;
}

static Survey *find_survey(const Checks *checks)
{
    for (unsigned i = 0; i < checks->surveys->len; i++) {
        Survey *survey = checks->surveys->pdata[i];
        if (survey->behaviour == checks->model->behaviour)
            return survey;
    }
    return NULL;
}

void checks_follow_edit(Checks *checks)
{
    uint64_t texts = hash_texts(checks->model);
    if (texts == checks->texts)
        return;
    unsigned wait_ms = checks->texts ? checks->model->workspace->settings.debounce_ms : 0;
    checks->texts = texts;
    checks->due = g_get_monotonic_time() + (int64_t)wait_ms * 1000;
    checks->diagnostics_current = false;
    task_cancel(checks, &checks->check);
    if (!checks->current || checks->current->behaviour != checks->model->behaviour) {
        task_cancel(checks, &checks->survey);
        checks->current = find_survey(checks);
    }
}

static void take_diagnostics(Checks *checks, GPtrArray *diagnostics)
{
    g_ptr_array_unref(checks->diagnostics);
    checks->diagnostics = g_ptr_array_ref(diagnostics);
    checks->diagnostics_current = true;
    model_announce(checks->model, CHANGED_DIAGNOSTICS);
}

static void on_diagnostics(GPtrArray *diagnostics, G_GNUC_UNUSED bool valid,
                           G_GNUC_UNUSED const GArray *used, void *data)
{
    take_diagnostics(data, diagnostics);
}

static void on_check_ended(const char *failure, void *data)
{
    Checks *checks = data;
    task_forget(&checks->check);
    if (checks->diagnostics_current)
        return;
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    diagnostics_add(diagnostics, SEVERITY_ERROR, place_of(MODEL_ELEMENT),
                    "the model could not be checked: %s", failure);
    take_diagnostics(checks, diagnostics);
}

void model_check_now(Model *model)
{
    Checks *checks = model->checks;
    if (!checks->diagnostics_current && !checks->check.job)
        task_start(checks, &checks->check, (JobRequest){.kind = JOB_CHECK},
                   (JobListener){.checked = on_diagnostics, .ended = on_check_ended});
}

static void on_survey_checked(G_GNUC_UNUSED GPtrArray *diagnostics, bool valid, const GArray *used,
                              void *data)
{
    const Checks *checks = data;
    findings_checked(checks->current->findings, valid, used);
    model_announce(checks->model, CHANGED_MARKS);
}

static void on_found(const Finding *finding, void *data)
{
    const Checks *checks = data;
    findings_add(checks->current->findings, finding);
    model_announce(checks->model, CHANGED_MARKS);
}

static void on_survey_ended(const char *failure, void *data)
{
    Checks *checks = data;
    task_forget(&checks->survey);
    findings_end(checks->current->findings, failure);
    model_announce(checks->model, CHANGED_MARKS);
}

static void add_survey(Checks *checks)
{
    if (checks->surveys->len == MOST_SURVEYS)
        g_ptr_array_remove_index(checks->surveys, 0);
    checks->current = g_new(Survey, 1);
    *checks->current = (Survey){checks->model->behaviour, findings_new(),
                                checks->model->workspace->settings.reach_seconds};
    g_ptr_array_add(checks->surveys, checks->current);
}

void model_survey_now(Model *model, bool again)
{
    Checks *checks = model->checks;
    if (checks->survey.job || (model_survey_is_done(model) && !again))
        return;
    if (!checks->current)
        add_survey(checks);
    else if (again)
        checks->current->seconds *= PATIENCE_FACTOR;
    findings_reopen(checks->current->findings);
    task_start(
        checks, &checks->survey,
        (JobRequest){.kind = JOB_SURVEY,
                     .background = true,
                     .settings.seconds = checks->current->seconds,
                     .first_component = model->component,
                     .edges = true},
        (JobListener){.checked = on_survey_checked, .found = on_found, .ended = on_survey_ended});
    model_announce(model, CHANGED_MARKS);
}

bool model_survey_is_done(const Model *model)
{
    return model->checks->current && findings_are_complete(model->checks->current->findings);
}

int64_t checks_due(const Checks *checks)
{
    return checks->due;
}

void checks_start_due(Checks *checks)
{
    if (!checks->due || g_get_monotonic_time() < checks->due)
        return;
    checks->due = 0;
    model_check_now(checks->model);
    if (checks->model->workspace->settings.automatic) {
        model_survey_now(checks->model, false);
        answers_start_periodic(checks->model->answers);
    }
}

bool checks_are_surveying(const Checks *checks)
{
    return checks->survey.job != NULL;
}

bool checks_cancel_survey(Checks *checks)
{
    if (!checks->survey.job)
        return false;
    task_cancel(checks, &checks->survey);
    on_survey_ended("the check was cancelled", checks);
    return true;
}

const GPtrArray *model_diagnostics(const Model *model)
{
    return model->checks->diagnostics;
}

bool model_diagnostics_are_current(const Model *model)
{
    return model->checks->diagnostics_current;
}

static const Findings *current_findings(const Model *model)
{
    return model->checks->current ? model->checks->current->findings : NULL;
}

Mark model_mark(const Model *model, ElementId element)
{
    const Element *found = document_find(model_document(model), element);
    return found ? findings_mark(current_findings(model), found) : (Mark){0};
}

Tally model_tally(const Model *model, ElementId component)
{
    const Checks *checks = model->checks;
    const Document *document = model_document(model);
    bool survey_to_come = checks->due && model->workspace->settings.automatic;
    Tally tally = {.checking = !checks->diagnostics_current || checks->survey.job ||
                               (survey_to_come && !model_survey_is_done(model))};
    for (unsigned i = 0; i < checks->diagnostics->len; i++) {
        const Diagnostic *diagnostic = checks->diagnostics->pdata[i];
        const Element *at = document_find(document, diagnostic->span.element);
        if (component == NO_ELEMENT ||
            (at && (at->id == component || (at->parent && at->parent->id == component))))
            ++*(diagnostic->severity == SEVERITY_ERROR ? &tally.errors : &tally.warnings);
    }
    const GPtrArray *children = document_model(document)->children;
    for (unsigned i = 0; i < children->len; i++)
        if (component == NO_ELEMENT || ((const Element *)children->pdata[i])->id == component)
            findings_count(current_findings(model), children->pdata[i], &tally);
    return tally;
}
