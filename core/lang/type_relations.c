/* Questions about types, and their names in messages. */
#include "core/lang/checker.h"

enum { DEEPEST_TEXT = 4, MOST_MEMBERS_SHOWN = 4 };

bool is_integer(const Type *type)
{
    return type->kind == TYPE_INT || type->kind == TYPE_BOOL;
}

bool is_numeric(const Type *type)
{
    return is_integer(type) || type->kind == TYPE_DOUBLE || type->kind == TYPE_CLOCK;
}

bool is_condition(const Type *type)
{
    return is_integer(type) || type->kind == TYPE_CONSTRAINT;
}

bool type_holds(const Type *type, TypeKind leaf)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    for (uint32_t i = 0; i < type->member_count; i++)
        if (type_holds(type->members[i].type, leaf))
            return true;
    return type->kind == leaf;
}

const Type *leaf_type(const Type *type, uint32_t cell)
{
    while (is_aggregate(type)) {
        if (type->kind == TYPE_ARRAY) {
            type = type->element;
            cell %= type->cells;
            continue;
        }
        const Member *member = type->members;
        while (cell >= member->offset + member->type->cells)
            member++;
        type = member->type;
        cell -= member->offset;
    }
    return type;
}

SymbolKind kind_of_type(const Type *type, SymbolKind otherwise)
{
    while (type && type->kind == TYPE_ARRAY)
        type = type->element;
    if (type && type->kind == TYPE_CLOCK)
        return SYMBOL_CLOCK;
    return type && type->kind == TYPE_CHANNEL ? SYMBOL_CHANNEL : otherwise;
}

static bool same_range(const Type *a, const Type *b)
{
    return a->vague || b->vague || (a->low == b->low && a->high == b->high);
}

static bool members_match(const Type *a, const Type *b, bool exact)
{
    if (a->member_count != b->member_count)
        return false;
    for (uint32_t i = 0; i < a->member_count; i++)
        if (!g_str_equal(a->members[i].name, b->members[i].name) ||
            !types_match(a->members[i].type, b->members[i].type, exact))
            return false;
    return true;
}

static const Type *scalar_index(const Type *array)
{
    return array->index && array->index->kind == TYPE_SCALAR ? array->index : NULL;
}

bool types_match(const Type *a, const Type *b, bool exact)
{
    if (a == b || a->kind != b->kind)
        return a == b;
    switch (a->kind) {
    case TYPE_INT:
        return same_range(a, b) ||
               (!exact && (same_range(a, &WIDE_TYPE) || same_range(b, &WIDE_TYPE)));
    case TYPE_SCALAR:
        return false;
    case TYPE_CHANNEL:
        return a->urgent == b->urgent && a->broadcast == b->broadcast;
    case TYPE_ARRAY:
        return same_range(a, b) && scalar_index(a) == scalar_index(b) &&
               types_match(a->element, b->element, exact);
    case TYPE_RECORD:
        return members_match(a, b, exact);
    default:
        return true;
    }
}

static void append_type(GString *text, const Type *type, unsigned depth);

static void append_record(GString *text, const Type *type, unsigned depth)
{
    g_string_append(text, "struct {");
    uint32_t shown = depth < DEEPEST_TEXT ? MIN(type->member_count, MOST_MEMBERS_SHOWN) : 0;
    for (uint32_t i = 0; i < shown; i++) {
        g_string_append_c(text, ' ');
        append_type(text, type->members[i].type, depth + 1);
        g_string_append_printf(text, " %s;", type->members[i].name);
    }
    g_string_append(text, shown < type->member_count ? " ... }" : " }");
}

static void append_array(GString *text, const Type *type, unsigned depth)
{
    const Type *leaf = type;
    while (leaf->kind == TYPE_ARRAY)
        leaf = leaf->element;
    append_type(text, leaf, depth);
    for (; type != leaf; type = type->element) {
        g_string_append_c(text, '[');
        if (type->low != 0 || scalar_index(type))
            append_type(text, type->index, depth);
        else if (!type->vague)
            g_string_append_printf(text, "%" G_GUINT64_FORMAT, type_width(type));
        g_string_append_c(text, ']');
    }
}

static void append_type(GString *text, const Type *type, unsigned depth)
{
    static const char *const NAMES[] = {
        [TYPE_VOID] = "void",     [TYPE_INT] = "int",       [TYPE_BOOL] = "bool",
        [TYPE_SCALAR] = "scalar", [TYPE_CLOCK] = "clock",   [TYPE_CHANNEL] = "chan",
        [TYPE_DOUBLE] = "double", [TYPE_STRING] = "string", [TYPE_CONSTRAINT] = "clock constraint",
    };
    if (type->kind == TYPE_ARRAY)
        append_array(text, type, depth);
    else if (type->kind == TYPE_RECORD)
        append_record(text, type, depth);
    else
        g_string_append_printf(text, "%s%s%s", type->urgent ? "urgent " : "",
                               type->broadcast ? "broadcast " : "", NAMES[type->kind]);
    if (type->kind == TYPE_INT && !same_range(type, &INT_TYPE) && !same_range(type, &WIDE_TYPE))
        g_string_append_printf(text, "[%d,%d]", type->low, type->high);
    if (type->kind == TYPE_SCALAR && !type->vague)
        g_string_append_printf(text, "[%d]", type->high + 1);
}

const char *type_text(Arena *arena, const Type *type)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_type(text, type, 0);
    return arena_text(arena, text->str, text->len);
}

void *refuse_type(Checker *checker, const Expr *expr, const char *wanted)
{
    const char *subject = quote_span(checker, expr->span);
    if (expr->kind == EXPR_RATE)
        return refuse_at(checker, expr->span, "a rate can only be given, as in x' == 0");
    if (expr->type->kind == TYPE_VOID)
        return refuse_at(checker, expr->span, "expected %s, but %s has no value", wanted, subject);
    const char *type = type_text(checker->arena, expr->type);
    const char *article = expr->type->kind == TYPE_ARRAY ? "an array,"
                          : *type == 'i' || *type == 'u' ? "an"
                                                         : "a";
    return refuse_at(checker, expr->span, "expected %s, but %s is %s %s", wanted, subject, article,
                     type);
}
