/* Which clause of a guard is never met, and what its clocks and variables are instead. */
#include <string.h>

#include "engine/compile/range.h"
#include "engine/explain/case.h"
#include "engine/explain/wording.h"

enum { MOST_RUNS = 4, MOST_CONSTANTS = 2 };

static void state_constants(const Case *c, const Expr *expr, GPtrArray *statements)
{
    if (expr->kind == EXPR_NUMBER && expr->type->kind == TYPE_INT) {
        g_autofree char *text = quote_model(c->document, expr->span);
        if (text[strspn(text, "0123456789-() ")] && statements->len < MOST_CONSTANTS)
            add_distinct(statements, g_strdup_printf("%s is %d", text, expr->value));
    }
    for (uint32_t i = 0;
         (expr->kind == EXPR_BINARY || expr->kind == EXPR_UNARY) && i < expr->operand_count; i++)
        state_constants(c, expr->operands[i], statements);
}

/* With the values of its named constants: "x > K (K is 5)". */
static char *quote_clause(const Case *c, const Clause *clause)
{
    g_autofree char *text = quote_model(c->document, clause->expr->span);
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func(g_free);
    if (clause->expr->kind != EXPR_NUMBER)
        state_constants(c, clause->expr, statements);
    g_autofree char *stated = join_names(statements, "and");
    return *stated ? g_strdup_printf("%s (%s)", text, stated) : g_steal_pointer(&text);
}

static char *name_of_cell(const Case *c, Address cell)
{
    return cell_label(c->inquiry->program, c->suspect->number.process, cell);
}

static char *number_text(const Case *c, Address cell, int32_t value)
{
    if (program_cell_type(c->inquiry->program, cell)->kind == TYPE_BOOL)
        return g_strdup(value ? "true" : "false");
    return g_strdup_printf("%d", value);
}

/* "0 to 3 or 7"; NULL if that would be long. */
static char *values_text(const Case *c, Address cell, GHashTable *set)
{
    g_autoptr(GList) values = g_list_sort(g_hash_table_get_keys(set), compare_int_keys);
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func(g_free);
    for (const GList *first = values, *last; first; first = last->next) {
        int32_t low = GPOINTER_TO_INT(first->data);
        int64_t high = low;
        for (last = first; last->next && GPOINTER_TO_INT(last->next->data) == high + 1; high++)
            last = last->next;
        if (high == (int64_t)low + 1)
            last = first;
        g_ptr_array_add(runs, last == first ? number_text(c, cell, low)
                                            : g_strdup_printf("%d to %d", low, (int32_t)high));
    }
    bool listable =
        runs->len && runs->len <= MOST_RUNS && g_hash_table_size(set) <= MOST_VALUES_KEPT;
    return listable ? join_names(runs, "or") : NULL;
}

/* What keeps the clause's one clock from meeting it, or NULL. */
static char *clock_text(const Case *c, const Facts *facts)
{
    if (!facts->clock || facts->intricate)
        return NULL;
    g_autofree char *name = name_of_cell(c, c->inquiry->program->clock_cells[facts->clock]);
    if (facts->wanted_floor != INT64_MIN && facts->ceiling != BOUND_NONE &&
        bound_add(facts->ceiling, facts->wanted_floor) < AT_MOST_ZERO)
        return g_strdup_printf("%s is %s %" G_GINT64_FORMAT, name,
                               bound_is_strict(facts->ceiling) ? "below" : "at most",
                               bound_value(facts->ceiling));
    if (facts->wanted_ceiling != INT64_MIN &&
        bound_add(facts->floor, facts->wanted_ceiling) < AT_MOST_ZERO)
        return g_strdup_printf("%s is already %s %" G_GINT64_FORMAT, name,
                               bound_is_strict(facts->floor) ? "above" : "at least",
                               -bound_value(facts->floor));
    return NULL;
}

/* Adds a statement for each variable. Returns whether they show why the clause is false. */
static bool state_values(const Case *c, const Clause *clause, const Facts *facts,
                         GPtrArray *statements)
{
    uint32_t varying = 0, listed = 0;
    for (uint32_t i = 0; i < clause->cell_count; i++) {
        g_autofree char *values = values_text(c, clause->cells[i], facts->values[i]);
        g_autofree char *name = name_of_cell(c, clause->cells[i]);
        bool several = g_hash_table_size(facts->values[i]) > 1;
        const char *verb = c->inquiry->exact ? "is" : several ? "is only ever" : "is always";
        if (values)
            g_ptr_array_add(statements, g_strdup_printf("%s %s %s", name, verb, values));
        varying += several;
        listed += values != NULL;
    }
    return listed && listed == clause->cell_count && varying <= 1 && !facts->clock &&
           !clause->reads_more;
}

static char *source_text(const Case *c)
{
    const Location *source = &c->process->locations[c->suspect->edge->source];
    g_autofree char *name = location_label(c->document, source);
    return g_strdup_printf("%s %s", source->helper ? "on leaving" : "in", name);
}

static const char *urgency_note(const Case *c, const Facts *facts)
{
    const Location *source = &c->process->locations[c->suspect->edge->source];
    if (!facts->clock || facts->wanted_floor == INT64_MIN || source->helper)
        return "";
    /* The network may be an abstraction, which has urgent for committed. */
    const char *urgency = element_text(document_find(c->document, source->element), FIELD_URGENCY);
    return !*urgency                        ? ""
           : g_str_equal(urgency, "urgent") ? ", which is urgent"
                                            : ", which is committed";
}

/* `given` is NULL, or the clauses that the facts assume. */
static char *clause_obstacle(const Case *c, const Clause *clause, const Facts *facts,
                             const char *given)
{
    g_autofree char *needed = quote_clause(c, clause);
    g_autofree char *source = source_text(c);
    g_autofree char *where =
        g_strconcat(source, given ? " when " : urgency_note(c, facts), given, NULL);
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func(g_free);
    char *bound = clock_text(c, facts);
    if (bound)
        g_ptr_array_add(statements, bound);
    bool shown = state_values(c, clause, facts, statements) || bound;
    g_autofree char *stated = join_names(statements, "and");
    if (shown)
        return g_strdup_printf("the guard needs %s, but %s %s", needed, stated, where);
    return g_strdup_printf("the guard needs %s, which %s %s%s%s%s", needed,
                           c->inquiry->exact ? "does not hold" : "never holds", where,
                           *stated ? " (" : "", stated, *stated ? ")" : "");
}

char *guard_from_evidence(const Case *c)
{
    const Clause *clauses = c->suspect->clauses, *end = clauses + c->suspect->clause_count;
    for (const Clause *clause = clauses; clause < end; clause++)
        if (!clause->alone.held)
            return clause_obstacle(c, clause, &clause->alone, NULL);
    g_autoptr(GPtrArray) earlier = g_ptr_array_new_with_free_func(g_free);
    for (const Clause *clause = clauses; clause < end; clause++) {
        g_autofree char *given = join_names(earlier, "and");
        if (!clause->in_turn.held)
            return clause_obstacle(c, clause, &clause->in_turn, given);
        g_ptr_array_add(earlier, quote_model(c->document, clause->expr->span));
    }
    return NULL;
}

static char *range_text(const Case *c, Address cell)
{
    Range range = c->inquiry->program->ranges[cell];
    g_autofree char *name = name_of_cell(c, cell);
    g_autofree char *low = number_text(c, cell, range.low);
    g_autofree char *steps = g_strdup_printf(" in steps of %u", range.step);
    if (range.low == range.high)
        return g_strdup_printf("%s is always %s", name, low);
    bool pair = (int64_t)range.low + range.step == range.high;
    return g_strdup_printf("%s only ever has the values %d %s %d%s", name, range.low,
                           pair ? "and" : "to", range.high, pair || range.step == 1 ? "" : steps);
}

static char *clause_outside_ranges(const Case *c, const Clause *clause)
{
    bool constant = true;
    for (uint32_t i = 0; i < c->suspect->choice_count; i++) {
        const Action *test = clause->tests[i];
        if (test && tests_can_pass(c->inquiry->program->ranges, &test->guard))
            return NULL;
        constant &= !test;
    }
    g_autofree char *needed = quote_clause(c, clause);
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; !clause->reads_more && i < clause->cell_count; i++)
        g_ptr_array_add(statements, range_text(c, clause->cells[i]));
    g_autofree char *stated = join_names(statements, "and");
    if (*stated)
        return g_strdup_printf("the guard needs %s, but %s", needed, stated);
    return g_strdup_printf("the guard needs %s, which %s", needed,
                           constant ? "is always false" : "never holds");
}

char *guard_from_ranges(const Case *c)
{
    char *text = NULL;
    for (uint32_t i = 0; !text && i < c->suspect->clause_count; i++)
        text = clause_outside_ranges(c, &c->suspect->clauses[i]);
    return text;
}
