/* From the syntax of a type to a Type. */
#include "core/lang/checker.h"

const Type VOID_TYPE = {.kind = TYPE_VOID};
const Type INT_TYPE = {.kind = TYPE_INT, .cells = 1, .low = INT16_MIN, .high = INT16_MAX};
const Type WIDE_TYPE = {.kind = TYPE_INT, .cells = 1, .low = INT32_MIN, .high = INT32_MAX};
const Type BOOL_TYPE = {.kind = TYPE_BOOL, .cells = 1, .low = 0, .high = 1};
const Type CLOCK_TYPE = {.kind = TYPE_CLOCK, .cells = 1};
const Type DOUBLE_TYPE = {.kind = TYPE_DOUBLE, .cells = 1};
const Type STRING_TYPE = {.kind = TYPE_STRING, .cells = 1};
const Type CONSTRAINT_TYPE = {.kind = TYPE_CONSTRAINT, .cells = 1, .low = 0, .high = 1};

static Type *keep(Checker *checker, Type type)
{
    return arena_copy(checker->arena, &type, sizeof type);
}

const Type *range_type(Checker *checker, int32_t low, int32_t high)
{
    return keep(checker, (Type){.kind = TYPE_INT, .cells = 1, .low = low, .high = high});
}

static const Type *vague_type(Checker *checker, TypeKind kind)
{
    return keep(checker, (Type){.kind = kind, .cells = 1, .vague = true});
}

static const Type *check_range(Checker *checker, const Node *node)
{
    const Expr *low = check_constant_integer(checker, node->left, "the bound of a range");
    const Expr *high = check_constant_integer(checker, node->right, "the bound of a range");
    if (!low || !high)
        return NULL;
    if ((low->facts | high->facts) & FACT_UNKNOWN)
        return vague_type(checker, TYPE_INT);
    if (low->value > high->value)
        return refuse(checker, node, "the range from %d to %d is empty", low->value, high->value);
    return range_type(checker, low->value, high->value);
}

/* The range 0 to size - 1. */
static const Type *check_size(Checker *checker, const Node *node, TypeKind kind, const char *what)
{
    const Expr *size = check_constant_integer(checker, node, what);
    if (!size)
        return NULL;
    if (size->facts & FACT_ENUMERATED)
        note_extension(checker, size->span,
                       "in UPPAAL, %s cannot depend on a parameter that the system line fills in",
                       what);
    if (size->facts & FACT_UNKNOWN)
        return vague_type(checker, kind);
    if (size->value < 1)
        return refuse(checker, node, "%s must be at least 1, but is %d", what, size->value);
    return keep(checker, (Type){.kind = kind, .cells = 1, .high = size->value - 1});
}

/* Checks the limits of an array or record. */
static const Type *keep_aggregate(Checker *checker, Type type, uint64_t cells, const Node *node)
{
    if (cells > MAX_CELLS)
        return refuse(checker, node, "this type holds more values than the limit of %d", MAX_CELLS);
    if (type.depth > MAX_TYPE_DEPTH)
        return refuse(checker, node, "this type is nested deeper than the limit of %d levels",
                      MAX_TYPE_DEPTH);
    type.cells = cells;
    return keep(checker, type);
}

static bool add_members(Checker *checker, const Node *node, GArray *members)
{
    Qualified base = check_type(checker, node->type);
    if (base.type && base.constant)
        return refuse(checker, node->type, "a member cannot be constant by itself");
    bool fine = base.type;
    for (uint32_t i = 0; i < node->item_count; i++) {
        const Node *declarator = node->items[i];
        const Type *type = check_dimensions(checker, base.type, declarator);
        if (type && (type->kind == TYPE_VOID || type_holds(type, TYPE_STRING)))
            type = refuse(checker, node->type, "a member cannot be a %s",
                          type_text(checker->arena, type));
        if (type && type_holds(type, TYPE_CHANNEL))
            note_extension(checker, node_span(checker, node), "UPPAAL has no channels in records");
        if (declarator->value)
            type = refuse(checker, declarator->value, "a member has no initialiser of its own");
        if (!type || !declarator->name) {
            fine = false;
            continue;
        }
        Member member = {declarator->name->text, type, 0, node_span(checker, declarator->name)};
        g_array_append_val(members, member);
    }
    return fine;
}

static const Type *check_record(Checker *checker, const Node *node)
{
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Member));
    bool fine = true;
    for (uint32_t i = 0; i < node->item_count; i++)
        if (node->items[i]->kind == NODE_VARIABLES)
            fine &= add_members(checker, node->items[i], members);
    if (!fine || members->len == 0)
        return NULL;

    Scope *names = scope_new(checker->arena, NULL);
    Type record = {.kind = TYPE_RECORD, .member_count = members->len};
    uint64_t cells = 0;
    for (guint i = 0; i < members->len; i++) {
        Member *member = &g_array_index(members, Member, i);
        if (!name_is_free(checker, names, member->name, member->span))
            return NULL;
        Symbol symbol = symbol_of_member(member);
        scope_add(checker->arena, names, symbol.kind, symbol.name, symbol.span);
        note_mention(checker, symbol.span, &symbol);
        member->offset = cells;
        cells += member->type->cells;
        record.depth = MAX(record.depth, member->type->depth + 1);
    }
    record.members = arena_copy(checker->arena, members->data, members->len * sizeof(Member));
    return keep_aggregate(checker, record, cells, node->op);
}

static Qualified check_type_name(Checker *checker, const Node *name)
{
    const Symbol *symbol = resolve_name(checker, name);
    if (symbol && symbol->kind != SYMBOL_TYPE)
        symbol = refuse(checker, name, "expected a type, but '%s' is a %s", symbol->name,
                        symbol_kind_name(symbol->kind));
    return symbol ? (Qualified){symbol->type, symbol->constant, symbol->meta} : (Qualified){0};
}

static const Type *check_keyword_type(Checker *checker, const Node *node, bool constant)
{
    if (node_has_op(node, "int") && (node->left || node->right))
        return check_range(checker, node);
    if (node_has_op(node, "int"))
        return constant ? &WIDE_TYPE : &INT_TYPE;
    if (node_has_op(node, "bool"))
        return &BOOL_TYPE;
    if (node_has_op(node, "clock"))
        return &CLOCK_TYPE;
    if (node_has_op(node, "hybrid clock"))
        return keep(checker, (Type){.kind = TYPE_CLOCK, .cells = 1, .hybrid = true});
    if (node_has_op(node, "chan"))
        return keep(checker, (Type){.kind = TYPE_CHANNEL, .cells = 1});
    if (node_has_op(node, "void"))
        return &VOID_TYPE;
    if (node_has_op(node, "scalar"))
        return check_size(checker, node->value, TYPE_SCALAR, "the size of a scalar set");
    return check_record(checker, node);
}

static bool has_qualifier(const Node *type, const char *word)
{
    for (uint32_t i = 0; i < type->item_count; i++)
        if (g_str_equal(type->items[i]->text, word))
            return true;
    return false;
}

static const Type *qualify_channels(Checker *checker, const Type *type, const Node *node)
{
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_CHANNEL)
        return refuse(checker, node, "only a channel can be urgent or broadcast");
    Type *copy = keep(checker, *type);
    if (type->kind == TYPE_ARRAY) {
        copy->element = qualify_channels(checker, type->element, node);
        return copy->element ? copy : NULL;
    }
    copy->urgent |= has_qualifier(node, "urgent");
    copy->broadcast |= has_qualifier(node, "broadcast");
    return copy;
}

Qualified check_type(Checker *checker, const Node *node)
{
    if (!node || !enter_nesting(checker, node))
        return (Qualified){0};
    bool constant = has_qualifier(node, "const");
    Qualified result = node->op ? (Qualified){.type = check_keyword_type(checker, node, constant)}
                                : check_type_name(checker, node->name);
    checker->nesting--;
    result.constant |= constant;
    result.meta |= has_qualifier(node, "meta");
    if (result.type && (has_qualifier(node, "urgent") || has_qualifier(node, "broadcast")))
        result.type = qualify_channels(checker, result.type, node);
    if (result.type && (result.constant || result.meta) &&
        (type_holds(result.type, TYPE_CLOCK) || type_holds(result.type, TYPE_CHANNEL)))
        result.type = refuse(checker, node, "a clock or channel cannot be const or meta");
    if (node->item_count > 1 && g_str_equal(node->items[0]->text, "broadcast"))
        note_extension(checker, node_span(checker, node),
                       "UPPAAL needs 'urgent' before 'broadcast'");
    return result;
}

static const Type *require_range(Checker *checker, const Type *type, const Node *node)
{
    if (type && type->kind != TYPE_INT && type->kind != TYPE_SCALAR)
        return refuse(checker, node, "expected a range of integers or a scalar set, but this is %s",
                      type_text(checker->arena, type));
    return type;
}

static const Type *check_dimension(Checker *checker, const Type *element, const Node *size)
{
    if (!size)
        return NULL;
    const Symbol *named = size->kind == NODE_IDENTIFIER ? find_symbol(checker, size->text) : NULL;
    const Type *index = NULL, *range = NULL;
    if (size->kind == NODE_TYPE)
        range = index = require_range(checker, check_type(checker, size).type, size);
    else if (named && named->kind == SYMBOL_TYPE)
        range = index = require_range(checker, check_type_name(checker, size).type, size);
    else
        range = check_size(checker, size, TYPE_INT, "the size of an array");
    if (!range || !element)
        return NULL;
    if (element->kind == TYPE_VOID)
        return refuse(checker, size, "there are no arrays of void");
    Type array = {.kind = TYPE_ARRAY,
                  .low = range->low,
                  .high = range->high,
                  .element = element,
                  .index = index,
                  .vague = range->vague,
                  .depth = element->depth + 1};
    return keep_aggregate(checker, array, type_width(range) * element->cells, size);
}

const Type *check_dimensions(Checker *checker, const Type *element, const Node *declarator)
{
    for (uint32_t i = declarator->item_count; i-- > 0;)
        if (declarator->items[i]->kind == NODE_DIMENSION)
            element = check_dimension(checker, element, declarator->items[i]->value);
    return element;
}

const Variable *check_binding(Checker *checker, const Node *binding)
{
    if (!binding || !binding->name)
        return NULL;
    const Type *type =
        require_range(checker, check_type(checker, binding->type).type, binding->type);
    Symbol *symbol = declare_name(checker, binding->name, SYMBOL_CONSTANT, type);
    if (!type)
        return NULL;
    const Variable *variable =
        new_variable(checker, symbol->name, type, STORAGE_BOUND, symbol->span);
    symbol->value = new_reference(checker, variable, 0, symbol->span);
    return variable;
}
