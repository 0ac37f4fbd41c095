/* Strongly connected components by Kosaraju's two passes, without recursion. */
#include "core/lint/private.h"

static const uint32_t NONE = UINT32_MAX;

/* The usable edges at each location, as linked lists. */
typedef struct {
    const Process *process;
    bool backwards;
    uint32_t *first, *next;
} Adjacency;

static Adjacency adjacency_new(const Process *process, const bool *usable, bool backwards)
{
    Adjacency lists = {process, backwards, g_new(uint32_t, process->location_count),
                       g_new(uint32_t, process->edge_count)};
    for (uint32_t i = 0; i < process->location_count; i++)
        lists.first[i] = NONE;
    for (uint32_t i = 0; i < process->edge_count; i++) {
        if (usable && !usable[i])
            continue;
        uint32_t from = backwards ? process->edges[i].target : process->edges[i].source;
        lists.next[i] = lists.first[from];
        lists.first[from] = i;
    }
    return lists;
}

/* Marks with `start` what it reaches and has no mark yet, using up the lists as it goes. Each
 * location is added to `finished` after all that it reaches. */
static void flood(Adjacency *lists, uint32_t start, uint32_t *marks, GArray *finished)
{
    if (marks[start] != NONE)
        return;
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    marks[start] = start;
    g_array_append_val(stack, start);
    while (stack->len > 0) {
        uint32_t at = g_array_index(stack, uint32_t, stack->len - 1), edge = lists->first[at];
        if (edge == NONE) {
            g_array_set_size(stack, stack->len - 1);
            g_array_append_val(finished, at);
            continue;
        }
        lists->first[at] = lists->next[edge];
        const Edge *taken = &lists->process->edges[edge];
        uint32_t to = lists->backwards ? taken->source : taken->target;
        if (marks[to] == NONE) {
            marks[to] = start;
            g_array_append_val(stack, to);
        }
    }
}

/* Floods from each location of `order`, last first, and returns the order of finishing. */
static GArray *flood_all(Adjacency lists, const GArray *order, uint32_t *marks)
{
    GArray *finished = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t count = lists.process->location_count;
    for (uint32_t i = 0; i < count; i++)
        marks[i] = NONE;
    for (uint32_t i = count; i-- > 0;)
        flood(&lists, order ? g_array_index(order, uint32_t, i) : i, marks, finished);
    g_free(lists.first);
    g_free(lists.next);
    return finished;
}

bool *edges_on_cycles(const Process *process, const bool *usable, uint32_t *groups)
{
    GArray *marks = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), process->location_count);
    if (!groups)
        groups = (uint32_t *)marks->data;
    g_autoptr(GArray) order = flood_all(adjacency_new(process, usable, false), NULL, groups);
    g_array_unref(flood_all(adjacency_new(process, usable, true), order, groups));
    bool *cyclic = g_new(bool, process->edge_count);
    for (uint32_t i = 0; i < process->edge_count; i++)
        cyclic[i] = (!usable || usable[i]) &&
                    groups[process->edges[i].source] == groups[process->edges[i].target];
    g_array_unref(marks);
    return cyclic;
}
