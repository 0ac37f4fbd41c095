/* Paths to locations and edges, and the alarm when a forbidden location gets one. */
#include "tui/workspace/private.h"

#include "core/model/names.h"
#include "tui/workspace/words.h"

enum { MOVES_ANNOUNCED = 3 };

typedef struct {
    Paths *paths;
    ElementId element;
    Task task;
    bool background;
    Result *result; /* has its answer once the job has ended */
} Path;

struct Paths {
    Model *model;
    uint64_t behaviour;    /* of all the paths */
    GHashTable *paths;     /* from an element's id to its Path */
    GHashTable *announced; /* forbidden locations that have not been seen unreachable since */
};

static void path_free(void *item)
{
    Path *path = item;
    task_cancel(&path->task, path->paths->model);
    result_release(path->result);
    g_free(path);
}

Paths *paths_new(Model *model)
{
    Paths *paths = g_new0(Paths, 1);
    paths->model = model;
    paths->paths = g_hash_table_new_full(NULL, NULL, NULL, path_free);
    paths->announced = g_hash_table_new(NULL, NULL);
    return paths;
}

void paths_free(Paths *paths)
{
    g_hash_table_unref(paths->paths);
    g_hash_table_unref(paths->announced);
    g_free(paths);
}

void paths_follow_edit(Paths *paths)
{
    if (paths->behaviour != paths->model->behaviour)
        g_hash_table_remove_all(paths->paths);
    paths->behaviour = paths->model->behaviour;
    const GPtrArray *components = document_model(model_document(paths->model))->children;
    for (unsigned c = 0; c < components->len; c++) {
        const GPtrArray *children = ((const Element *)components->pdata[c])->children;
        for (unsigned i = 0; i < children->len; i++)
            paths_watch(paths, ((const Element *)children->pdata[i])->id);
    }
}

static void on_answered(G_GNUC_UNUSED unsigned index, Answer *answer,
                        G_GNUC_UNUSED GPtrArray *diagnostics, void *data)
{
    ((Path *)data)->result->answer = answer;
}

static void on_ended(const char *failure, void *data)
{
    Path *path = data;
    task_forget(&path->task);
    if (!path->result->answer)
        path->result->answer = answer_new(STATUS_UNKNOWN, failure ? failure : "there are errors");
    paths_watch(path->paths, path->element);
    model_announce(path->paths->model, CHANGED_MARKS);
}

static const Answer *seek(Paths *paths, ElementId element, bool background)
{
    Model *model = paths->model;
    Path *path = g_hash_table_lookup(paths->paths, GUINT_TO_POINTER(element));
    if (path && (!path->task.job || background || !path->background))
        return path->task.job ? NULL : path->result->answer;
    path = g_new(Path, 1);
    *path = (Path){paths, element, .background = background, .result = result_new(model, NULL)};
    g_hash_table_insert(paths->paths, GUINT_TO_POINTER(element), path);
    double seconds = background ? model->workspace->settings.reach_seconds * PATIENCE_FACTOR : 0;
    task_start(&path->task, model,
               (JobRequest){.kind = JOB_PATH,
                            .background = background,
                            .settings = {.seconds = seconds, .trace = TRACE_SOME},
                            .goal = element},
               (JobListener){.answered = on_answered, .ended = on_ended, .data = path});
    return NULL;
}

const Answer *model_path_to(Model *model, ElementId element)
{
    return seek(model->paths, element, false);
}

void model_retry_path(Model *model, ElementId element)
{
    const Path *path = g_hash_table_lookup(model->paths->paths, GUINT_TO_POINTER(element));
    if (path && !path->task.job && !path->result->answer->trace)
        g_hash_table_remove(model->paths->paths, GUINT_TO_POINTER(element));
}

void model_load_path(Model *model, ElementId element)
{
    const Path *path = g_hash_table_lookup(model->paths->paths, GUINT_TO_POINTER(element));
    const Document *document = model_document(model);
    g_autofree char *name = element_full_name(document, document_find(document, element));
    g_autofree char *title = g_strconcat("path to ", name, NULL);
    model_load_result(model, path->result, NO_ELEMENT, title);
    loaded_set_goal(model, element);
}

static gboolean is_running(G_GNUC_UNUSED void *id, void *path, G_GNUC_UNUSED void *data)
{
    return ((const Path *)path)->task.job != NULL;
}

bool paths_are_running(const Paths *paths)
{
    return g_hash_table_find(paths->paths, is_running, NULL) != NULL;
}

unsigned paths_cancel(Paths *paths)
{
    unsigned count = 0;
    for (Path *path; (path = g_hash_table_find(paths->paths, is_running, NULL)); count++) {
        task_cancel(&path->task, paths->model);
        on_ended("the search was cancelled", path);
    }
    return count;
}

/* " in 5 steps: ..., P A -> B, Q C -> D" */
static void append_route(GString *text, const Document *document, const Trace *trace)
{
    unsigned length = trace->steps->len, first = length - MIN(length, MOVES_ANNOUNCED);
    g_autofree char *steps = words_count(length, "step");
    g_string_append_printf(text, " in %s", steps);
    const char *separator = first ? ": ..., " : ": ";
    for (unsigned i = first; i < length; i++) {
        const GArray *moves = g_array_index(trace->steps, TraceStep, i).moves;
        const TraceMove *move = moves->len ? &g_array_index(moves, TraceMove, 0) : NULL;
        const Element *edge = move ? document_find(document, move->edge) : NULL;
        if (!edge)
            continue;
        g_autofree char *name = element_name(document, edge);
        g_string_append_printf(text, "%s%s %s", separator,
                               g_array_index(trace->processes, TraceProcess, move->process).name,
                               name);
        separator = ", ";
    }
}

void paths_watch(Paths *paths, ElementId element)
{
    Model *model = paths->model;
    const Element *location = document_find(model_document(model), element);
    if (!location || location->kind != ELEMENT_LOCATION || !model->workspace->settings.automatic)
        return;
    void *key = GUINT_TO_POINTER(location->id);
    bool forbidden = element_flag(location, FIELD_FORBIDDEN);
    Reachability status = forbidden ? model_mark(model, location->id).status : REACHABILITY_UNUSED;
    if (status == REACHABILITY_UNREACHABLE || status == REACHABILITY_UNUSED)
        g_hash_table_remove(paths->announced, key);
    if (status != REACHABILITY_REACHABLE || g_hash_table_contains(paths->announced, key))
        return;
    const Answer *answer = seek(paths, location->id, true);
    if (!answer)
        return;
    g_hash_table_add(paths->announced, key);
    g_autofree char *name = element_full_name(model_document(model), location);
    g_autoptr(GString) route = g_string_new(NULL);
    if (answer->trace)
        append_route(route, model_document(model), answer->trace);
    Row *row =
        workspace_say(model->workspace, TONE_BAD, "forbidden %s is reachable%s", name, route->str);
    row->place = place_of(location->id);
    row->command = g_strconcat("path ", name, NULL);
}
