#include "tui/workspace/testing/assigned.h"

#include "engine/jobs/wire.h"
#include "tui/workspace/private.h"

typedef struct {
    Assignment assignment; /* first, so that its listener's data is both */
    Model *model;
    Task task;
    Snapshot *snapshot;
} Slot;

struct Assigned {
    Slot *kept[ASSIGNED_KIND_COUNT];
    Slot *tried[ASSIGNED_KIND_COUNT]; /* a later one that is running, refused or cancelled */
};

static void slot_free(Slot *slot)
{
    task_cancel(&slot->task, slot->model);
    snapshot_release(slot->snapshot);
    assignment_clear(&slot->assignment);
    g_free(slot);
}

Assigned *assigned_new(void)
{
    return g_new0(Assigned, 1);
}

void assigned_free(Assigned *assigned)
{
    for (AssignedKind kind = 0; kind < ASSIGNED_KIND_COUNT; kind++) {
        g_clear_pointer(&assigned->kept[kind], slot_free);
        g_clear_pointer(&assigned->tried[kind], slot_free);
    }
    g_free(assigned);
}

unsigned assigned_cancel(Assigned *assigned)
{
    unsigned count = 0;
    for (AssignedKind kind = 0; kind < ASSIGNED_KIND_COUNT; kind++) {
        Slot *slot = assigned->tried[kind];
        if (slot && task_cancel(&slot->task, slot->model)) {
            assignment_ended("cancelled", slot);
            count++;
        }
    }
    return count;
}

static bool is_running(const Slot *slot)
{
    return slot && slot->task.job;
}

bool assigned_are_running(const Assigned *assigned)
{
    for (AssignedKind kind = 0; kind < ASSIGNED_KIND_COUNT; kind++)
        if (is_running(assigned->tried[kind]))
            return true;
    return false;
}

static void on_ended(const char *failure, void *data)
{
    Slot *slot = data;
    assignment_ended(failure, slot);
    task_forget(&slot->task);
    if (assignment_status(&slot->assignment) != STATUS_INVALID) {
        Assigned *assigned = slot->model->assigned;
        AssignedKind kind = slot->assignment.kind;
        g_clear_pointer(&assigned->kept[kind], slot_free);
        assigned->kept[kind] = g_steal_pointer(&assigned->tried[kind]);
    }
    model_announce(slot->model, CHANGED_RESULTS);
}

void model_assign(Model *model, Assignment assignment)
{
    g_clear_pointer(&model->assigned->tried[assignment.kind], slot_free);
    Slot *slot = model->assigned->tried[assignment.kind] = g_new(Slot, 1);
    *slot = (Slot){assignment, model, .snapshot = model_snapshot(model)};
    JobRequest request;
    JobListener listener;
    assignment_job(&slot->assignment, slot->snapshot->document, &request, &listener);
    listener.ended = on_ended;
    task_start(&slot->task, model, request, listener);
}

const Assignment *model_assignment(const Model *model, AssignedKind kind)
{
    const Slot *slot = model->assigned->kept[kind];
    return slot ? &slot->assignment : NULL;
}

bool model_assignment_is_running(const Model *model, AssignedKind kind)
{
    return is_running(model->assigned->tried[kind]);
}

const Assignment *model_failed_assignment(const Model *model, AssignedKind kind)
{
    const Slot *slot = model->assigned->tried[kind];
    return slot && !is_running(slot) ? &slot->assignment : NULL;
}

bool model_assignment_is_outdated(const Model *model, AssignedKind kind)
{
    return model->assigned->kept[kind]->snapshot->behaviour != model->behaviour;
}

/* The stepper may keep its trace for longer than the assignment lasts. */
static Trace *copy_of(const Trace *trace)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    wire_put_trace(bytes, trace);
    return wire_get_trace(&(Message){MESSAGE_RETURN, bytes->str, bytes->str + bytes->len});
}

void model_load_assigned(Model *model, AssignedKind kind, unsigned index, const char *title)
{
    const Slot *slot = model->assigned->kept[kind];
    Result *result = result_new(model, NULL);
    snapshot_release(result->snapshot);
    result->snapshot = g_rc_box_acquire(slot->snapshot);
    result->answer = answer_new(STATUS_SATISFIED, NULL);
    result->answer->trace = copy_of(slot->assignment.traces->pdata[index]);
    model_load_result(model, result, NO_ELEMENT, title);
    result_release(result);
}
