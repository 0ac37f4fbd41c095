#include "engine/trace/influence.h"

#include "engine/compile/effects.h"
#include "engine/trace/path.h"

struct Influence {
    const Simulator *simulator;
    Walker *walker;
    Path *path;
    GArray *writes;               /* of Address, step by step */
    GArray *write_ends;           /* of unsigned, by position */
    GHashTable *reads;            /* from an Action to the Address of each cell that it may read */
    GArray *gathered;             /* where the walker's reads go */
    bool *needed, *always_needed; /* by cell */
};

static void note_read(void *data, Address cell)
{
    g_array_append_val(((Influence *)data)->gathered, cell);
}

static void note_clock(Influence *influence, Clock clock)
{
    if (clock)
        note_read(influence, influence->simulator->program->clock_cells[clock]);
}

static void note_test(void *data, const ClockTest *test)
{
    note_clock(data, test->left);
    note_clock(data, test->right);
}

static void note_reset(void *data, const ClockWrite *write)
{
    note_clock(data, write->from);
}

static GArray *cells_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Address));
}

Influence *influence_new(const Simulator *simulator)
{
    const Program *program = simulator->program;
    Influence *influence = g_new(Influence, 1);
    EffectVisitor visitor = {
        .read = note_read, .test = note_test, .reset = note_reset, .data = influence};
    *influence = (Influence){simulator,
                             walker_new(program, &visitor),
                             path_new(ENDING_OPEN),
                             cells_new(),
                             g_array_set_size(g_array_new(FALSE, TRUE, sizeof(unsigned)), 1),
                             g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                             .needed = g_new0(bool, program->cell_count),
                             g_new0(bool, program->cell_count)};
    return influence;
}

void influence_free(Influence *influence)
{
    if (!influence)
        return;
    walker_free(influence->walker);
    path_free(influence->path);
    g_array_unref(influence->writes);
    g_array_unref(influence->write_ends);
    g_hash_table_unref(influence->reads);
    g_free(influence->needed);
    g_free(influence->always_needed);
    g_free(influence);
}

static bool is_loop_of(Transition transition, Address cell)
{
    for (uint32_t i = 0; i < transition.count; i++)
        if ((Address)transition.actions[i]->process == cell)
            return transition.actions[i]->source == transition.actions[i]->target;
    return false;
}

void influence_note_step(Influence *influence, Transition transition)
{
    const GArray *written = influence->simulator->written;
    path_add(influence->path, transition);
    for (unsigned i = 0; i < written->len; i++)
        if (!is_loop_of(transition, g_array_index(written, Address, i)))
            g_array_append_val(influence->writes, g_array_index(written, Address, i));
    g_array_append_val(influence->write_ends, influence->writes->len);
}

static void mark(bool *marks, const GArray *cells)
{
    for (unsigned i = 0; i < cells->len; i++)
        marks[g_array_index(cells, Address, i)] = true;
}

static bool mentions_deadlock(const Formula *formula)
{
    bool found = formula->kind == FORMULA_DEADLOCK || formula->kind == FORMULA_NO_DEADLOCK;
    for (uint32_t i = 0; !found && i < formula->part_count; i++)
        found = mentions_deadlock(formula->parts[i]);
    return found;
}

void influence_seek_formula(Influence *influence, const Formula *formula, bool throughout)
{
    g_autoptr(GArray) cells = influence->gathered = cells_new();
    walker_forget_calls(influence->walker);
    walk_formula(influence->walker, formula);
    bool everything = mentions_deadlock(formula);
    for (uint32_t cell = 0; everything && cell < influence->simulator->program->cell_count; cell++)
        note_read(influence, (Address)cell);
    mark(throughout ? influence->always_needed : influence->needed, cells);
}

static const GArray *reads_of(Influence *influence, const Action *action)
{
    const Program *program = influence->simulator->program;
    influence->gathered = g_hash_table_lookup(influence->reads, action);
    if (influence->gathered)
        return influence->gathered;
    influence->gathered = cells_new();
    g_hash_table_insert(influence->reads, (void *)action, influence->gathered);
    note_read(influence, (Address)action->process);
    walker_forget_calls(influence->walker);
    walk_condition(influence->walker, &action->guard);
    walk_condition(influence->walker, &program->places[action->process][action->source].invariant);
    walk_condition(influence->walker, &program->places[action->process][action->target].invariant);
    Code codes[] = {action->channel_code, action->update, program->before_update,
                    program->after_update};
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        walk_code(influence->walker, codes[i], NULL);
    return influence->gathered;
}

void influence_seek_transition(Influence *influence, Transition transition)
{
    for (uint32_t i = 0; i < transition.count; i++)
        mark(influence->needed, reads_of(influence, transition.actions[i]));
}

bool *influence_solve(Influence *influence)
{
    const unsigned *ends = (const unsigned *)influence->write_ends->data;
    bool *matters = g_new0(bool, path_length(influence->path) + 1);
    for (unsigned position = path_length(influence->path); position > 0; position--) {
        for (unsigned i = ends[position - 1]; i < ends[position]; i++) {
            Address cell = g_array_index(influence->writes, Address, i);
            matters[position] |= influence->needed[cell] || influence->always_needed[cell];
            influence->needed[cell] = false;
        }
        if (matters[position])
            influence_seek_transition(influence, path_at(influence->path, position - 1));
    }
    return matters;
}
