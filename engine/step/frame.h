/* What a discrete state means for the clocks: which of them its zones hold, their limits, the
 * invariants, and whether time may pass. */
#pragma once

#include "engine/step/machine.h"
#include "engine/step/plan.h"

typedef struct {
    ClockMap map;
    Limits limits;
    Constraint *ceilings; /* the invariants' upper bounds on single clocks */
    uint32_t ceiling_count, ceiling_capacity;
    GArray *others;   /* of Constraint: the rest of the invariants */
    GArray *stopped;  /* of Clock: those with rate 0, held in the zones or not */
    bool has_stopped; /* one of them is held in the zones */
    bool can_delay, committed, sends_urgently;

} Frame;

void frame_init(Frame *frame, const Plan *plan);
void frame_clear(Frame *frame);

/* Reads the frame off the machine's memory. It is rejected if an invariant is false for all clock
 * values. Urgent channels are not considered yet. */
RunResult frame_compute(Frame *frame, const Plan *plan, Machine *machine);
/* Forbids delay if an urgent synchronisation is enabled. False after a fault. */
bool frame_note_urgent_channels(Frame *frame, const Plan *plan, Machine *machine);

/* Cuts the zone to the invariants, and lets time pass if that is asked for and allowed. */
bool frame_settle(const Frame *frame, Zone *zone, bool elapse);
/* Adds the values from which a delay leads into the zone. With stopped clocks the zone must not
 * relate those to the running ones. */
void frame_go_back(const Frame *frame, Zone *zone);

static inline bool frame_allows_endless_delay(const Frame *frame)
{
    if (!frame->can_delay)
        return false;
    for (uint32_t i = 0; i < frame->ceiling_count; i++) {
        bool stopped = false;
        for (uint32_t k = 0; k < frame->stopped->len; k++)
            stopped |= g_array_index(frame->stopped, Clock, k) == frame->ceilings[i].left;
        if (!stopped)
            return false;
    }
    return true;
}

/* The listener's actions that leave `location`; `*end` is set to after the last. */
static inline const Action *const *listener_actions(const Listener *listener, uint32_t location,
                                                    const Action *const **end)
{
    const Action *const *first = listener->actions, *const *last = first + listener->count;
    for (uint32_t left = listener->count; left > 0;) {
        uint32_t half = left / 2;
        bool before = first[half]->source < location;
        first += before ? half + 1 : 0;
        left = before ? left - half - 1 : half;
    }
    for (*end = first; *end < last && (**end)->source == location;)
        ++*end;
    return first;
}

/* The channel of an action whose guard holds, or -1 after a fault. */
static inline int32_t action_channel(const Action *action, Machine *machine)
{
    if (!action->channel_code)
        return action->channels.low;
    if (machine_run(machine, action->channel_code) == RUN_FAULTED)
        return -1;
    return machine->memory[machine->program->results];
}
