/* Checks what is stored where: assignments, increments and reference arguments. */
#include "core/lang/checker.h"

#include <string.h>

static const Expr *clock_value(Checker *checker, const Expr *value)
{
    return new_foreign(checker, "arithmetic on clocks", &DOUBLE_TYPE, value->span, 1, &value);
}

const Expr *convert_value(Checker *checker, const Expr *value, const Type *target)
{
    if (!value || !target)
        return NULL;
    if (is_integer(target) && is_integer(value->type))
        return target->kind == TYPE_BOOL ? as_boolean(checker, value) : value;
    if ((target->kind == TYPE_CLOCK || target->kind == TYPE_DOUBLE) && is_numeric(value->type)) {
        if (value->type->kind == TYPE_CLOCK &&
            !(target->kind == TYPE_CLOCK && is_plain_clock(value)))
            return clock_value(checker, value);
        return target->kind == TYPE_CLOCK ? whole_if_possible(checker, value) : value;
    }
    if (value->kind == EXPR_RATE || !types_match(target, value->type, false))
        return refuse_type(checker, value,
                           is_integer(target)            ? "an integer"
                           : is_numeric(target)          ? "a number"
                           : target->kind == TYPE_SCALAR ? "a value of the same scalar set"
                                                         : type_text(checker->arena, target));
    if (type_holds(target, TYPE_CLOCK) && value->kind != EXPR_LIST)
        return new_foreign(checker, "copies of arrays or records with clocks", target, value->span,
                           1, &value);
    return value;
}

uint32_t note_write(Checker *checker, const Expr *place)
{
    place = expr_root(place);
    if (place->kind == EXPR_CONDITIONAL)
        return note_write(checker, place->operands[1]) | note_write(checker, place->operands[2]);
    if (place->kind != EXPR_VARIABLE || place->facts & FACT_STATE)
        return FACT_EFFECT | FACT_WRITES;
    const Routine *routine = checker->routine;
    for (uint32_t i = 0; routine && i < routine->function.parameter_count; i++)
        if (routine->function.parameters[i] == place->variable)
            routine->written[i] = place->variable->storage == STORAGE_REFERENCE;
    return FACT_EFFECT;
}

static const Expr *require_place(Checker *checker, const Expr *place)
{
    if (!place || place->facts & FACT_ASSIGNABLE)
        return place;
    bool is_named = place->kind == EXPR_VARIABLE || place->kind == EXPR_INDEX ||
                    place->kind == EXPR_MEMBER || is_literal(place);
    return refuse_at(checker, place->span, "%s cannot be changed, because it is %s",
                     quote_span(checker, place->span), is_named ? "constant" : "not a variable");
}

static Expr *new_store(Checker *checker, Operator op, const Expr *place, const Expr *value,
                       Span span)
{
    Expr *expr =
        new_expr(checker, EXPR_ASSIGN, place->type, span, 2, (const Expr *[]){place, value});
    expr->op = op;
    expr->facts |= note_write(checker, place);
    return expr;
}

static const Expr *compound_store(Checker *checker, Operator op, const Expr *place,
                                  const Expr *value, Span span)
{
    if (place->type->kind == TYPE_DOUBLE && is_numeric(value->type) && op <= OP_DIVIDE) {
        note_extension(checker, span, "UPPAAL changes a double only with a plain '='");
        return new_store(checker, op, place, convert_value(checker, value, place->type), span);
    }
    if (!is_integer(place->type) || !is_integer(value->type))
        return refuse_type(checker, is_integer(place->type) ? value : place, "an integer");
    if (place->type->kind != TYPE_BOOL)
        return new_store(checker, op, place, value, span);
    if (op == OP_ADD)
        note_extension(checker, span, "UPPAAL cannot add to a bool");
    if (place->facts & FACT_EFFECT)
        return new_store(checker, op, place, as_boolean(checker, value), span);
    const Expr *result = new_operation(checker, op, &WIDE_TYPE, place, value, span);
    return new_store(checker, OP_NONE, place, as_boolean(checker, result), span);
}

/* The variable that an assignment such as ++a or (a = 1) yields; any other expression itself. */
static const Expr *stored_place(const Expr *expr)
{
    const Expr *last = expr;
    while (last && last->kind == EXPR_SEQUENCE)
        last = last->operands[last->operand_count - 1];
    if (!last || last->kind != EXPR_ASSIGN || !is_integer(last->type))
        return expr;
    /* The place is worked out a second time, which nothing that the store does may affect. */
    const Expr *place = last->operands[0];
    for (const Expr *part = place; part->kind != EXPR_VARIABLE; part = part->operands[0])
        if (part->kind != EXPR_MEMBER &&
            (part->kind != EXPR_INDEX || part->operands[1]->kind != EXPR_NUMBER))
            return expr;
    return place;
}

/* `store` changes the stored_place of `target`, which has to run first unless it is that place. */
static const Expr *after_target(Checker *checker, const Expr *target, const Expr *store)
{
    if (!store || stored_place(target) == target)
        return store;
    return new_expr(checker, EXPR_SEQUENCE, store->type, store->span, 2,
                    (const Expr *[]){target, store});
}

static const Expr *assign_to(Checker *checker, const Expr *place, const Node *node)
{
    const Expr *value = check_expression(checker, node->right);
    if (!place || !value || !node->op)
        return NULL;
    if (type_holds(place->type, TYPE_CHANNEL))
        return refuse(checker, node->left, "a channel cannot be assigned");
    Operator op = operator_of(node->op->text, strlen(node->op->text) - 1);
    if (op != OP_NONE)
        return compound_store(checker, op, place, value, node_span(checker, node));
    /* x = y = 0 gives x what y got, without reading a clock. */
    const Expr *inner = value;
    while (inner->kind == EXPR_ASSIGN && inner->type->kind == TYPE_CLOCK)
        inner = inner->operands[1];
    if (value->kind == EXPR_SEQUENCE && value->type->kind == TYPE_CLOCK)
        inner = value->operands[1]->operands[1];
    if (inner != value && place->type->kind == TYPE_CLOCK && is_integer(inner->type) &&
        !(inner->facts & FACT_EFFECT)) {
        const Expr *store = new_store(checker, OP_NONE, place, inner, node_span(checker, node));
        return new_expr(checker, EXPR_SEQUENCE, place->type, store->span, 2,
                        (const Expr *[]){value, store});
    }
    value = convert_value(checker, value, place->type);
    return value ? new_store(checker, OP_NONE, place, value, node_span(checker, node)) : NULL;
}

const Expr *check_assignment(Checker *checker, const Node *node)
{
    const Expr *target = check_expression(checker, node->left);
    return after_target(checker, target,
                        assign_to(checker, require_place(checker, stored_place(target)), node));
}

static const Expr *increment(Checker *checker, const Expr *place, const Node *node)
{
    if (!place)
        return NULL;
    if (place->type->kind != TYPE_INT)
        return refuse_type(checker, place, "an integer variable");
    Span span = node_span(checker, node);
    bool up = node_has_op(node, "++");
    if (node->kind == NODE_PREFIX)
        return new_store(checker, up ? OP_ADD : OP_SUBTRACT, place,
                         new_number(checker, &WIDE_TYPE, 1, span), span);
    Expr *expr = new_expr(checker, EXPR_POSTFIX, place->type, span, 1, &place);
    expr->value = up ? 1 : -1;
    expr->facts |= note_write(checker, place);
    return expr;
}

const Expr *check_increment(Checker *checker, const Node *node)
{
    if (checker->in_query && g_str_has_prefix(checker->syntax->text + node->op->start, "-->"))
        return refuse(checker, node->op,
                      "'-->' makes a query by itself, with no quantifier or parenthesis around it");
    const Expr *target = check_expression(checker, node->value);
    return after_target(checker, target,
                        increment(checker, require_place(checker, stored_place(target)), node));
}

/* UPPAAL lets a channel stand in for one that promises less: urgent, then broadcast, then plain. */
static int freedom(const Type *channel)
{
    return channel->urgent ? 0 : channel->broadcast ? 1 : 2;
}

static bool channels_fit(const Type *argument, const Type *parameter)
{
    if (argument->kind == TYPE_CHANNEL && parameter->kind == TYPE_CHANNEL)
        return freedom(argument) >= freedom(parameter);
    while (argument->kind == TYPE_ARRAY && parameter->kind == TYPE_ARRAY &&
           argument->low == parameter->low && argument->high == parameter->high) {
        argument = argument->element;
        parameter = parameter->element;
    }
    return argument->kind == TYPE_CHANNEL && parameter->kind == TYPE_CHANNEL &&
           freedom(argument) == freedom(parameter);
}

bool check_reference(Checker *checker, const Expr *argument, const Type *type, bool read_only)
{
    if (read_only)
        return convert_value(checker, argument, type);
    if (!types_match(argument->type, type, true) && !channels_fit(argument->type, type))
        return refuse_type(checker, argument,
                           arena_printf(checker->arena, "a variable of the very type %s",
                                        type_text(checker->arena, type)));
    if (!(argument->facts & FACT_ASSIGNABLE))
        return refuse_at(checker, argument->span,
                         "the parameter is a reference, so it needs a variable, but %s is none",
                         quote_span(checker, argument->span));
    return true;
}
