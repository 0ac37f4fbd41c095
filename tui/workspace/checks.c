/* What follows every edit: the debounce, the check for errors, and the start of the searches. */
#include "tui/workspace/private.h"

#include "tui/workspace/fingerprint.h"

struct Checks {
    Model *model;
    int64_t due;
    uint64_t texts; /* the fingerprint that the diagnostics are, or will be, of */
    GPtrArray *diagnostics;
    bool diagnostics_current;
    GArray *processes; /* of ProcessName; whole once the diagnostics are current */
    Task task;
};

static void process_name_clear(void *item)
{
    g_free(((ProcessName *)item)->name);
}

Checks *checks_new(Model *model)
{
    Checks *checks = g_new0(Checks, 1);
    checks->model = model;
    checks->diagnostics = diagnostics_new();
    checks->processes = g_array_new(FALSE, FALSE, sizeof(ProcessName));
    g_array_set_clear_func(checks->processes, process_name_clear);
    return checks;
}

void checks_free(Checks *checks)
{
    task_cancel(&checks->task, checks->model);
    g_ptr_array_unref(checks->diagnostics);
    g_array_unref(checks->processes);
    g_free(checks);
}

void checks_follow_edit(Checks *checks)
{
    Model *model = checks->model;
    uint64_t texts = fingerprint_texts(model_document(model));
    if (texts == checks->texts)
        return;
    unsigned wait_ms = checks->texts ? model->workspace->settings.debounce_ms : 0;
    checks->texts = texts;
    checks->due = g_get_monotonic_time() + (int64_t)wait_ms * 1000;
    checks->diagnostics_current = false;
    task_cancel(&checks->task, model);
    surveys_follow_edit(model->surveys);
    halts_follow_edit(model->halts);
    paths_follow_edit(model->paths);
    answers_follow_edit(model->answers);
}

static void take_diagnostics(Checks *checks, GPtrArray *diagnostics)
{
    g_ptr_array_unref(checks->diagnostics);
    checks->diagnostics = g_ptr_array_ref(diagnostics);
    checks->diagnostics_current = true;
    model_announce(checks->model, CHANGED_DIAGNOSTICS);
}

static void on_instantiated(ElementId component, const char *name, bool called, void *data)
{
    g_array_append_vals(((Checks *)data)->processes,
                        &(ProcessName){component, g_strdup(name), called}, 1);
}

static void on_checked(GPtrArray *diagnostics, G_GNUC_UNUSED bool valid,
                       G_GNUC_UNUSED const GArray *used, void *data)
{
    take_diagnostics(data, diagnostics);
}

static void on_ended(const char *failure, void *data)
{
    Checks *checks = data;
    task_forget(&checks->task);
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
    if (checks->diagnostics_current || checks->task.job)
        return;
    g_array_set_size(checks->processes, 0);
    task_start(&checks->task, model, (JobRequest){.kind = JOB_CHECK},
               (JobListener){.instantiated = on_instantiated,
                             .checked = on_checked,
                             .ended = on_ended,
                             .data = checks});
}

int64_t checks_due(const Checks *checks)
{
    return checks->due;
}

/* The marks are what the user waits for, so their job is the first. */
void checks_start_due(Checks *checks)
{
    Model *model = checks->model;
    if (!checks->due || g_get_monotonic_time() < checks->due)
        return;
    checks->due = 0;
    if (model->workspace->settings.automatic)
        model_survey_now(model, SURVEY_MARKS);
    model_check_now(model);
    if (model->workspace->settings.automatic) {
        model_seek_deadlocks(model, false);
        answers_start_periodic(model->answers);
    }
}

const GPtrArray *model_diagnostics(const Model *model)
{
    return model->checks->diagnostics;
}

bool model_diagnostics_are_current(const Model *model)
{
    return model->checks->diagnostics_current;
}

const GArray *model_processes(const Model *model)
{
    return model->checks->processes;
}

Tally model_tally(const Model *model, ElementId component)
{
    const Checks *checks = model->checks;
    const Document *document = model_document(model);
    bool searches_to_come =
        checks->due && model->workspace->settings.automatic &&
        !(model_survey_is_done(model, SURVEY_MARKS) && model_deadlocks(model).done);
    Tally tally = {.checking = !checks->diagnostics_current || searches_to_come ||
                               surveys_are_running(model->surveys) ||
                               halts_are_running(model->halts) || paths_are_running(model->paths)};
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
            findings_count(surveys_findings(model->surveys), children->pdata[i], &tally);
    return tally;
}
