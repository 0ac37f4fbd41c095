/* Running queries, and keeping their answers. */
#include "tui/workspace/private.h"

#include "core/lang/essence.h"
#include "tui/workspace/search_options.h"
#include "tui/workspace/tracing.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_RESULTS = 256 };

typedef struct {
    Answers *answers;
    Job *job;
    bool background;
    JobQuery query;
    Result *result; /* without its answer yet */
    Statistics progress;
} Run;

struct Answers {
    Model *model;
    GPtrArray *results; /* the latest last */
    GHashTable *latest; /* from a query's id to the Result that it got last */
    GHashTable *runs;   /* from a query's id to its Run */
};

static void result_clear(void *item)
{
    Result *result = item;
    g_free(result->key);
    g_free(result->warning);
    snapshot_release(result->snapshot);
    answer_free(result->answer);
    run_log_free(result->log);
}

Result *result_new(Model *model, char *key)
{
    Result *result = g_rc_box_new0(Result);
    result->key = key;
    result->snapshot = model_snapshot(model);
    return result;
}

void result_release(void *item)
{
    g_rc_box_release_full(item, result_clear);
}

static void run_free(void *item)
{
    Run *run = item;
    if (run->job)
        job_pool_cancel(run->answers->model->workspace->pool, run->job);
    result_release(run->result);
    g_free(run);
}

Answers *answers_new(Model *model)
{
    Answers *answers = g_new0(Answers, 1);
    answers->model = model;
    answers->results = g_ptr_array_new_with_free_func(result_release);
    answers->latest = g_hash_table_new_full(NULL, NULL, NULL, result_release);
    answers->runs = g_hash_table_new_full(NULL, NULL, NULL, run_free);
    return answers;
}

void answers_free(Answers *answers)
{
    g_hash_table_unref(answers->runs);
    g_hash_table_unref(answers->latest);
    g_ptr_array_unref(answers->results);
    g_free(answers);
}

static char *key_of(const Model *model, const Element *query)
{
    const char *settings = element_text(query, FIELD_SETTINGS);
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%016" PRIx64 " %zu %s", model->behaviour, strlen(settings), settings);
    essence_append(key, element_text(query, FIELD_FORMULA));
    return g_string_free(key, FALSE);
}

static Result *find_result(const Answers *answers, const char *key)
{
    for (unsigned i = answers->results->len; i-- > 0;) {
        Result *result = answers->results->pdata[i];
        if (strcmp(result->key, key) == 0)
            return result;
    }
    return NULL;
}

static void keep(Answers *answers, ElementId query, Result *result)
{
    run_log_answer(result->log, result->answer);
    past_note(answers->model->past, query, result->snapshot, result->answer,
              result_is_current(answers->model, result, query));
    if (!result->answer->trace)
        g_clear_pointer(&result->snapshot, snapshot_release);
    if (answers->results->len == MOST_RESULTS)
        g_ptr_array_remove_index(answers->results, 0);
    g_ptr_array_add(answers->results, g_rc_box_acquire(result));
    g_hash_table_insert(answers->latest, GUINT_TO_POINTER(query), g_rc_box_acquire(result));
}

static void on_checked(GPtrArray *diagnostics, bool valid, G_GNUC_UNUSED const GArray *used,
                       void *data)
{
    Run *run = data;
    run_log_diagnostics(run->result->log, run->result->snapshot->document, diagnostics);
    /* While the user types, the last verdict is worth more than hearing of the error again. */
    if (run->background)
        return;
    const Diagnostic *error = diagnostics_first_error(diagnostics);
    if (!valid && !run->result->answer && error) {
        g_autofree char *message = g_strconcat("the model has an error: ", error->message, NULL);
        run->result->answer = answer_new(STATUS_INVALID, message);
        run->result->answer->span = error->span;
    }
    model_announce(run->answers->model, CHANGED_RESULTS);
}

static void on_progress(const Statistics *so_far, void *data)
{
    Run *run = data;
    run->progress = *so_far;
    run_log_progress(run->result->log, so_far);
    model_announce(run->answers->model, CHANGED_RESULTS);
}

static void on_answered(G_GNUC_UNUSED unsigned index, Answer *answer, GPtrArray *diagnostics,
                        void *data)
{
    Result *result = ((Run *)data)->result;
    answer_free(result->answer);
    result->answer = answer;
    run_log_diagnostics(result->log, result->snapshot->document, diagnostics);
    const Diagnostic *last = diagnostics->len ? diagnostics->pdata[diagnostics->len - 1] : NULL;
    if (last && last->severity == SEVERITY_WARNING)
        result->warning = g_strdup(last->message);
}

static void finish(Run *run)
{
    Answers *answers = run->answers;
    if (run->result->answer)
        keep(answers, run->query.element, run->result);
    model_announce(answers->model, CHANGED_RESULTS);
    g_hash_table_remove(answers->runs, GUINT_TO_POINTER(run->query.element));
}

static void on_ended(G_GNUC_UNUSED const char *failure, void *data)
{
    Run *run = data;
    run->job = NULL;
    finish(run);
}

static void start(Model *model, ElementId id, char *key, bool background)
{
    Run *run = g_new0(Run, 1);
    run->answers = model->answers;
    run->background = background;
    run->result = result_new(model, key);
    const Document *document = run->result->snapshot->document;
    const Element *query = document_find(document, id);
    run->result->log = run_log_new(element_text(query, FIELD_SETTINGS));
    run->query = (JobQuery){id, element_text(query, FIELD_FORMULA), {.trace = TRACE_SOME}};
    if (background) { /* without a limit, one endless query would keep the others waiting */
        run->query.settings.seconds = model->workspace->settings.reach_seconds * PATIENCE_FACTOR;
        run->query.settings.bytes = model->workspace->settings.reach_bytes;
    }
    g_hash_table_insert(model->answers->runs, GUINT_TO_POINTER(id), run);

    g_autoptr(GError) error = NULL;
    if (!search_options_apply(&run->query.settings, element_text(query, FIELD_SETTINGS), &error)) {
        run->result->answer = answer_new(STATUS_INVALID, error->message);
        finish(run);
        return;
    }
    JobRequest request = {.kind = JOB_QUERIES,
                          .background = background,
                          .document = document,
                          .queries = &run->query,
                          .query_count = 1,
                          .vacuity = true};
    JobListener listener = {.checked = on_checked,
                            .progress = on_progress,
                            .answered = on_answered,
                            .ended = on_ended,
                            .data = run};
    run->job = job_pool_add(model->workspace->pool, &request, &listener);
    model_announce(model, CHANGED_RESULTS);
}

/* An earlier result holds again, as after undo. */
static void bring_back(Model *model, ElementId query, Result *known)
{
    Answers *answers = model->answers;
    if (g_hash_table_lookup(answers->latest, GUINT_TO_POINTER(query)) == known)
        return;
    g_hash_table_insert(answers->latest, GUINT_TO_POINTER(query), g_rc_box_acquire(known));
    Snapshot *now = model_snapshot(model);
    past_note(model->past, query, now, known->answer, true);
    snapshot_release(now);
}

static void run_query(Model *model, const Element *query, bool background)
{
    Answers *answers = model->answers;
    g_autofree char *key = key_of(model, query);
    const Run *running = g_hash_table_lookup(answers->runs, GUINT_TO_POINTER(query->id));
    if (running && strcmp(running->result->key, key) == 0 && (background || !running->background))
        return;
    g_hash_table_remove(answers->runs, GUINT_TO_POINTER(query->id));
    Result *known = find_result(answers, key);
    if (known && (background || known->answer->status != STATUS_UNKNOWN))
        bring_back(model, query->id, known);
    else
        start(model, query->id, g_steal_pointer(&key), background);
}

void model_run_query(Model *model, ElementId query)
{
    run_query(model, document_find(model_document(model), query), false);
}

static int by_promise(const void *a, const void *b, void *past)
{
    double first = past_seconds_to_news(past, *(const Element *const *)a);
    double second = past_seconds_to_news(past, *(const Element *const *)b);
    return (first > second) - (first < second);
}

void answers_start_periodic(Answers *answers)
{
    g_autoptr(GPtrArray) queries =
        element_children(document_model(model_document(answers->model)), ELEMENT_QUERY);
    for (unsigned i = queries->len; i-- > 0;)
        if (!element_flag(queries->pdata[i], FIELD_PERIODIC))
            g_ptr_array_remove_index(queries, i);
    g_ptr_array_sort_with_data(queries, by_promise, answers->model->past);
    for (unsigned i = 0; i < queries->len; i++)
        run_query(answers->model, queries->pdata[i], true);
}

/* What the user started goes on, and is then shown as outdated, unless its query is gone. */
static gboolean is_needless(G_GNUC_UNUSED void *id, void *item, void *model)
{
    const Run *run = item;
    const Element *query = document_find(model_document(model), run->query.element);
    return !query || (run->background && (!element_flag(query, FIELD_PERIODIC) ||
                                          !result_is_current(model, run->result, query->id)));
}

void answers_follow_edit(Answers *answers)
{
    g_hash_table_foreach_remove(answers->runs, is_needless, answers->model);
}

unsigned model_cancel(Model *model)
{
    g_autoptr(GList) runs = g_hash_table_get_values(model->answers->runs);
    for (const GList *item = runs; item; item = item->next) {
        Run *run = item->data;
        if (!run->result->answer) {
            run->result->answer = answer_new(STATUS_UNKNOWN, "cancelled");
            run->result->answer->statistics = run->progress;
        }
        finish(run);
    }
    return g_list_length(runs) + surveys_cancel(model->surveys) + halts_cancel(model->halts) +
           paths_cancel(model->paths) + loaded_cancel(model) + side_job_cancel(model) +
           assigned_cancel(model->assigned);
}

bool model_is_busy(const Model *model)
{
    return g_hash_table_size(model->answers->runs) > 0 || surveys_are_running(model->surveys) ||
           halts_are_running(model->halts) || paths_are_running(model->paths) ||
           model_order_is_pending(model) || side_job_is_running(model) ||
           assigned_are_running(model->assigned);
}

/* The query's result for the current revision, or else the last one that it had. */
static Result *best_result(const Model *model, const Element *query, bool *current)
{
    g_autofree char *key = key_of(model, query);
    Result *result = find_result(model->answers, key);
    if (!result)
        result = g_hash_table_lookup(model->answers->latest, GUINT_TO_POINTER(query->id));
    *current = result && strcmp(result->key, key) == 0;
    return result;
}

QueryResult model_query_result(const Model *model, ElementId query)
{
    const Element *element = document_find(model_document(model), query);
    if (!element)
        return (QueryResult){QUERY_NOT_RUN, .word = ""};
    const Run *run = g_hash_table_lookup(model->answers->runs, GUINT_TO_POINTER(query));
    if (run && job_process(run->job))
        return (QueryResult){QUERY_RUNNING, .progress = run->progress, .word = "running"};
    if (run)
        return (QueryResult){QUERY_WAITING, .word = "waiting", .tone = TONE_QUIET};
    bool current;
    const Result *result = best_result(model, element, &current);
    if (current && result->warning && result->answer->status == STATUS_SATISFIED)
        return (QueryResult){QUERY_ANSWERED, result->answer, .word = "holds!", .tone = TONE_WARNING,
                             .warning = result->warning};
    if (current)
        return (QueryResult){QUERY_ANSWERED, result->answer, .word = answer_word(result->answer),
                             .tone = answer_tone(result->answer)};
    if (result)
        return (QueryResult){QUERY_OUTDATED, result->answer, .word = "outdated",
                             .tone = TONE_QUIET};
    if (*element_text(element, FIELD_STORED_RESULT))
        return (QueryResult){QUERY_STORED, .word = "stored", .tone = TONE_QUIET};
    return (QueryResult){QUERY_NOT_RUN, .word = ""};
}

Result *answers_result(const Model *model, ElementId query)
{
    bool current;
    return best_result(model, document_find(model_document(model), query), &current);
}

bool result_is_current(const Model *model, const Result *result, ElementId query)
{
    if (query == NO_ELEMENT)
        return result->snapshot->behaviour == model->behaviour;
    const Element *element = document_find(model_document(model), query);
    g_autofree char *key = element ? key_of(model, element) : NULL;
    return g_strcmp0(key, result->key) == 0;
}
