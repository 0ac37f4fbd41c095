/* The job that looks for deadlock after every edit. */
#include "tui/workspace/private.h"

enum { MOST_SEARCHES = 16 };

typedef struct {
    uint64_t behaviour;
    double seconds; /* its time limit */
    Halt *found[HALT_KIND_COUNT];
    Result *paths[HALT_KIND_COUNT];
    bool done;
    char *unknown;
} HaltSearch;

struct Halts {
    Model *model;
    GPtrArray *searches; /* the latest last */
    HaltSearch *current; /* of the current behaviour, or NULL; a running job fills it */
    Task task;
    HaltKind shown; /* the kind whose path was loaded last */
};

static void search_free(void *item)
{
    HaltSearch *search = item;
    for (HaltKind kind = 0; kind < HALT_KIND_COUNT; kind++) {
        g_clear_pointer(&search->found[kind], halt_free);
        g_clear_pointer(&search->paths[kind], result_release);
    }
    g_free(search->unknown);
    g_free(search);
}

Halts *halts_new(Model *model)
{
    Halts *halts = g_new0(Halts, 1);
    halts->model = model;
    halts->searches = g_ptr_array_new_with_free_func(search_free);
    return halts;
}

void halts_free(Halts *halts)
{
    task_cancel(&halts->task, halts->model);
    g_ptr_array_unref(halts->searches);
    g_free(halts);
}

void halts_follow_edit(Halts *halts)
{
    if (halts->current && halts->current->behaviour == halts->model->behaviour)
        return;
    task_cancel(&halts->task, halts->model);
    halts->current = NULL;
    halts->shown = HALT_FINISHED;
    for (unsigned i = 0; i < halts->searches->len; i++)
        if (((HaltSearch *)halts->searches->pdata[i])->behaviour == halts->model->behaviour)
            halts->current = halts->searches->pdata[i];
}

static void on_halted(Halt *halt, Answer *answer, void *data)
{
    const Halts *halts = data;
    HaltSearch *search = halts->current;
    g_clear_pointer(&search->found[halt->kind], halt_free);
    g_clear_pointer(&search->paths[halt->kind], result_release);
    search->found[halt->kind] = halt;
    search->paths[halt->kind] = result_new(halts->model, NULL);
    search->paths[halt->kind]->answer = answer;
    model_announce(halts->model, CHANGED_MARKS);
}

static void on_ended(const char *failure, void *data)
{
    Halts *halts = data;
    task_forget(&halts->task);
    halts->current->done = true;
    halts->current->unknown = g_strdup(failure);
    model_announce(halts->model, CHANGED_MARKS);
}

void model_seek_deadlocks(Model *model, bool again)
{
    Halts *halts = model->halts;
    HaltSearch *search = halts->current;
    if (halts->task.job || (search && search->done && !(again && search->unknown)))
        return;
    if (!search) {
        if (halts->searches->len == MOST_SEARCHES)
            g_ptr_array_remove_index(halts->searches, 0);
        search = halts->current = g_new(HaltSearch, 1);
        *search = (HaltSearch){model->behaviour, model->workspace->settings.reach_seconds};
        g_ptr_array_add(halts->searches, search);
    }
    search->seconds *= search->done ? PATIENCE_FACTOR : 1;
    search->done = false;
    g_clear_pointer(&search->unknown, g_free);
    task_start(
        &halts->task, model,
        (JobRequest){.kind = JOB_HALTS, .background = !again, .settings.seconds = search->seconds},
        (JobListener){.halted = on_halted, .ended = on_ended, .data = halts});
    model_announce(model, CHANGED_MARKS);
}

bool halts_are_running(const Halts *halts)
{
    return halts->task.job != NULL;
}

unsigned halts_cancel(Halts *halts)
{
    if (!task_cancel(&halts->task, halts->model))
        return 0;
    on_ended("the check was cancelled", halts);
    return 1;
}

Deadlocks model_deadlocks(const Model *model)
{
    const HaltSearch *search = model->halts->current;
    if (!search)
        return (Deadlocks){0};
    Deadlocks deadlocks = {.running = halts_are_running(model->halts),
                           .done = search->done,
                           .unknown = search->unknown};
    for (HaltKind kind = 0; kind < HALT_KIND_COUNT; kind++)
        deadlocks.found[kind] = search->found[kind];
    return deadlocks;
}

void model_load_halt(Model *model, HaltKind kind)
{
    g_autofree char *title = g_strdup_printf("path to \"%s\"", halt_kind_name(kind));
    model_load_result(model, model->halts->current->paths[kind], NO_ELEMENT, title);
    model->halts->shown = kind;
}

HaltKind model_next_halt(const Model *model)
{
    Deadlocks deadlocks = model_deadlocks(model);
    for (unsigned step = 1; step <= HALT_KIND_COUNT; step++)
        if (deadlocks.found[(model->halts->shown + step) % HALT_KIND_COUNT])
            return (model->halts->shown + step) % HALT_KIND_COUNT;
    return HALT_KIND_COUNT;
}
