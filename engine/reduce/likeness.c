#include "engine/reduce/likeness.h"

#include <string.h>

/* The same place in the code of each member, or with a count of 1 a place in other code. */
typedef struct {
    const void **at;
    uint32_t count;
} Row;

static void row_clear(Row *row)
{
    g_free(row->at);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Row, row_clear)

/* Declares the row of what `selection` picks out of each `item`, which has the given type. */
#define PICK_ROW(name, from, Item, selection)                                                      \
    g_auto(Row)(name) = {g_new(const void *, (from).count), (from).count};                         \
    for (uint32_t version = 0; version < (from).count; version++) {                                \
        const Item *item = (from).at[version];                                                     \
        (name).at[version] = (selection);                                                          \
    }

#define ALONE(pointer) ((Row){(const void *[]){pointer}, 1})

static const void *last_of(Row row)
{
    return row.at[row.count - 1];
}

/* Sets apart the members whose version differs from the last one's. */
static bool agree(Likeness *likeness, Row row, bool (*alike)(const void *a, const void *b))
{
    bool all = !likeness->refuted;
    for (uint32_t m = 0; m + 1 < row.count; m++) {
        const void *a = row.at[m], *b = last_of(row);
        if (a != b && (!a || !b || !alike(a, b))) {
            likeness->apart[m] = true;
            all = false;
        }
    }
    return all && last_of(row);
}

static bool types_alike(const Type *a, const Type *b)
{
    bool alike = a->kind == b->kind && a->low == b->low && a->high == b->high &&
                 a->member_count == b->member_count && a->urgent == b->urgent &&
                 a->broadcast == b->broadcast &&
                 (a->kind != TYPE_ARRAY || types_alike(a->element, b->element));
    for (uint32_t i = 0; alike && i < a->member_count; i++)
        alike = types_alike(a->members[i].type, b->members[i].type);
    return alike;
}

static bool variables_alike(const void *x, const void *y)
{
    const Variable *a = x, *b = y;
    return a->storage == b->storage && types_alike(a->type, b->type);
}

static bool functions_alike(const void *x, const void *y)
{
    const Function *a = x, *b = y;
    return a->parameter_count == b->parameter_count && types_alike(a->result, b->result);
}

static bool exprs_alike(const void *x, const void *y)
{
    const Expr *a = x, *b = y;
    return a->kind == b->kind && a->op == b->op && a->operand_count == b->operand_count &&
           (a->kind == EXPR_NUMBER || (a->value == b->value && a->type->kind == b->type->kind));
}

static bool statements_alike(const void *x, const void *y)
{
    const Statement *a = x, *b = y;
    return a->kind == b->kind && a->child_count == b->child_count;
}

static bool edges_alike(const Edge *a, const Edge *b)
{
    return a->source == b->source && a->target == b->target && a->sync == b->sync &&
           a->select_count == b->select_count;
}

static bool processes_alike(const void *x, const void *y)
{
    const Process *a = x, *b = y;
    bool alike = a->priority == b->priority && a->location_count == b->location_count &&
                 a->edge_count == b->edge_count;
    for (uint32_t l = 0; alike && l < a->location_count; l++)
        alike = a->locations[l].urgency == b->locations[l].urgency;
    for (uint32_t e = 0; alike && e < a->edge_count; e++)
        alike = edges_alike(&a->edges[e], &b->edges[e]);
    return alike;
}

static Sort *fresh(Likeness *likeness, const Type *type)
{
    return sort_new(&likeness->sorts, type);
}

static Sort *computed(Likeness *likeness, const Type *type)
{
    Sort *sort = fresh(likeness, type);
    sort_set_rigid(sort);
    return sort;
}

static bool is_one_thing(Row row)
{
    for (uint32_t m = 0; m < row.count; m++)
        if (row.at[m] != row.at[0])
            return false;
    return true;
}

/* The entity that the row names, or NULL if this is the first sight of it. */
static Entity *recall(Likeness *likeness, Row row)
{
    Entity *entity = g_hash_table_lookup(likeness->entities, last_of(row));
    if (!entity)
        return NULL;
    if (!is_one_thing(row))
        likeness->refuted |= !entity->per_member ||
                             memcmp(entity->versions, row.at, row.count * sizeof *row.at) != 0;
    else
        for (uint32_t m = 0; entity->per_member && m < likeness->group->member_count; m++)
            likeness->apart[m] |= entity->versions[m] == row.at[0];
    return entity;
}

static Entity *record(Likeness *likeness, Row row, const Type *type)
{
    Entity *entity = g_new(Entity, 1);
    *entity = (Entity){fresh(likeness, type), !is_one_thing(row),
                       g_memdup2(row.at, row.count * sizeof *row.at)};
    g_ptr_array_add(likeness->all_entities, entity);
    for (uint32_t m = 0; m < (entity->per_member ? row.count : 1); m++)
        likeness->refuted |= !g_hash_table_insert(likeness->entities, (void *)row.at[m], entity);
    return entity;
}

static bool all_differ(const int32_t *numbers, uint32_t count)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (uint32_t m = 0; m < count; m++)
        if (!g_hash_table_add(seen, GINT_TO_POINTER(numbers[m])))
            return false;
    return true;
}

static Sort *read_variable(Likeness *likeness, Row variables)
{
    const Variable *last = last_of(variables);
    g_assert(last);
    if (!agree(likeness, variables, variables_alike))
        return fresh(likeness, last->type);
    Entity *entity = recall(likeness, variables);
    if (entity)
        return entity->sort;
    entity = record(likeness, variables, last->type);
    /* A parameter that is not constant names its process by its initial value. */
    g_autofree int32_t *initial = g_new(int32_t, variables.count);
    bool may_name = entity->per_member && last->initial && last->type->cells == 1 &&
                    !entity->sort->part_count && last->type->kind != TYPE_CLOCK;
    for (uint32_t m = 0; may_name && m < variables.count; m++)
        initial[m] = ((const Variable *)variables.at[m])->initial[0];
    if (may_name && all_differ(initial, variables.count))
        sort_merge(&likeness->sorts, entity->sort, sort_of_names(&likeness->sorts, initial));
    return entity->sort;
}

static Sort *read_number(Likeness *likeness, Row numbers)
{
    g_autofree int32_t *values = g_new(int32_t, numbers.count);
    for (uint32_t m = 0; m < numbers.count; m++)
        values[m] = ((const Expr *)numbers.at[m])->value;
    if (numbers.count > 1 && all_differ(values, numbers.count))
        return sort_of_names(&likeness->sorts, values);
    const Expr *last = last_of(numbers);
    for (uint32_t m = 0; m + 1 < numbers.count; m++)
        likeness->apart[m] |= values[m] != last->value;
    Sort *sort = fresh(likeness, NULL);
    sort_add_constant(sort, last->type, last->value);
    return sort;
}

static Sort *read_expr(Likeness *likeness, Row exprs);
static void read_statement(Likeness *likeness, Row statements);

static Sort *read_operand(Likeness *likeness, Row exprs, uint32_t number)
{
    PICK_ROW(operands, exprs, Expr, item->operands[number]);
    return read_expr(likeness, operands);
}

/* A test of truth is a comparison with zero. */
static void read_truth(Likeness *likeness, Row exprs)
{
    sort_add_constant(read_expr(likeness, exprs), &(Type){TYPE_INT}, 0);
}

static Sort *read_call(Likeness *likeness, Row calls)
{
    PICK_ROW(functions, calls, Expr, item->function);
    const Function *last = last_of(functions);
    g_assert(last);
    if (!agree(likeness, functions, functions_alike))
        return fresh(likeness, last->result);
    functions.count = is_one_thing(functions) ? 1 : functions.count;
    for (uint32_t i = 0; i < last->parameter_count; i++) {
        PICK_ROW(parameters, functions, Function, item->parameters[i]);
        sort_merge(&likeness->sorts, read_variable(likeness, parameters),
                   read_operand(likeness, calls, i));
    }
    Entity *entity = recall(likeness, functions);
    if (entity)
        return entity->sort;
    Sort *outer = likeness->result, *result = record(likeness, functions, last->result)->sort;
    PICK_ROW(bodies, functions, Function, item->body);
    likeness->refuted |= !last->body;
    likeness->result = result;
    read_statement(likeness, bodies);
    likeness->result = outer;
    return result;
}

static void read_location_test(Likeness *likeness, Row tests)
{
    const Group *group = likeness->group;
    int last = ((const Expr *)last_of(tests))->process;
    bool one = true;
    for (uint32_t m = 0; m < tests.count; m++)
        one &= ((const Expr *)tests.at[m])->process == last;
    if (one && likeness->member_of[last] >= 0)
        likeness->apart[likeness->member_of[last]] = true;
    bool some_role = one;
    for (uint32_t role = 0; !some_role && role < group->role_count; role++) {
        some_role = true;
        for (uint32_t m = 0; m < tests.count; m++)
            some_role &= ((const Expr *)tests.at[m])->process ==
                         (int)group->processes[role * group->member_count + m];
    }
    likeness->refuted |= !some_role;
}

static int member_read_by(const Likeness *likeness, const Expr *expr)
{
    expr = expr_root(expr);
    int process = expr->kind == EXPR_AT         ? expr->process
                  : expr->kind == EXPR_VARIABLE ? expr->variable->process
                                                : NO_PROCESS;
    return process == NO_PROCESS ? -1 : likeness->member_of[process];
}

/* P(i).x in a query: the choices that are members are read side by side, and i names them. */
static Sort *read_pick(Likeness *likeness, Row picks)
{
    const Expr *pick = last_of(picks);
    uint32_t count = likeness->group->member_count, found = 0;
    g_auto(Row) members = {g_new0(const void *, count), count};
    g_autofree int32_t *names = g_new(int32_t, count);
    Sort *index = read_operand(likeness, picks, 0), *result = NULL;
    Type range = {TYPE_INT, .low = pick->value,
                  .high = pick->value + (int32_t)pick->operand_count - 2};
    sort_merge(&likeness->sorts, index, fresh(likeness, &range));
    likeness->refuted |= picks.count > 1;
    for (uint32_t i = 1; i < pick->operand_count; i++) {
        int member = member_read_by(likeness, pick->operands[i]);
        if (member >= 0 && !members.at[member]) {
            members.at[member] = pick->operands[i];
            names[member] = pick->value + (int32_t)i - 1;
            found++;
            continue;
        }
        Sort *choice = read_expr(likeness, ALONE(pick->operands[i]));
        result = result ? sort_merge(&likeness->sorts, result, choice) : choice;
        sort_add_constant(index, &range, pick->value + (int32_t)i - 1);
    }
    likeness->refuted |= found && found < count;
    if (found < count)
        return result ? result : fresh(likeness, pick->type);
    sort_merge(&likeness->sorts, index, sort_of_names(&likeness->sorts, names));
    Sort *choice = read_expr(likeness, members);
    return result ? sort_merge(&likeness->sorts, result, choice) : choice;
}

static bool can_fail(const Expr *expr)
{
    bool can = expr->kind == EXPR_CALL || expr->kind == EXPR_FOREIGN || expr->op == OP_DIVIDE ||
               expr->op == OP_MODULO || expr->op == OP_POWER || expr->op == OP_SHIFT_LEFT ||
               expr->op == OP_SHIFT_RIGHT || expr->kind == EXPR_ASSIGN ||
               expr->kind == EXPR_POSTFIX;
    if (expr->kind == EXPR_INDEX && expr->operands[1]->kind != EXPR_NUMBER)
        can = expr->operands[1]->type->low < expr->operands[0]->type->low ||
              expr->operands[1]->type->high > expr->operands[0]->type->high;
    for (uint32_t i = 0; !can && i < expr->operand_count; i++)
        can = can_fail(expr->operands[i]);
    return can;
}

static Sort *read_operation(Likeness *likeness, Row exprs)
{
    const Expr *expr = last_of(exprs);
    bool logical = expr->op == OP_NOT || (expr->op >= OP_AND && expr->op <= OP_IMPLY);
    if (expr->kind == EXPR_QUANTIFIER) {
        PICK_ROW(bound, exprs, Expr, item->variable);
        Sort *sort = read_variable(likeness, bound);
        /* The order of the values decides whether an error comes before the answer. */
        if (can_fail(expr->operands[0]))
            sort_set_rigid(sort);
    }
    for (uint32_t i = 0; i < expr->operand_count; i++) {
        PICK_ROW(operands, exprs, Expr, item->operands[i]);
        if (logical)
            read_truth(likeness, operands);
        else
            sort_set_rigid(read_expr(likeness, operands));
    }
    return computed(likeness, expr->type);
}

static Sort *merge_operands(Likeness *likeness, Row exprs, uint32_t first)
{
    Sort *a = read_operand(likeness, exprs, first);
    return sort_merge(&likeness->sorts, a, read_operand(likeness, exprs, first + 1));
}

static Sort *read_list(Likeness *likeness, Row lists)
{
    const Expr *list = last_of(lists);
    Sort *sort = fresh(likeness, list->type);
    bool array = list->type->kind == TYPE_ARRAY;
    if (array)
        sort_set_rigid(sort_part(sort, 0));
    for (uint32_t i = 0; i < list->operand_count; i++)
        sort_merge(&likeness->sorts, sort_part(sort, array ? 1 : i),
                   read_operand(likeness, lists, i));
    return sort;
}

static bool is_timed(const Expr *expr)
{
    return expr->type->kind == TYPE_CLOCK || expr->kind == EXPR_RATE;
}

static Sort *read_expr(Likeness *likeness, Row exprs)
{
    const Expr *expr = last_of(exprs);
    if (!agree(likeness, exprs, exprs_alike))
        return fresh(likeness, expr ? expr->type : NULL);
    bool plain =
        expr->operand_count == 2 && !is_timed(expr->operands[0]) && !is_timed(expr->operands[1]);
    Sort *sort = NULL;
    switch (expr->kind) {
    case EXPR_NUMBER:
        return read_number(likeness, exprs);
    case EXPR_VARIABLE: {
        PICK_ROW(variables, exprs, Expr, item->variable);
        return read_variable(likeness, variables);
    }
    case EXPR_INDEX:
        sort = read_operand(likeness, exprs, 0);
        sort_merge(&likeness->sorts, sort_part(sort, 0), read_operand(likeness, exprs, 1));
        return sort_part(sort, 1);
    case EXPR_MEMBER:
        return sort_part(read_operand(likeness, exprs, 0), (uint32_t)expr->value);
    case EXPR_BINARY:
        if (!plain || (expr->op != OP_EQUAL && expr->op != OP_NOT_EQUAL))
            break;
        merge_operands(likeness, exprs, 0);
        return computed(likeness, NULL);
    case EXPR_ASSIGN:
        if (!plain || expr->op != OP_NONE)
            break;
        return merge_operands(likeness, exprs, 0);
    case EXPR_CONDITIONAL: {
        PICK_ROW(conditions, exprs, Expr, item->operands[0]);
        read_truth(likeness, conditions);
        return merge_operands(likeness, exprs, 1);
    }
    case EXPR_SEQUENCE:
        for (uint32_t i = 0; i < expr->operand_count; i++)
            sort = read_operand(likeness, exprs, i);
        return sort ? sort : fresh(likeness, NULL);
    case EXPR_LIST:
        return read_list(likeness, exprs);
    case EXPR_CALL:
        return read_call(likeness, exprs);
    case EXPR_PICK:
        return read_pick(likeness, exprs);
    case EXPR_AT:
        read_location_test(likeness, exprs);
        break;
    default:
        break;
    }
    return read_operation(likeness, exprs);
}

static void read_statement(Likeness *likeness, Row statements)
{
    const Statement *statement = last_of(statements);
    if (!agree(likeness, statements, statements_alike))
        return;
    PICK_ROW(exprs, statements, Statement, item->expr);
    PICK_ROW(steps, statements, Statement, item->step);
    PICK_ROW(variables, statements, Statement, item->variable);
    Sort *variable = statement->variable ? read_variable(likeness, variables) : NULL;
    if (statement->kind == STATEMENT_FOR_EACH && variable)
        sort_set_rigid(variable);
    if (statement->kind == STATEMENT_DECLARE && variable) {
        sort_merge(&likeness->sorts, variable, read_expr(likeness, exprs));
        if (!statement->expr || statement->expr->kind == EXPR_LIST)
            sort_add_constant(variable, statement->variable->type, 0);
    } else if (statement->kind == STATEMENT_RETURN) {
        sort_merge(&likeness->sorts, likeness->result, read_expr(likeness, exprs));
    } else if (statement->kind == STATEMENT_EXPR) {
        read_expr(likeness, exprs);
    } else {
        read_truth(likeness, exprs);
    }
    read_expr(likeness, steps);
    for (uint32_t i = 0; i < statement->child_count; i++) {
        PICK_ROW(children, statements, Statement, item->children[i]);
        read_statement(likeness, children);
    }
}

static void read_edge(Likeness *likeness, Row edges)
{
    for (uint32_t i = 0; i < ((const Edge *)last_of(edges))->select_count; i++) {
        PICK_ROW(selects, edges, Edge, item->selects[i]);
        read_variable(likeness, selects);
    }
    PICK_ROW(guards, edges, Edge, item->guard);
    PICK_ROW(channels, edges, Edge, item->channel);
    PICK_ROW(updates, edges, Edge, item->update);
    read_truth(likeness, guards);
    read_expr(likeness, channels);
    read_expr(likeness, updates);
}

static void read_process(Likeness *likeness, Row processes)
{
    const Process *process = last_of(processes);
    if (!agree(likeness, processes, processes_alike))
        return;
    for (uint32_t l = 0; l < process->location_count; l++) {
        PICK_ROW(invariants, processes, Process, item->locations[l].invariant);
        read_truth(likeness, invariants);
    }
    for (uint32_t e = 0; e < process->edge_count; e++) {
        PICK_ROW(edges, processes, Process, &item->edges[e]);
        read_edge(likeness, edges);
    }
}

static void read_the_rest(Likeness *likeness, const Property *property)
{
    const Network *network = likeness->network;
    for (uint32_t p = 0; p < network->process_count; p++)
        if (likeness->member_of[p] < 0)
            read_process(likeness, ALONE(&network->processes[p]));
    for (uint32_t i = 0; i < network->channel_priority_count; i++)
        read_expr(likeness, ALONE(network->channel_priorities[i].channels));
    read_expr(likeness, ALONE(network->before_update));
    read_expr(likeness, ALONE(network->after_update));
    if (!property)
        return;
    read_truth(likeness, ALONE(property->predicate));
    read_truth(likeness, ALONE(property->conclusion));
    for (uint32_t i = 0; i < property->term_count; i++)
        sort_set_rigid(read_expr(likeness, ALONE(property->terms[i])));
}

static void free_entity(void *entity)
{
    g_free(((Entity *)entity)->versions);
    g_free(entity);
}

LikenessResult likeness_prove(Likeness *likeness, const Network *network, const Property *property,
                              const Group *group)
{
    uint32_t count = group->member_count;
    *likeness = (Likeness){network,
                           group,
                           .entities = g_hash_table_new(NULL, NULL),
                           .all_entities = g_ptr_array_new_with_free_func(free_entity),
                           .member_of = g_new(int, network->process_count),
                           .apart = g_new0(bool, count)};
    sorts_init(&likeness->sorts, count);
    memset(likeness->member_of, -1, network->process_count * sizeof(int));
    for (uint32_t i = 0; i < group->role_count * count; i++)
        likeness->member_of[group->processes[i]] = (int)(i % count);
    for (uint32_t role = 0; role < group->role_count; role++) {
        g_auto(Row) processes = {g_new(const void *, count), count};
        for (uint32_t m = 0; m < count; m++)
            processes.at[m] = &network->processes[group->processes[role * count + m]];
        read_process(likeness, processes);
    }
    read_the_rest(likeness, property);
    if (likeness->refuted || !sorts_single_out(&likeness->sorts, likeness->apart))
        return LIKENESS_NONE;
    return memchr(likeness->apart, true, count) ? LIKENESS_OF_FEWER : LIKENESS_PROVED;
}

void likeness_clear(Likeness *likeness)
{
    sorts_clear(&likeness->sorts);
    g_hash_table_unref(likeness->entities);
    g_ptr_array_unref(likeness->all_entities);
    g_free(likeness->member_of);
    g_free(likeness->apart);
}
