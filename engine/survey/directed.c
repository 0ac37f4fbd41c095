/* A best-first search for one action, and a partner for it. A state is the better the fewer edges
 * lie between each of the two and its source, and the nearer their variables are to what their
 * guards ask for. */
#include "engine/explain/inquiry.h"
#include "engine/survey/surveyor.h"

enum { FEWEST_STATES = 256, DOUBLINGS = 8, FAR = 1 << 16, MOST_AIMS = 2 };

typedef struct {
    const Action *action;
    uint32_t *distances; /* by location of its process */
} Aim;

typedef struct {
    Surveyor *surveyor;
    Aim aims[MOST_AIMS];
    uint32_t aim_count;
    int64_t order, direction; /* among equals, the oldest or the newest state goes first */
} Direction;

typedef bool Filter(const Surveyor *surveyor, const Action *action, const void *data);

static const Action *pick_action(const Surveyor *surveyor, Filter *fits, const void *data)
{
    const Program *program = surveyor->program;
    const Action *picked = NULL;
    int32_t seen = 0;
    for (const Action *action = program->actions; action < program->actions + program->action_count;
         action++)
        if (action->possible && fits(surveyor, action, data) &&
            !g_rand_int_range(surveyor->random, 0, ++seen))
            picked = action;
    return picked;
}

static bool is_next_step(const Surveyor *surveyor, const Action *action, const void *component)
{
    const Tally *tally = surveyor->tally;
    const Part *places = tally->places[action->process];
    bool towards_wanted = surveyor->wants_trace && !places[action->target].reach;
    return (!component || tally->network->processes[action->process].component ==
                              *(const ElementId *)component) &&
           places[action->source].reach == REACH_YES && !tally_edge(tally, action)->reach &&
           (towards_wanted || tally_wants_action(tally, action));
}

static bool is_partner(G_GNUC_UNUSED const Surveyor *surveyor, const Action *action,
                       const void *data)
{
    return actions_match(action, data);
}

static uint32_t *distances_to(const Program *program, const Action *goal)
{
    const Process *process = &program->network->processes[goal->process];
    uint32_t *distances = g_new(uint32_t, process->location_count);
    for (uint32_t l = 0; l < process->location_count; l++)
        distances[l] = l == goal->source ? 0 : FAR;
    for (bool shortened = true; shortened;) {
        shortened = false;
        for (const Edge *edge = process->edges + process->edge_count; edge-- > process->edges;) {
            shortened |= distances[edge->target] + 1 < distances[edge->source];
            distances[edge->source] = MIN(distances[edge->source], distances[edge->target] + 1);
        }
    }
    return distances;
}

static void add_aim(Direction *direction, const Action *action)
{
    if (action)
        direction->aims[direction->aim_count++] =
            (Aim){action, distances_to(direction->surveyor->program, action)};
}

static int64_t gap(const Test *test, int32_t value)
{
    if (test_passes(test, value))
        return 0;
    return MIN(MIN(test->low - (uint32_t)value, (uint32_t)value - test->low - test->width), FAR);
}

static int64_t estimate(void *data, const int32_t *memory)
{
    Direction *direction = data;
    int64_t sum = 0;
    for (const Aim *aim = direction->aims; aim < direction->aims + direction->aim_count; aim++) {
        const Condition *guard = &aim->action->guard;
        sum += aim->distances[memory[aim->action->process]];
        for (uint32_t i = 0; i < guard->test_count; i++)
            sum += 4 * gap(&guard->tests[i], memory[guard->tests[i].cell]);
    }
    return (MIN(sum, INT32_MAX / 2) << 32) + (direction->order += direction->direction);
}

static bool note_fired(void *data, const Action *action, Explorer *explorer)
{
    Direction *direction = data;
    return credit_explored(direction->surveyor, action, explorer) ||
           action == direction->aims[0].action;
}

void search_directed(Surveyor *surveyor, uint32_t turn)
{
    const Action *goal = turn % 3 == 2 ? NULL
                                       : pick_action(surveyor, is_next_step,
                                                     &surveyor->tally->request->first_component);
    goal = goal ? goal : pick_action(surveyor, is_next_step, NULL);
    if (!goal)
        return;
    Direction direction = {surveyor, .direction = g_rand_boolean(surveyor->random) ? 1 : -1};
    add_aim(&direction, goal);
    if (edge_needs_partner(goal->edge))
        add_aim(&direction, pick_action(surveyor, is_partner, goal));
    Run side;
    run_init_beside(&side, &surveyor->run);
    side.width = surveyor->run.width;
    uint32_t doublings = MIN((uint32_t)g_bit_nth_lsf(turn + 1, -1), DOUBLINGS);
    g_auto(SearchResult) result =
        explore(&side, &(Exploration){surveyor->plan, .fired = note_fired, .data = &direction,
                                      .most_states = (uint64_t)FEWEST_STATES << doublings,
                                      .estimate = estimate});
    if (result.end == SEARCH_FAULT && result.fault.kind == FAULT_ERROR)
        credit_fault(surveyor, result.path);
    for (uint32_t i = 0; i < direction.aim_count; i++)
        g_free(direction.aims[i].distances);
}
