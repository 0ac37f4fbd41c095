/* The job that finds what is reachable after every edit, and what it found for earlier ones. */
#include "tui/workspace/private.h"

#include "engine/survey/survey.h"
#include "tui/workspace/fingerprint.h"

enum { MOST_SURVEYS = 64, MOST_WITNESSES = 1024 };

typedef struct {
    uint64_t key; /* the behaviour, and which components are excluded */
    Findings *findings;
    double seconds; /* the time limit that it had */
    bool settled;   /* a job has ended on it, so its reasons are the final ones */
    bool instances; /* and that job asked which instances get where */
} Survey;

struct Surveys {
    Model *model;
    GPtrArray *known; /* the latest last */
    uint64_t key;
    Survey *current; /* the one with that key, or NULL; a running job fills it */
    Task task;
    bool for_instances;
    GPtrArray *witnesses;
    GPtrArray *confirmed; /* those that the running job wants kept; NULL if the model is invalid */
};

static void survey_free(void *item)
{
    Survey *survey = item;
    findings_free(survey->findings);
    g_free(survey);
}

Surveys *surveys_new(Model *model)
{
    Surveys *surveys = g_new0(Surveys, 1);
    surveys->model = model;
    surveys->known = g_ptr_array_new_with_free_func(survey_free);
    surveys->witnesses = g_ptr_array_new_with_free_func(g_free);
    return surveys;
}

void surveys_free(Surveys *surveys)
{
    task_cancel(&surveys->task, surveys->model);
    g_ptr_array_unref(surveys->known);
    g_ptr_array_unref(surveys->witnesses);
    g_clear_pointer(&surveys->confirmed, g_ptr_array_unref);
    g_free(surveys);
}

void surveys_follow_edit(Surveys *surveys)
{
    const Model *model = surveys->model;
    uint64_t key = fingerprint_flags(model_document(model), FIELD_EXCLUDED, model->behaviour);
    if (key == surveys->key)
        return;
    /* A further job that is cut short must not cost undo the results of the first. */
    if (task_cancel(&surveys->task, model) && surveys->current->settled)
        findings_end(surveys->current->findings, "an edit ended the check");
    surveys->key = key;
    surveys->current = NULL;
    for (unsigned i = 0; i < surveys->known->len; i++)
        if (((const Survey *)surveys->known->pdata[i])->key == key)
            surveys->current = surveys->known->pdata[i];
}

static void on_checked(G_GNUC_UNUSED GPtrArray *diagnostics, bool valid, const GArray *used,
                       void *data)
{
    Surveys *surveys = data;
    findings_checked(surveys->current->findings, valid, used);
    if (valid)
        surveys->confirmed = g_ptr_array_new_with_free_func(g_free);
    model_announce(surveys->model, CHANGED_MARKS);
}

static void on_found(const Finding *finding, void *data)
{
    const Surveys *surveys = data;
    findings_add(surveys->current->findings, finding);
    paths_watch(surveys->model->paths, finding->element);
    model_announce(surveys->model, CHANGED_MARKS);
}

static void remember(GPtrArray *witnesses, const char *witness)
{
    if (g_ptr_array_find_with_equal_func(witnesses, witness, g_str_equal, NULL))
        return;
    if (witnesses->len == MOST_WITNESSES)
        g_ptr_array_remove_index(witnesses, 0);
    g_ptr_array_add(witnesses, g_strdup(witness));
}

/* It serves at once, because the next edit may well cancel this job. */
static void on_witnessed(const char *witness, void *data)
{
    const Surveys *surveys = data;
    remember(surveys->witnesses, witness);
    remember(surveys->confirmed, witness);
}

static void on_ended(const char *failure, void *data)
{
    Surveys *surveys = data;
    task_forget(&surveys->task);
    findings_end(surveys->current->findings, failure);
    surveys->current->settled = true;
    surveys->current->instances |= surveys->for_instances;
    if (surveys->confirmed && !failure) {
        g_ptr_array_unref(surveys->witnesses);
        surveys->witnesses = g_steal_pointer(&surveys->confirmed);
    }
    model_announce(surveys->model, CHANGED_MARKS);
}

static void add_survey(Surveys *surveys)
{
    if (surveys->known->len == MOST_SURVEYS)
        g_ptr_array_remove_index(surveys->known, 0);
    surveys->current = g_new(Survey, 1);
    *surveys->current =
        (Survey){surveys->key, findings_new(), surveys->model->workspace->settings.reach_seconds};
    g_ptr_array_add(surveys->known, surveys->current);
}

void model_survey_now(Model *model, SurveyDepth depth)
{
    Surveys *surveys = model->surveys;
    if (surveys->task.job || (depth != SURVEY_LONGER && model_survey_is_done(model, depth)))
        return;
    if (!surveys->current)
        add_survey(surveys);
    else if (depth == SURVEY_LONGER)
        surveys->current->seconds *= PATIENCE_FACTOR;
    surveys->for_instances = depth == SURVEY_INSTANCES;
    g_clear_pointer(&surveys->confirmed, g_ptr_array_unref);
    findings_reopen(surveys->current->findings);
    task_start(&surveys->task, model,
               (JobRequest){.kind = JOB_SURVEY,
                            .background = depth != SURVEY_LONGER,
                            .settings.seconds = surveys->current->seconds,
                            .first_component = model->component,
                            .edges = true,
                            .instances = surveys->for_instances},
               (JobListener){.checked = on_checked,
                             .found = on_found,
                             .witnessed = on_witnessed,
                             .ended = on_ended,
                             .data = surveys});
    model_announce(model, CHANGED_MARKS);
}

bool model_survey_is_done(const Model *model, SurveyDepth depth)
{
    const Survey *survey = model->surveys->current;
    return survey && findings_are_complete(survey->findings) &&
           (depth != SURVEY_INSTANCES || survey->instances);
}

bool model_mark_is_final(const Model *model, ElementId element)
{
    const Survey *survey = model->surveys->current;
    return survey && survey->settled && model_mark(model, element).status != REACHABILITY_PENDING;
}

bool surveys_are_running(const Surveys *surveys)
{
    return surveys->task.job != NULL;
}

unsigned surveys_cancel(Surveys *surveys)
{
    if (!task_cancel(&surveys->task, surveys->model))
        return 0;
    on_ended("the check was cancelled", surveys);
    return 1;
}

const Findings *surveys_findings(const Surveys *surveys)
{
    return surveys->current ? surveys->current->findings : NULL;
}

GStrv surveys_witnesses(const Surveys *surveys)
{
    g_autoptr(GStrvBuilder) copy = g_strv_builder_new();
    for (unsigned i = 0; i < surveys->witnesses->len; i++)
        g_strv_builder_add(copy, surveys->witnesses->pdata[i]);
    return g_strv_builder_end(copy);
}

Mark model_mark(const Model *model, ElementId element)
{
    const Element *found = document_find(model_document(model), element);
    return found ? findings_mark(surveys_findings(model->surveys), found) : (Mark){0};
}

bool mark_needs_time(Mark mark)
{
    return mark.status == REACHABILITY_UNKNOWN || reason_is_incomplete(mark.why);
}

bool model_has_unknown_marks(const Model *model)
{
    const GPtrArray *components = document_model(model_document(model))->children;
    for (unsigned c = 0; c < components->len; c++) {
        const GPtrArray *children = ((const Element *)components->pdata[c])->children;
        for (unsigned i = 0; i < children->len; i++)
            if (mark_needs_time(
                    findings_mark(surveys_findings(model->surveys), children->pdata[i])))
                return true;
    }
    return false;
}
