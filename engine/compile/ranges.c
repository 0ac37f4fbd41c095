/* The values that each variable can have, and the locations and actions that these leave possible:
 * the least solution for all code, in any order and ignoring the clocks. */
#include "engine/compile/compiler.h"
#include "engine/compile/effects.h"
#include "engine/compile/range.h"

/* A range that keeps growing jumps to the next constant of the model, and later to its type's end.
 */
enum { ROUNDS_BEFORE_CONSTANTS = 3, ROUNDS_BEFORE_TYPE = 10 };

typedef struct {
    Program *program;
    Range *ranges;
    Walker *walker;
    GArray *constants; /* of int32_t, ascending */
    uint32_t *grown_in, *growths;
    bool *sent, *received; /* by channel */
    uint32_t round;
    bool changed;
} Analysis;

static int compare_numbers(const void *a, const void *b)
{
    int32_t x = *(const int32_t *)a, y = *(const int32_t *)b;
    return (x > y) - (x < y);
}

static void collect_constants(Analysis *analysis)
{
    const Program *program = analysis->program;
    for (uint32_t i = 0; i < program->cell_count; i++)
        if (program->cells[i].kind == CELL_CONSTANT && !program->cells[i].variable)
            g_array_append_val(analysis->constants, program->initial[i]);
    g_array_sort(analysis->constants, compare_numbers);
}

static Range widen(const Analysis *analysis, Address address, Range old, Range grown)
{
    const Cell *cell = &analysis->program->cells[address];
    int64_t low = MIN(cell->low, grown.low), high = MAX(cell->high, grown.high);
    for (uint32_t i = 0;
         analysis->growths[address] <= ROUNDS_BEFORE_TYPE && i < analysis->constants->len; i++) {
        int32_t constant = g_array_index(analysis->constants, int32_t, i);
        if (constant <= grown.low)
            low = MAX(low, constant);
        if (constant >= grown.high) {
            high = MIN(high, constant);
            break;
        }
    }
    return (Range){grown.low < old.low ? (int32_t)low : grown.low,
                   grown.high > old.high ? (int32_t)high : grown.high, 1};
}

static void note_write(void *data, Address cell, Range values, G_GNUC_UNUSED bool certain)
{
    Analysis *analysis = data;
    Range old = analysis->ranges[cell], grown = range_hull(old, values);
    if (range_is_empty(grown) || range_equal(old, grown))
        return;
    analysis->growths[cell] += analysis->grown_in[cell] != analysis->round;
    analysis->grown_in[cell] = analysis->round;
    if (analysis->growths[cell] > ROUNDS_BEFORE_CONSTANTS)
        grown = widen(analysis, cell, old, grown);
    analysis->ranges[cell] = grown;
    analysis->changed = true;
}

static void raise_flag(Analysis *analysis, bool *flag)
{
    analysis->changed |= !*flag;
    *flag = true;
}

static bool has_partner(Analysis *analysis, Action *action)
{
    if (action->sync == SYNC_NONE)
        return true;
    if (action->channel_code) {
        walk_code(analysis->walker, action->channel_code, &action->guard);
        action->channels = range_cut(walker_result(analysis->walker, 0), 0,
                                     (int64_t)analysis->program->channel_count - 1);
    }
    bool sends = action->sync == SYNC_SEND, partner = sends && action->broadcast;
    FOR_RANGE (channel, action->channels) {
        raise_flag(analysis, &(sends ? analysis->sent : analysis->received)[channel]);
        partner |= (sends ? analysis->received : analysis->sent)[channel];
    }
    return partner;
}

static void analyse_action(Analysis *analysis, Action *action)
{
    const Program *program = analysis->program;
    Place *places = (Place *)program->places[action->process];
    if (!places[action->source].possible || !tests_can_pass(analysis->ranges, &action->guard))
        return;
    walk_condition(analysis->walker, &action->guard);
    if (!has_partner(analysis, action))
        return;
    action->possible = true;
    raise_flag(analysis, &places[action->target].possible);
    walk_update(analysis->walker, action);
}

static void analyse_round(Analysis *analysis)
{
    Program *program = analysis->program;
    Walker *walker = analysis->walker;
    walker_forget_calls(walker);
    for (uint32_t i = 0; i < program->action_count; i++)
        analyse_action(analysis, (Action *)&program->actions[i]);
    for (uint32_t p = 0; p < program->network->process_count; p++)
        for (uint32_t l = 0; l < program->network->processes[p].location_count; l++)
            if (program->places[p][l].possible)
                walk_condition(walker, &program->places[p][l].invariant);
    walk_code(walker, program->before_update, NULL);
    walk_code(walker, program->after_update, NULL);
    const Formula *formulas[] = {program->predicate.holds, program->predicate.fails,
                                 program->conclusion.holds, program->conclusion.fails};
    for (size_t i = 0; i < G_N_ELEMENTS(formulas); i++)
        walk_formula(walker, formulas[i]);
    for (uint32_t i = 0; i < program->term_count; i++) {
        walk_code(walker, program->terms[i].code, NULL);
        ((Term *)program->terms)[i].clocks =
            range_cut(walker_result(walker, 1), 1, program->clock_count - 1);
    }
}

void analyse_ranges(Program *program, Range *ranges)
{
    program->ranges = ranges;
    for (uint32_t i = 0; i < program->cell_count; i++)
        ranges[i] =
            program->cells[i].kind == CELL_LOCAL ? RANGE_EMPTY : range_of(program->initial[i]);
    for (uint32_t p = 0; p < program->network->process_count; p++) {
        ranges[p] = (Range){0, program->cells[p].high, 1};
        ((Place *)program->places[p])[program->initial[p]].possible = true;
    }
    g_autoptr(GArray) constants = g_array_new(FALSE, FALSE, sizeof(int32_t));
    g_autofree uint32_t *counters = g_new0(uint32_t, 2 * (size_t)program->cell_count);
    g_autofree bool *flags = g_new0(bool, 2 * (size_t)program->channel_count + 1);
    Analysis analysis = {.program = program,
                         .ranges = ranges,
                         .constants = constants,
                         .grown_in = counters,
                         .growths = counters + program->cell_count,
                         .sent = flags,
                         .received = flags + program->channel_count};
    g_autoptr(Walker) walker =
        walker_new(program, &(EffectVisitor){.write = note_write, .data = &analysis});
    analysis.walker = walker;
    collect_constants(&analysis);
    do {
        analysis.changed = false;
        analysis.round++;
        analyse_round(&analysis);
    } while (analysis.changed);
}
