#include "core/lang/ceilings.h"
#include "core/lang/parser.h"

#include <stddef.h>
#include <string.h>

static const char *const KIND_NAMES[] = {
#define X(name) #name,
    NODE_KINDS(X)
#undef X
};

static const struct {
    const char *field;
    size_t offset;
} MEMBERS[] = {
    {"name", offsetof(Node, name)},   {"type", offsetof(Node, type)},
    {"operator", offsetof(Node, op)}, {"parameters", offsetof(Node, parameters)},
    {"value", offsetof(Node, value)}, {"left", offsetof(Node, left)},
    {"right", offsetof(Node, right)}, {"condition", offsetof(Node, condition)},
    {"body", offsetof(Node, body)},
};

Entry entry_of_field(Field field)
{
    switch (field) {
    case FIELD_DECLARATIONS:
    case FIELD_INSTANTIATION:
    case FIELD_SYSTEM:
        return ENTRY_DECLARATIONS;
    case FIELD_PARAMETERS:
        return ENTRY_PARAMETERS;
    case FIELD_INVARIANT:
    case FIELD_GUARD:
    case FIELD_UPDATE:
    case FIELD_PROBABILITY:
    case FIELD_ARGUMENTS:
        return ENTRY_EXPRESSIONS;
    case FIELD_SELECT:
        return ENTRY_BINDINGS;
    case FIELD_SYNC:
        return ENTRY_SYNCHRONISATION;
    case FIELD_RATE:
        return ENTRY_RATE;
    case FIELD_FORMULA:
        return ENTRY_QUERY;
    default:
        return ENTRY_NONE;
    }
}

bool node_has_op(const Node *node, const char *text)
{
    return node->op && g_str_equal(node->op->text, text);
}

static NodeKind kind_of_symbol(const TSLanguage *language, TSSymbol symbol)
{
    if (ts_language_symbol_type(language, symbol) == TSSymbolTypeRegular)
        for (size_t kind = 0; kind < G_N_ELEMENTS(KIND_NAMES); kind++)
            if (!g_ascii_strcasecmp(KIND_NAMES[kind], ts_language_symbol_name(language, symbol)))
                return (NodeKind)kind;
    return NODE_TOKEN;
}

Parser *parser_new(void)
{
    const TSLanguage *language = tree_sitter_uppaal();
    Parser *parser = g_new0(Parser, 1);
    parser->parser = ts_parser_new();
    parser->patience = (uint64_t)MAX_PARSE_SECONDS * G_USEC_PER_SEC;
    if (!ts_parser_set_language(parser->parser, language))
        g_error("the tree-sitter library is too old for the grammar");

    parser->kinds = g_new(NodeKind, ts_language_symbol_count(language));
    for (uint32_t symbol = 0; symbol < ts_language_symbol_count(language); symbol++)
        parser->kinds[symbol] = kind_of_symbol(language, symbol);
    parser->members = g_new0(size_t, ts_language_field_count(language) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(MEMBERS); i++) {
        const char *field = MEMBERS[i].field;
        parser->members[ts_language_field_id_for_name(language, field, strlen(field))] =
            MEMBERS[i].offset;
    }
    return parser;
}

void parser_free(Parser *parser)
{
    if (!parser)
        return;
    ts_parser_delete(parser->parser);
    if (parser->highlights)
        ts_query_delete(parser->highlights);
    g_free(parser->kinds);
    g_free(parser->members);
    g_free(parser);
}

/* The tree is copied without recursion, since a long chain of operators is as deep as it is long.
 * Each open node's items lie at the end of `items`; meanwhile its item_count says where they start.
 */
typedef struct {
    const Parser *parser;
    Syntax *syntax;
    TSTreeCursor cursor;
    GPtrArray *open, *items;
} Copier;

static bool has_text(NodeKind kind)
{
    return kind >= NODE_SIGN || kind == NODE_TOKEN || kind == NODE_EMPTY ||
           kind == NODE_QUALIFIER || kind == NODE_PATH_QUANTIFIER;
}

/* Returns whether the cursor's node is now open, to have its children copied. */
static bool copy_node(Copier *copier)
{
    TSNode source = ts_tree_cursor_current_node(&copier->cursor);
    TSSymbol symbol = ts_node_symbol(source);
    NodeKind kind = symbol == (TSSymbol)-1 ? NODE_ERROR : copier->parser->kinds[symbol];
    if (kind == NODE_COMMENT || ts_node_is_missing(source))
        return false;
    TSFieldId field = kind == NODE_ERROR ? 0 : ts_tree_cursor_current_field_id(&copier->cursor);
    if (kind == NODE_TOKEN && !field)
        return false;

    Node *node = ARENA_NEW(copier->syntax->arena, Node, 1);
    *node = (Node){.kind = kind,
                   .start = unmarked(ts_node_start_byte(source)),
                   .end = unmarked(ts_node_end_byte(source)),
                   .text = ""};
    if (field) {
        char *parent = copier->open->pdata[copier->open->len - 1];
        *(const Node **)(parent + copier->parser->members[field]) = node;
    } else {
        g_ptr_array_add(copier->items, node);
    }
    if (has_text(kind)) {
        node->text = kind == NODE_TOKEN
                         ? ts_node_type(source)
                         : arena_text(copier->syntax->arena, copier->syntax->text + node->start,
                                      node->end - node->start);
        return false;
    }
    node->item_count = copier->items->len;
    g_ptr_array_add(copier->open, node);
    return true;
}

static void close_node(Copier *copier)
{
    Node *node = g_ptr_array_steal_index(copier->open, copier->open->len - 1);
    uint32_t first = node->item_count;
    node->item_count = copier->items->len - first;
    if (node->item_count)
        node->items = arena_copy(copier->syntax->arena, copier->items->pdata + first,
                                 node->item_count * sizeof(Node *));
    g_ptr_array_set_size(copier->items, (int)first);
    if (node->kind == NODE_OLD_CONSTANTS || (node->kind == NODE_PARAMETERS && node->op) ||
        (node->kind == NODE_PARAMETER && !node->type))
        copier->syntax->version_3 = true;
}

static const Node *copy_tree(const Parser *parser, Syntax *syntax, const TSTree *tree)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    Copier copier = {parser, syntax, ts_tree_cursor_new(ts_tree_root_node(tree)), open, items};
    do {
        if (copy_node(&copier)) {
            if (ts_tree_cursor_goto_first_child(&copier.cursor))
                continue;
            close_node(&copier);
        }
        while (open->len && !ts_tree_cursor_goto_next_sibling(&copier.cursor)) {
            ts_tree_cursor_goto_parent(&copier.cursor);
            close_node(&copier);
        }
    } while (open->len);
    ts_tree_cursor_delete(&copier.cursor);

    Node *root = items->pdata[0];
    root->kind = NODE_TEXT;
    root->start = 0;
    root->end = strlen(syntax->text);
    return root;
}

/* Sets the root, and returns whether the text is well formed. */
static bool read_as(Parser *parser, Entry entry, Syntax *syntax)
{
    TSTree *tree = parser_run(parser, entry, syntax->text, strlen(syntax->text));
    if (!tree)
        return false;
    bool well_formed = !ts_node_has_error(ts_tree_root_node(tree));
    syntax->root = copy_tree(parser, syntax, tree);
    ts_tree_delete(tree);
    return well_formed;
}

static bool read_foreign_query(Parser *parser, Syntax *syntax)
{
    const Node *broken = syntax->root;
    read_as(parser, ENTRY_WORDS, syntax);
    syntax->foreign_query = foreign_query_feature(syntax->root);
    if (!syntax->foreign_query)
        syntax->root = broken;
    return syntax->foreign_query;
}

Syntax *syntax_parse(Parser *parser, Entry entry, const char *text)
{
    static const Node EMPTY = {.kind = NODE_TEXT, .text = ""};
    Arena *arena = arena_new();
    Syntax *syntax = ARENA_NEW(arena, Syntax, 1);
    size_t length = strlen(text);
    *syntax = (Syntax){.text = arena_text(arena, text, length), .root = &EMPTY, .arena = arena};
    if (length > MAX_TEXT_BYTES)
        syntax->error = arena_printf(arena, "this text is longer than the limit of %d MiB",
                                     MAX_TEXT_BYTES >> 20);
    else if (length && entry != ENTRY_NONE && !read_as(parser, entry, syntax) &&
             !(entry == ENTRY_QUERY && read_foreign_query(parser, syntax)))
        syntax_explain(parser, entry, syntax);
    return syntax;
}

void syntax_free(Syntax *syntax)
{
    if (syntax)
        arena_free(syntax->arena);
}
