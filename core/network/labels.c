/* Checks the labels of a location or an edge, in the scope of one process. */
#include "core/network/builder.h"

/* UPPAAL 3 joined the parts of a guard or invariant with commas. */
static const Expr *check_conjunction(Checker *checker, const Node *list, const char *what)
{
    if (!list || list->item_count == 0)
        return NULL;
    if (list->item_count > 1)
        note_extension(checker, node_span(checker, list),
                       "UPPAAL 4 and later need '&&' for ',' in %s", what);
    const Expr **parts = ARENA_NEW(checker->arena, const Expr *, list->item_count);
    for (uint32_t i = 0; i < list->item_count; i++)
        parts[i] = check_expression(checker, list->items[i]);
    const Expr *expr = join_conditions(checker, OP_AND, parts, list->item_count);
    if (expr && !is_condition(expr->type))
        return refuse_type(checker, expr, "a condition");
    return require_pure(checker, expr, what);
}

static const Expr *require_conjunction(Checker *checker, const Expr *expr, const char *what)
{
    if (!expr || !(expr->facts & FACT_DISJUNCTIVE))
        return expr;
    const Expr *culprit = innermost_with(expr, FACT_DISJUNCTIVE);
    const char *fault = culprit->op == OP_NOT_EQUAL ? "compare a clock with '!='"
                        : culprit->op == OP_NOT     ? "negate a clock constraint"
                                                    : "choose between clock constraints";
    return refuse_at(checker, culprit->span, "%s cannot %s, as %s does%s", what, fault,
                     quote_span(checker, culprit->span),
                     checker->text.field == FIELD_GUARD && culprit->op != OP_NOT
                         ? "; draw an edge for each case"
                         : "");
}

static void note_lower_bounds(Checker *checker, const Expr *expr)
{
    if (expr->type->kind != TYPE_CONSTRAINT)
        return;
    if ((expr->op == OP_GREATER || expr->op == OP_GREATER_EQUAL) &&
        is_plain_clock(expr->operands[0]))
        note_extension(checker, expr->span,
                       "UPPAAL's reference allows no lower bound in an invariant");
    for (uint32_t i = 0; i < expr->operand_count; i++)
        note_lower_bounds(checker, expr->operands[i]);
}

/* A rate or a probability matters only to statistical queries, but must be sound. */
static void check_weight(Checker *checker, const Node *list, const char *what)
{
    for (uint32_t i = 0; list && i < list->item_count; i++) {
        const Expr *weight = require_pure(checker, check_expression(checker, list->items[i]), what);
        if (weight && !is_numeric(weight->type))
            refuse_type(checker, weight, "a number");
    }
}

const Expr *check_invariant(Builder *builder, const Element *location)
{
    Checker *checker = &builder->checker;
    note_region(checker, whole_element(location->id), checker->scope);
    check_weight(checker, select_label(builder, location, FIELD_RATE), "a rate");
    const Expr *invariant = check_conjunction(
        checker, select_label(builder, location, FIELD_INVARIANT), "an invariant");
    invariant = require_conjunction(checker, invariant, "an invariant");
    if (invariant && invariant->facts & FACT_CLOCK_EQUAL) {
        const Expr *culprit = innermost_with(invariant, FACT_CLOCK_EQUAL);
        return refuse_at(checker, culprit->span,
                         "an invariant cannot compare a clock with '==', as %s does; use '<='",
                         quote_span(checker, culprit->span));
    }
    if (invariant && checker->extensions)
        note_lower_bounds(checker, invariant);
    return invariant;
}

static void check_selects(Checker *checker, const Node *list, Edge *edge)
{
    if (!list)
        return;
    const Variable **selects = ARENA_NEW(checker->arena, const Variable *, list->item_count);
    uint64_t combinations = 1;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const Variable *select = check_binding(checker, list->items[i]);
        if (!select)
            continue;
        selects[edge->select_count++] = select;
        if (combinations <= MAX_SELECT_COMBINATIONS)
            combinations *= type_width(select->type);
    }
    edge->selects = selects;
    if (combinations > MAX_SELECT_COMBINATIONS)
        refuse(checker, list, "this select has more combinations than the limit of %d",
               MAX_SELECT_COMBINATIONS);
}

static void check_synchronisation(Checker *checker, const Node *node, Edge *edge)
{
    const Expr *channel = node ? check_expression(checker, node->value) : NULL;
    if (!require_pure(checker, channel, "a synchronisation") || !node || !channel)
        return;
    if (channel->type->kind != TYPE_CHANNEL) {
        refuse_type(checker, channel, "a channel");
    } else if (!node->op) {
        refuse(checker, node, "expected '!' to send or '?' to receive after %s",
               quote_span(checker, channel->span));
    } else {
        edge->channel = channel;
        edge->sync = node_has_op(node, "!") ? SYNC_SEND : SYNC_RECEIVE;
    }
}

static void check_clock_guard(Builder *builder, const Edge *edge)
{
    if (!edge->channel || !edge->guard || edge->guard->type->kind != TYPE_CONSTRAINT)
        return;
    if (edge->channel->type->broadcast && edge->sync == SYNC_RECEIVE)
        builder->network->scope->rules_out_deadlock = true;
    if (edge->channel->type->urgent) {
        warn_at(&builder->checker, RULE_URGENT_CLOCK_GUARD, edge->guard->span,
                "an edge on an urgent channel should have no clock guard");
        note_extension(&builder->checker, edge->guard->span,
                       "UPPAAL allows no clock guard on an urgent channel");
    }
}

void check_edge_labels(Builder *builder, const Element *element, Edge *edge)
{
    Checker *checker = &builder->checker;
    Scope *outer = checker->scope;
    const Node *selects = select_label(builder, element, FIELD_SELECT);
    if (selects)
        checker->scope = scope_new(checker->arena, outer);
    note_region(checker, whole_element(element->id), checker->scope);
    check_selects(checker, selects, edge);

    const Expr *guard =
        check_conjunction(checker, select_label(builder, element, FIELD_GUARD), "a guard");
    edge->guard = require_conjunction(checker, guard, "a guard");
    check_synchronisation(checker, select_label(builder, element, FIELD_SYNC), edge);
    check_clock_guard(builder, edge);
    edge->update = check_effects(checker, select_label(builder, element, FIELD_UPDATE));
    check_weight(checker, select_label(builder, element, FIELD_PROBABILITY), "a probability");
    checker->scope = outer;
}
