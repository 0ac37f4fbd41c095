#include "core/diagram/frontier.h"

void frontier_init(Frontier *frontier, const Board *board)
{
    *frontier = (Frontier){
        .board_width = board->width,
        .best = g_new0(uint16_t, (gsize)board->width * board->height * 8),
        .buckets = g_new(int32_t, FRONTIER_BUCKETS),
        .lowest = FRONTIER_BUCKETS,
    };
}

void frontier_destroy(Frontier *frontier)
{
    g_free(frontier->steps);
    g_free(frontier->best);
    g_free(frontier->buckets);
}

void frontier_reset(Frontier *frontier)
{
    for (int i = 0; i < frontier->count; i++)
        *frontier_best(frontier, &frontier->steps[i]) = 0;
    for (int i = frontier->lowest; i <= frontier->highest; i++)
        frontier->buckets[i] = -1;
    frontier->count = frontier->highest = 0;
    frontier->lowest = FRONTIER_BUCKETS;
}

void frontier_grow(Frontier *frontier, int estimate)
{
    if (frontier->count == frontier->capacity) {
        frontier->capacity = MAX(1024, 2 * frontier->capacity);
        frontier->steps = g_renew(Step, frontier->steps, frontier->capacity);
    }
    while (frontier->buckets_ready <= estimate)
        frontier->buckets[frontier->buckets_ready++] = -1;
}
