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
    unsigned timeless_from;       /* all later steps matter */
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
                             g_new0(bool, program->cell_count),
                             G_MAXUINT};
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

void influence_seek_everything(Influence *influence)
{
    for (uint32_t cell = 0; cell < influence->simulator->program->cell_count; cell++)
        influence->needed[cell] = true;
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

typedef struct {
    const bool *watched;
    uint32_t count;
    bool touched;
} Touch;

static void note_touch(void *data, Address cell, G_GNUC_UNUSED Range values,
                       G_GNUC_UNUSED bool certain)
{
    Touch *touch = data;
    touch->touched |= (uint32_t)cell < touch->count && touch->watched[cell];
}

/* By process: whether it has an edge that can change what the property reads. */
static bool *find_concerned(const Influence *influence)
{
    const Program *program = influence->simulator->program;
    bool *concerned = g_new0(bool, program->network->process_count);
    Touch touch = {influence->always_needed, program->cell_count};
    g_autoptr(Walker) walker =
        walker_new(program, &(EffectVisitor){.write = note_touch, .data = &touch});
    for (const Action *action = program->actions; action < program->actions + program->action_count;
         action++) {
        touch.touched = influence->always_needed[action->process];
        walker_forget_calls(walker);
        if (!touch.touched && !concerned[action->process])
            walk_code(walker, action->update, NULL);
        concerned[action->process] |= touch.touched;
    }
    return concerned;
}

static bool may_meet(const Action *a, const Action *b)
{
    return a->sync != SYNC_NONE && b->sync != SYNC_NONE && a->sync != b->sync &&
           a->process != b->process && a->channels.low <= b->channels.high &&
           b->channels.low <= a->channels.high;
}

void influence_seek_obstacles(Influence *influence)
{
    const Program *program = influence->simulator->program;
    const Action *end = program->actions + program->action_count;
    g_autofree bool *concerned = find_concerned(influence);
    for (const Action *action = program->actions; action < end; action++) {
        if (!concerned[action->process] ||
            action->source !=
                (uint32_t)influence->simulator->expander->machine.memory[action->process])
            continue;
        mark(influence->needed, reads_of(influence, action));
        for (const Action *other = program->actions; action->sync != SYNC_NONE && other < end;
             other++)
            if (may_meet(action, other))
                mark(influence->needed, reads_of(influence, other));
    }
}

void influence_seek_time_stoppers(Influence *influence, unsigned cycle_start)
{
    const Simulator *simulator = influence->simulator;
    influence->timeless_from = cycle_start;
    g_autoptr(GArray) cells = influence->gathered = cells_new();
    for (uint32_t p = 0; p < simulator->program->network->process_count; p++) {
        const Place *place = &simulator->program->places[p][simulator->expander->machine.memory[p]];
        unsigned before = cells->len;
        walker_forget_calls(influence->walker);
        walk_condition(influence->walker, &place->invariant);
        if (cells->len > before || place->urgency != URGENCY_NONE || place->sends_urgently)
            note_read(influence, (Address)p);
    }
    mark(influence->needed, cells);
}

bool *influence_solve(Influence *influence)
{
    const unsigned *ends = (const unsigned *)influence->write_ends->data;
    bool *matters = g_new0(bool, path_length(influence->path) + 1);
    for (unsigned position = path_length(influence->path); position > 0; position--) {
        matters[position] = position > influence->timeless_from;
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
