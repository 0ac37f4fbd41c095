/* The memory of an A* search over cells: every step taken, the cheapest cost of each state, and
 * the steps still to be continued, in buckets by their estimated total. Reused between searches. */
#pragma once

#include "core/diagram/board.h"

typedef enum { STEP_START, STEP_STRAIGHT, STEP_TURN, STEP_JUMP, STEP_ARRIVE } StepKind;

/* Standing in a cell that was entered with a heading. A run is a straight line of steps. */
typedef struct {
    int32_t x, y;
    uint8_t heading;
    uint8_t kind;
    uint8_t labelled; /* the label is behind it */
    uint8_t bends;
    int32_t cost;
    int32_t run_start; /* the step that began this run: itself, unless it is STEP_STRAIGHT */
    int32_t before;    /* the last step of the run before, or -1 */
    int32_t next;      /* in its bucket */
    int32_t label_x, label_y;
} Step;

/* A step that is built field by field must stay in registers: reading it back from memory in one
 * piece stalls the processor. */
#define STEP_INLINE static inline __attribute__((always_inline))

enum { FRONTIER_BUCKETS = 1 << 16 };

typedef struct {
    int board_width;
    Step *steps;
    int count, capacity;
    uint16_t *best; /* by state; 0 if it was not reached */
    int32_t *buckets;
    int lowest, highest, buckets_ready;
} Frontier;

void frontier_init(Frontier *frontier, const Board *board);
void frontier_destroy(Frontier *frontier);
void frontier_reset(Frontier *frontier);
void frontier_grow(Frontier *frontier, int estimate);

static inline uint16_t *frontier_best(const Frontier *frontier, const Step *step)
{
    size_t cell = (size_t)step->y * frontier->board_width + step->x;
    return &frontier->best[cell * 8 + step->heading * 2 + step->labelled];
}

static inline bool frontier_improves(const Frontier *frontier, const Step *step)
{
    unsigned best = *frontier_best(frontier, step);
    return !best || (unsigned)step->cost < best;
}

/* The step's cost is above 0 and at most `estimate`. Steps that are too dear are dropped. */
STEP_INLINE void frontier_push(Frontier *frontier, const Step *step, int estimate)
{
    if (estimate >= FRONTIER_BUCKETS)
        return;
    if (frontier->count == frontier->capacity || estimate >= frontier->buckets_ready)
        frontier_grow(frontier, estimate);
    int index = frontier->count++;
    Step *stored = &frontier->steps[index];
    *stored = *step;
    if (step->kind != STEP_ARRIVE)
        *frontier_best(frontier, step) = step->cost;
    if (step->kind != STEP_STRAIGHT && step->kind != STEP_ARRIVE)
        stored->run_start = index;
    stored->next = frontier->buckets[estimate];
    frontier->buckets[estimate] = index;
    frontier->lowest = MIN(frontier->lowest, estimate);
    frontier->highest = MAX(frontier->highest, estimate);
}

/* The index of the most promising step, or -1. */
static inline int frontier_pop(Frontier *frontier)
{
    while (frontier->lowest <= frontier->highest) {
        int index = frontier->buckets[frontier->lowest];
        if (index < 0) {
            frontier->lowest++;
            continue;
        }
        const Step *step = &frontier->steps[index];
        frontier->buckets[frontier->lowest] = step->next;
        if (step->kind == STEP_ARRIVE || step->cost == *frontier_best(frontier, step))
            return index;
    }
    return -1;
}
