/* The compiler turns a guard into one piece of code. To test its clauses one by one, each becomes
 * the guard of a ghost: an extra loop at the same source that receives a broadcast which nobody
 * sends. Ghosts never move, but they keep their clocks and variables exact just where they stand.
 */
#include "engine/explain/inquiry.h"

#include "engine/compile/effects.h"
#include "engine/compile/range.h"

static const Type SILENCE_TYPE = {.kind = TYPE_CHANNEL, .cells = 1, .broadcast = true};
static const Variable SILENCE = {"", &SILENCE_TYPE, .process = NO_PROCESS, .helper = true};
static const Expr SILENT_CHANNEL = {EXPR_VARIABLE, .type = &SILENCE_TYPE, .variable = &SILENCE};

static void split_conjunction(const Expr *expr, GPtrArray *clauses)
{
    if (expr && expr->kind == EXPR_BINARY && expr->op == OP_AND) {
        split_conjunction(expr->operands[0], clauses);
        split_conjunction(expr->operands[1], clauses);
    } else if (expr) {
        g_ptr_array_add(clauses, (void *)expr);
    }
}

static bool may_synchronise(const Program *program, const Action *a, const Action *b)
{
    return actions_match(a, b) && action_may_start(program, a) && action_may_start(program, b);
}

static void suspect_init(Suspect *suspect, const Network *network, EdgeNumber number, Arena *arena)
{
    const Edge *edge = &network->processes[number.process].edges[number.edge];
    g_autoptr(GPtrArray) clauses = g_ptr_array_new();
    split_conjunction(edge->guard, clauses);
    *suspect = (Suspect){
        number,
        edge,
        .choice_count = 1,
        .partners = arena_adopt(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref),
        .clauses = ARENA_NEW(arena, Clause, clauses->len),
        .clause_count = clauses->len,
        .culprits = arena_adopt(arena, g_array_new(FALSE, FALSE, sizeof(Culprit)),
                                (GDestroyNotify)g_array_unref)};
    for (uint32_t i = 0; i < edge->select_count; i++)
        suspect->choice_count *= type_width(edge->selects[i]->type);
    suspect->actions = ARENA_NEW(arena, const Action *, suspect->choice_count);
    for (uint32_t i = 0; i < clauses->len; i++)
        suspect->clauses[i] =
            (Clause){clauses->pdata[i], ARENA_NEW(arena, const Action *, suspect->choice_count)};
}

/* For an upper bound on a clock, the same with the horizon as its bound; else NULL. */
static const Expr *moved_to_horizon(const Expr *clause, int32_t horizon, Arena *arena)
{
    if (clause->kind != EXPR_BINARY || clause->op < OP_LESS || clause->op > OP_EQUAL ||
        clause->operands[0]->type->kind != TYPE_CLOCK || clause->operands[0]->kind == EXPR_BINARY ||
        clause->operands[1]->type->kind != TYPE_INT)
        return NULL;
    Expr number = {EXPR_NUMBER, .type = clause->operands[1]->type, .value = horizon};
    const Expr *operands[] = {clause->operands[0], arena_copy(arena, &number, sizeof number)};
    Expr *moved = arena_copy(arena, clause, sizeof *clause);
    moved->operands = arena_copy(arena, operands, sizeof operands);
    return moved;
}

/* `tables` has, for each of the edges, where to note its actions, or NULL. */
static void add_ghost(GArray *edges, GPtrArray *tables, const Edge *original, const Expr *guard,
                      const Action **table)
{
    Edge ghost = {original->name,
                  .source = original->source,
                  .target = original->source,
                  .selects = original->selects,
                  .select_count = original->select_count,
                  .guard = guard,
                  .sync = SYNC_RECEIVE,
                  .channel = &SILENT_CHANNEL};
    g_array_append_val(edges, ghost);
    g_ptr_array_add(tables, table);
}

static GPtrArray *haunt_process(const Inquiry *inquiry, Process *process, uint32_t p,
                                int32_t horizon)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    g_array_append_vals(edges, process->edges, process->edge_count);
    GPtrArray *tables = g_ptr_array_new();
    g_ptr_array_set_size(tables, (int)process->edge_count);
    for (uint32_t s = 0; s < inquiry->suspect_count; s++) {
        const Suspect *suspect = &inquiry->suspects[s];
        if (suspect->number.process != p)
            continue;
        tables->pdata[suspect->number.edge] = suspect->actions;
        for (uint32_t i = 0; i < suspect->clause_count; i++) {
            const Clause *clause = &suspect->clauses[i];
            const Expr *moved = moved_to_horizon(clause->expr, horizon, inquiry->arena);
            add_ghost(edges, tables, suspect->edge, clause->expr, clause->tests);
            if (moved)
                add_ghost(edges, tables, suspect->edge, moved, NULL);
        }
    }
    process->edges = arena_copy(inquiry->arena, edges->data, edges->len * sizeof(Edge));
    process->edge_count = edges->len;
    return tables;
}

static uint32_t choice_of(const Action *action)
{
    uint32_t choice = 0;
    for (uint32_t i = 0; i < action->edge->select_count; i++) {
        const Type *type = action->edge->selects[i]->type;
        choice = choice * type_width(type) + (action->selected[i] - type->low);
    }
    return choice;
}

static void file_actions(const Program *program, const GPtrArray *tables_by_process)
{
    for (uint32_t i = 0; i < program->action_count; i++) {
        const Action *action = &program->actions[i];
        const GPtrArray *tables = tables_by_process->pdata[action->process];
        const Action **table =
            tables->pdata[action->edge - program->network->processes[action->process].edges];
        if (table)
            table[choice_of(action)] = action;
    }
}

static void find_partners(const Program *program, Suspect *suspect)
{
    for (uint32_t i = 0; suspect->edge->sync != SYNC_NONE && i < program->action_count; i++) {
        const Action *other = &program->actions[i];
        bool fits = false;
        for (uint32_t c = 0; !fits && c < suspect->choice_count; c++)
            fits = suspect->actions[c] && may_synchronise(program, suspect->actions[c], other);
        if (fits)
            g_ptr_array_add(suspect->partners, (void *)other);
    }
}

static void note_read(void *cells, Address cell)
{
    g_hash_table_add(cells, GINT_TO_POINTER(cell));
}

/* A search keeps only some of the values of a meta variable, so it cannot list them. Where there
 * are too many cells, those of arrays and records are left out. */
static void name_cells(const Inquiry *inquiry, Clause *clause, GHashTable *cells)
{
    uint32_t count = g_hash_table_size(cells);
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(cells), compare_int_keys);
    for (const GList *key = keys; key && clause->cell_count < MOST_CELLS_NAMED; key = key->next) {
        const Cell *cell = &inquiry->program->cells[GPOINTER_TO_INT(key->data)];
        if (cell->kind != CELL_STATE || !cell->variable || cell->variable->helper ||
            (count > MOST_CELLS_NAMED && cell->variable->type->cells > 1))
            continue;
        Facts *both[] = {&clause->alone, &clause->in_turn};
        for (size_t i = 0; i < G_N_ELEMENTS(both); i++)
            both[i]->values[clause->cell_count] = arena_adopt(
                inquiry->arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
        clause->cells[clause->cell_count++] = GPOINTER_TO_INT(key->data);
    }
    clause->reads_more = clause->cell_count < count;
}

static void prepare_suspects(const Inquiry *inquiry)
{
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    g_autoptr(Walker) walker =
        walker_new(inquiry->program, &(EffectVisitor){.read = note_read, .data = cells});
    for (uint32_t s = 0; s < inquiry->suspect_count; s++) {
        Suspect *suspect = &inquiry->suspects[s];
        find_partners(inquiry->program, suspect);
        for (uint32_t i = 0; i < suspect->clause_count; i++) {
            Clause *clause = &suspect->clauses[i];
            g_hash_table_remove_all(cells);
            walker_forget_calls(walker);
            for (uint32_t c = 0; c < suspect->choice_count; c++)
                if (clause->tests[c])
                    walk_condition(walker, &clause->tests[c]->guard);
            name_cells(inquiry, clause, cells);
        }
    }
}

Inquiry *inquiry_new(const Network *network, const GArray *edges, int32_t horizon)
{
    Arena *arena = arena_new();
    Inquiry *inquiry = ARENA_NEW(arena, Inquiry, 1);
    *inquiry = (Inquiry){.suspects = ARENA_NEW(arena, Suspect, edges->len),
                         .suspect_count = edges->len,
                         .arena = arena};
    for (uint32_t i = 0; i < edges->len; i++)
        suspect_init(&inquiry->suspects[i], network, g_array_index(edges, EdgeNumber, i), arena);
    Network *haunted = arena_copy(arena, network, sizeof *network);
    Process *processes =
        arena_copy(arena, network->processes, network->process_count * sizeof(Process));
    haunted->processes = processes;
    inquiry->network = haunted;
    inquiry->tables =
        arena_adopt(arena, g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                    (GDestroyNotify)g_ptr_array_unref);
    for (uint32_t p = 0; p < network->process_count; p++)
        g_ptr_array_add(inquiry->tables, haunt_process(inquiry, &processes[p], p, horizon));
    return inquiry;
}

void inquiry_open(Inquiry *inquiry, const Program *program)
{
    inquiry->program = program;
    file_actions(program, inquiry->tables);
    prepare_suspects(inquiry);
}

void inquiry_free(Inquiry *inquiry)
{
    if (inquiry)
        arena_free(inquiry->arena);
}
