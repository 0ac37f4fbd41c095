/* Checks the declarations of variables, constants and types, with their initialisers. */
#include "core/lang/checker.h"

static const Expr *check_initialiser(Checker *checker, const Node *node, const Type *type);

/* The member that an item of a record's initialiser is for; `next` unless it names one. */
static int member_for(Checker *checker, const Node *item, const Type *record, uint32_t next)
{
    if (item->kind != NODE_NAMED_INITIALISER || !item->name)
        return (int)next;
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        if (g_str_equal(member->name, item->name->text)) {
            Symbol symbol = symbol_of_member(member);
            note_mention(checker, node_span(checker, item->name), &symbol);
            return (int)i;
        }
    }
    refuse(checker, item->name, "%s has no member '%s'", type_text(checker->arena, record),
           item->name->text);
    return -1;
}

static bool check_parts(Checker *checker, const Node *list, const Type *type, const Expr **parts)
{
    bool fine = true;
    for (uint32_t i = 0, next = 0; i < list->item_count; i++, next++) {
        const Node *item = list->items[i];
        int at = member_for(checker, item, type, next);
        if (at < 0)
            return false;
        next = at;
        if (next >= list->item_count || parts[next])
            return refuse(checker, item, "each member needs exactly one value");
        parts[next] =
            check_initialiser(checker, item->kind == NODE_NAMED_INITIALISER ? item->value : item,
                              type->kind == TYPE_ARRAY ? type->element : type->members[next].type);
        fine &= parts[next] != NULL;
    }
    return fine;
}

static const Expr *check_initialiser(Checker *checker, const Node *node, const Type *type)
{
    if (!node || node->kind != NODE_INITIALISERS || !is_aggregate(type))
        return convert_value(checker, check_expression(checker, node), type);
    uint64_t wanted = type->kind == TYPE_ARRAY ? type_width(type) : type->member_count;
    if (node->item_count != wanted && !type->vague)
        return refuse(checker, node, "expected %" G_GUINT64_FORMAT " value%s for %s, but found %u",
                      wanted, wanted == 1 ? "" : "s", type_text(checker->arena, type),
                      node->item_count);
    const Expr **parts = ARENA_NEW(checker->arena, const Expr *, node->item_count);
    if (!check_parts(checker, node, type, parts))
        return NULL;
    Expr *list =
        new_expr(checker, EXPR_LIST, type, node_span(checker, node), node->item_count, parts);
    list->facts |= type->vague ? FACT_UNKNOWN : 0;
    return list;
}

/* A local constant may also be computed from parameters, and is then a read-only local. */
static bool is_constant_in_function(Checker *checker, const Expr *value)
{
    if (value->facts & (FACT_STATE | FACT_EFFECT | FACT_OPAQUE))
        return false;
    if (value->facts & FACT_UNKNOWN)
        return true;
    double *cells = ARENA_NEW(checker->arena, double, value->type->cells);
    Evaluation evaluation = {.steps = 4 * (uint64_t)value->type->cells + 10000};
    return evaluate_constant(checker->arena, value, cells, &evaluation);
}

static void define_local(Checker *checker, Symbol *symbol, bool constant, const Expr *value,
                         GPtrArray *statements)
{
    const Type *type = symbol->type;
    if (type_holds(type, TYPE_CLOCK) || type_holds(type, TYPE_CHANNEL)) {
        refuse_at(checker, symbol->span, "a function cannot have clocks or channels of its own");
        return;
    }
    if (constant && value && is_constant_in_function(checker, value)) {
        define_constant(checker, symbol, value);
        return;
    }
    if (!count_cells(checker, symbol))
        return;
    if (value && value->facts & FACT_EFFECT)
        note_extension(checker, value->span, "in UPPAAL, an initialiser must not change anything");
    const Variable *variable =
        new_variable(checker, symbol->name, type, STORAGE_LOCAL, symbol->span);
    symbol->value = new_reference(checker, variable, constant ? 0 : FACT_ASSIGNABLE, symbol->span);
    Statement statement = {.kind = STATEMENT_DECLARE,
                           .variable = variable,
                           .span = symbol->span,
                           .expr = value ? value : default_value(checker, symbol)};
    g_ptr_array_add(statements, arena_copy(checker->arena, &statement, sizeof statement));
    checker->routine->facts |= facts_of_type(type);
}

/* A global constant's initialiser, or what --set puts in its place. */
static const Expr *check_value(Checker *checker, const Node *declarator, Qualified qualified)
{
    const Node *value = checker->overrides && checker->scope->global && qualified.constant
                            ? g_hash_table_lookup(checker->overrides, declarator->name->text)
                            : NULL;
    if (!value)
        return check_initialiser(checker, declarator->value, qualified.type);
    Span name = node_span(checker, declarator->name);
    checker->blame = &name;
    const Expr *expr = check_initialiser(checker, value, qualified.type);
    checker->blame = NULL;
    return expr;
}

static void check_variable(Checker *checker, const Node *declarator, Qualified qualified,
                           GPtrArray *statements)
{
    if (declarator->kind != NODE_DECLARATOR || !declarator->name)
        return;
    const Type *type = qualified.type = check_dimensions(checker, qualified.type, declarator);
    if (type && type->kind == TYPE_VOID)
        type = refuse(checker, declarator->name, "only a function can be void");
    if (type && type_holds(type, TYPE_STRING) && !qualified.constant)
        type = refuse(checker, declarator->name, "a string must be const");
    if (type && qualified.constant && !declarator->value)
        type = refuse(checker, declarator->name, "the constant '%s' needs a value",
                      declarator->name->text);
    const Expr *value =
        type && declarator->value ? check_value(checker, declarator, qualified) : NULL;
    SymbolKind kind = kind_of_type(type, qualified.constant ? SYMBOL_CONSTANT : SYMBOL_VARIABLE);
    Symbol *symbol = declare_name(checker, declarator->name, kind, type);
    if (!type || (declarator->value && !value))
        return;
    if (statements)
        define_local(checker, symbol, qualified.constant, value, statements);
    else if (qualified.constant)
        define_constant(checker, symbol, value);
    else
        define_variable(checker, symbol, qualified.meta ? STORAGE_META : STORAGE_STATE, value);
}

/* `const T x;` reads like UPPAAL 3's constant T with the value x. */
static bool lacks_value(Checker *checker, const Node *old)
{
    const Node *first = old->item_count ? old->items[0] : NULL;
    const Symbol *type = first && first->name ? find_symbol(checker, first->name->text) : NULL;
    if (!type || type->kind != SYMBOL_TYPE || !first->value)
        return false;
    refuse(checker, first->value, "this constant needs a value");
    return true;
}

static void check_type_definition(Checker *checker, const Node *declarator, Qualified base)
{
    if (declarator->kind != NODE_DECLARATOR)
        return;
    if (declarator->value)
        refuse(checker, declarator->value, "a type has no initialiser");
    const Type *type = check_dimensions(checker, base.type, declarator);
    Symbol *symbol = declare_name(checker, declarator->name, SYMBOL_TYPE, type);
    symbol->constant = base.constant;
    symbol->meta = base.meta;
}

bool check_declaration(Checker *checker, const Node *node, GPtrArray *statements)
{
    Qualified base = {&WIDE_TYPE, .constant = true};
    switch (node->kind) {
    case NODE_FUNCTION:
    case NODE_PROTOTYPE:
        check_function(checker, node);
        return true;
    case NODE_OLD_CONSTANTS:
        if (lacks_value(checker, node))
            return true;
        note_extension(checker, node_span(checker, node),
                       "UPPAAL 4 and later write const int N = 4;");
        break;
    case NODE_VARIABLES:
    case NODE_TYPEDEF:
        base = check_type(checker, node->type);
        break;
    default:
        return false;
    }
    for (uint32_t i = 0; i < node->item_count; i++) {
        if (node->kind == NODE_TYPEDEF)
            check_type_definition(checker, node->items[i], base);
        else
            check_variable(checker, node->items[i], base, statements);
    }
    return true;
}

void each_item(const Node *node, void (*visit)(const Node *item, void *data), void *data)
{
    for (uint32_t i = 0; i < node->item_count; i++) {
        const Node *item = node->items[i];
        if (item->kind != NODE_ERROR)
            visit(item, data);
        for (uint32_t j = 0; item->kind == NODE_ERROR && j < item->item_count; j++)
            visit(item->items[j], data);
    }
}
