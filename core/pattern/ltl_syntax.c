#include "core/pattern/ltl_syntax.h"

static const struct {
    const char *word;
    LtlOperator op;
} OPERATORS[] = {
    {"!", LTL_NOT},        {"not", LTL_NOT},   {"X", LTL_NEXT},      {"G", LTL_ALWAYS},
    {"F", LTL_EVENTUALLY}, {"&&", LTL_AND},    {"and", LTL_AND},     {"||", LTL_OR},
    {"or", LTL_OR},        {"->", LTL_IMPLY},  {"imply", LTL_IMPLY}, {"U", LTL_UNTIL},
    {"W", LTL_WEAK_UNTIL}, {"R", LTL_RELEASE},
};

typedef struct {
    Arena *arena;
    AtomReader *read_atom;
    void *data;
} Reader;

static const Ltl *keep(const Reader *reader, Ltl formula)
{
    return arena_copy(reader->arena, &formula, sizeof formula);
}

static const Ltl *apply(const Reader *reader, const char *word, const Ltl *left, const Ltl *right)
{
    for (size_t i = 0; i < G_N_ELEMENTS(OPERATORS); i++)
        if (g_str_equal(word, OPERATORS[i].word))
            return keep(reader, (Ltl){OPERATORS[i].op, .left = left, .right = right});
    /* GF and FG. */
    return apply(reader, (char[]){word[0], '\0'}, apply(reader, word + 1, left, NULL), NULL);
}

static const Ltl *read_node(const Reader *reader, const Node *node, unsigned depth)
{
    if (depth > MOST_LTL_DEPTH)
        return NULL;
    if (node->kind == NODE_PARENTHESISED)
        return read_node(reader, node->value, depth + 1);
    if (node->kind == NODE_BOOLEAN)
        return keep(reader, (Ltl){g_str_equal(node->text, "true") ? LTL_TRUE : LTL_FALSE});
    if (node->kind == NODE_ATOM)
        return keep(reader, (Ltl){LTL_ATOM, reader->read_atom(reader->data, node)});
    const Ltl *left = read_node(reader, node->left, depth + 1);
    const Ltl *right = left && node->right ? read_node(reader, node->right, depth + 1) : NULL;
    return left && (right || !node->right) ? apply(reader, node->op->text, left, right) : NULL;
}

const Ltl *ltl_read(Arena *arena, const Node *node, AtomReader *read_atom, void *data)
{
    return read_node(&(Reader){arena, read_atom, data}, node, 0);
}
