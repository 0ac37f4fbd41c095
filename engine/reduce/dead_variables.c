#include "engine/reduce/dead_variables.h"

#include <string.h>

#include "engine/compile/effects.h"

/* Sets of variables are masks over the packed state. Past this many words for one process's sets,
 * all that it reads simply counts as live. */
enum { MOST_SET_WORDS = 1 << 22 };

typedef struct {
    Plan *plan;
    Walker *walker;
    uint32_t words;
    Word *read, *overwritten; /* by the code now being walked */
} Analysis;

static Word bits_of(const Packing *packing)
{
    return (Word)packing->mask << packing->shift;
}

static void note_read(void *data, Address cell)
{
    Analysis *analysis = data;
    const Packing *packing = &analysis->plan->packings[cell];
    Word gone = analysis->overwritten ? analysis->overwritten[packing->word] : 0;
    analysis->read[packing->word] |= bits_of(packing) & ~gone;
}

static void note_write(void *data, Address cell, G_GNUC_UNUSED Range values, bool certain)
{
    Analysis *analysis = data;
    const Packing *packing = &analysis->plan->packings[cell];
    if (certain && analysis->overwritten)
        analysis->overwritten[packing->word] |= bits_of(packing);
}

static void aim(Analysis *analysis, Word *read, Word *overwritten)
{
    analysis->read = read;
    analysis->overwritten = overwritten;
    walker_forget_calls(analysis->walker);
}

static void walk_action(Analysis *analysis, const Action *action)
{
    walk_condition(analysis->walker, &action->guard);
    walk_code(analysis->walker, action->channel_code, NULL);
    if (action->possible)
        walk_code(analysis->walker, action->update, NULL);
}

static bool propagate(Word *earlier, const Word *later, const Word *overwritten, uint32_t words)
{
    Word added = 0;
    for (uint32_t w = 0; w < words; w++) {
        added |= later[w] & ~overwritten[w] & ~earlier[w];
        earlier[w] |= later[w] & ~overwritten[w];
    }
    return added;
}

/* A set for each location, or NULL if there would be too many. */
static Word *live_sets(Analysis *analysis, uint32_t p, const Action *actions, uint32_t count)
{
    const Program *program = analysis->plan->program;
    size_t words = analysis->words, locations = program->network->processes[p].location_count;
    bool fits = (locations + count) * words <= MOST_SET_WORDS;
    Word *live = fits ? g_new0(Word, locations * words) : NULL;
    g_autofree Word *overwritten = fits ? g_new0(Word, count * words + 1) : NULL;
    for (uint32_t l = 0; l < locations; l++) {
        aim(analysis, fits ? live + l * words : analysis->plan->always_live, NULL);
        walk_condition(analysis->walker, &program->places[p][l].invariant);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (fits)
            aim(analysis, live + actions[i].source * words, overwritten + i * words);
        walk_action(analysis, &actions[i]);
    }
    for (bool added = fits; added;) {
        added = false;
        for (uint32_t k = 0; k < 2 * count; k++) {
            uint32_t i = k < count ? count - 1 - k : k - count;
            if (actions[i].possible)
                added |=
                    propagate(live + actions[i].source * words, live + actions[i].target * words,
                              overwritten + i * words, analysis->words);
        }
    }
    return live;
}

/* What one process needs in all its locations is always live, and costs nothing to look up. */
static void note_constant_needs(const Analysis *analysis, uint32_t p, const Word *live)
{
    const Program *program = analysis->plan->program;
    for (uint32_t w = 0; w < analysis->words; w++) {
        Word everywhere = ~(Word)0;
        for (size_t l = 0; l < program->network->processes[p].location_count; l++)
            if (program->places[p][l].possible)
                everywhere &= live[l * analysis->words + w];
        analysis->plan->always_live[w] |= everywhere;
    }
}

static void keep_set(const Analysis *analysis, Spot *spot, const Word *live)
{
    const Word *always = analysis->plan->always_live;
    for (uint32_t w = 0; w < analysis->words; w++)
        spot->live_count += (live[w] & ~always[w]) != 0;
    if (!spot->live_count)
        return;
    WordMask *masks = plan_allocate(analysis->plan, spot->live_count, sizeof *masks);
    spot->live = masks;
    for (uint32_t w = 0; w < analysis->words; w++)
        if (live[w] & ~always[w])
            *masks++ = (WordMask){w, live[w]};
}

static void note_global_needs(Analysis *analysis)
{
    const Program *program = analysis->plan->program;
    aim(analysis, analysis->plan->always_live, NULL);
    for (Address cell = 0; cell <= program->monitor_cell; cell++)
        note_read(analysis, cell);
    walk_code(analysis->walker, program->before_update, NULL);
    walk_code(analysis->walker, program->after_update, NULL);
    walk_formula(analysis->walker, program->predicate.holds);
    walk_formula(analysis->walker, program->conclusion.holds);
    for (uint32_t i = 0; i < program->term_count; i++)
        walk_code(analysis->walker, program->terms[i].code, NULL);
}

static bool forgets_nothing(const Plan *plan)
{
    for (uint32_t i = 0; i < plan->word_starts[plan->state_words]; i++) {
        const Packing *packing = &plan->packings[plan->packed_cells[i]];
        if (bits_of(packing) & ~plan->always_live[packing->word])
            return false;
    }
    return true;
}

void plan_dead_variables(Plan *plan)
{
    const Program *program = plan->program;
    Analysis analysis = {.plan = plan, .words = plan->state_words};
    g_autoptr(Walker) walker = walker_new(
        program, &(EffectVisitor){.read = note_read, .write = note_write, .data = &analysis});
    analysis.walker = walker;
    plan->always_live = plan_allocate(plan, analysis.words, sizeof(Word));
    note_global_needs(&analysis);
    for (uint32_t p = 0, first = 0, end = 0; p < plan->process_count; p++, first = end) {
        while (end < program->action_count && program->actions[end].process == p)
            end++;
        g_autofree Word *live = live_sets(&analysis, p, program->actions + first, end - first);
        if (!live)
            continue;
        note_constant_needs(&analysis, p, live);
        for (size_t l = 0; l < program->network->processes[p].location_count; l++)
            keep_set(&analysis, &plan->spots[p][l], live + l * analysis.words);
    }
    if (forgets_nothing(plan))
        plan->always_live = NULL;
}
