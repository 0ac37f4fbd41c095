/* Checks parameters, and binds those of a component to the arguments of one process. */
#include "core/lang/checker.h"

uint32_t parameter_count(const Node *parameters)
{
    return parameters ? parameters->item_count : 0;
}

Symbol *check_parameter(Checker *checker, const Node *node, Parameter *previous)
{
    if (node->type) {
        *previous = (Parameter){check_type(checker, node->type), node->op != NULL};
    } else {
        bool constant = node->item_count && g_str_equal(node->items[0]->text, "const");
        if (constant)
            *previous = (Parameter){.qualified = {&WIDE_TYPE, .constant = true}};
        if (node->name && (!previous->qualified.type || !checker->version_3))
            previous->qualified.type =
                refuse(checker, node, "the parameter '%s' needs a type", node->name->text);
        note_extension(checker, node_span(checker, node), "UPPAAL 4 and later need a type here");
    }
    const Type *type = check_dimensions(checker, previous->qualified.type, node);
    if (type && type->kind == TYPE_VOID)
        type = refuse(checker, node, "a parameter cannot be void");
    SymbolKind kind = previous->qualified.constant ? SYMBOL_CONSTANT : SYMBOL_VARIABLE;
    return declare_name(checker, node->name, kind_of_type(type, kind), node->name ? type : NULL);
}

const Expr *fix_place(Checker *checker, const Expr *place)
{
    if (place->kind == EXPR_VARIABLE)
        return place;
    if (place->kind != EXPR_INDEX && place->kind != EXPR_MEMBER)
        return refuse_at(checker, place->span,
                         "expected the same variable or channel in every state");
    const Expr *operands[] = {fix_place(checker, place->operands[0]), NULL};
    if (!operands[0])
        return NULL;
    if (place->kind == EXPR_INDEX) {
        const Expr *index = operands[1] = place->operands[1];
        const Type *array = place->operands[0]->type;
        const Type *range =
            array->vague ? &WIDE_TYPE : range_type(checker, array->low, array->high);
        const double *value = constant_cells(
            checker, index, checker->ignores_values ? &WIDE_TYPE : range, "this index");
        if (!value)
            return NULL;
        if (!(index->facts & FACT_UNKNOWN))
            operands[1] = new_constant(checker, index->type, *value, index->span);
    }
    Expr *fixed = copy_expr(checker, place, 0);
    fixed->operands = arena_copy(checker->arena, operands, sizeof operands);
    return fixed;
}

static void bind_reference(Checker *checker, Symbol *symbol, const Expr *argument, bool read_only)
{
    if (!argument) {
        const Variable *stand_in =
            new_variable(checker, symbol->name, symbol->type, STORAGE_STATE, symbol->span);
        symbol->value =
            new_reference(checker, stand_in, FACT_STATE | FACT_ASSIGNABLE, symbol->span);
        return;
    }
    const Expr *place = check_reference(checker, argument, symbol->type, read_only)
                            ? fix_place(checker, argument)
                            : NULL;
    if (!place)
        return;
    Expr *value = copy_expr(checker, place, 0);
    if (read_only) {
        note_extension(checker, argument->span, "UPPAAL needs a constant for a const reference");
        value->facts &= ~FACT_ASSIGNABLE;
    }
    symbol->value = value;
}

static void bind_parameter(Checker *checker, Symbol *symbol, Parameter parameter,
                           const Expr *argument, bool constants)
{
    bool constant = parameter.qualified.constant;
    bool is_variable = argument && argument->facts & FACT_STATE;
    bool has_identity =
        type_holds(symbol->type, TYPE_CLOCK) || type_holds(symbol->type, TYPE_CHANNEL);
    if (!parameter.reference && !constant &&
        (has_identity || (checker->version_3 && is_variable))) {
        note_extension(checker, symbol->span, "UPPAAL 4 and later need '&' before '%s'",
                       symbol->name);
        parameter.reference = true;
    }
    if (parameter.reference && (!constant || is_variable)) {
        bind_reference(checker, symbol, argument, constant);
        return;
    }
    const Expr *value = convert_value(checker, argument, symbol->type);
    if (argument && !value)
        return;
    if (value && checker->ignores_values)
        value = copy_expr(checker, value, FACT_UNKNOWN);
    if (constant || constants)
        define_constant(checker, symbol, value);
    else if (value)
        define_variable(checker, symbol, parameter.qualified.meta ? STORAGE_META : STORAGE_STATE,
                        value);
    else
        bind_reference(checker, symbol, NULL, false);
}

void bind_parameters(Checker *checker, const Node *parameters, const Binder *binder)
{
    if (parameters && parameters->op)
        note_extension(checker, node_span(checker, parameters->op),
                       "UPPAAL 4 and later separate parameters with ','");
    Parameter parameter = {0};
    for (uint32_t i = 0; i < parameter_count(parameters); i++) {
        Symbol *symbol = check_parameter(checker, parameters->items[i], &parameter);
        if (!symbol->type || (binder->arguments && !binder->arguments[i]))
            continue;
        const Expr *argument = binder->arguments ? binder->arguments[i] : NULL;
        if (binder->values)
            argument = copy_expr(
                checker, new_constant(checker, symbol->type, binder->values[i], symbol->span),
                FACT_ENUMERATED);
        /* Messages about an argument quote the text that it is in. */
        const Syntax *syntax = checker->syntax;
        Span text = checker->text;
        if (argument && binder->syntax)
            checker_read(checker, binder->syntax, argument->span.element, argument->span.field);
        bind_parameter(checker, symbol, parameter, argument, binder->constants);
        checker_read(checker, syntax, text.element, text.field);
    }
}
