#include "core/export/clocks.h"

#include "core/lang/syntax.h"

#include <string.h>

/* Each table maps a name to whether it is a clock, or a clock's type. Fields are ".field". */
struct Clocks {
    GHashTable *variables, *types;
    const Clocks *outer;
};

static bool is_clock_name(const Clocks *scope, const char *name, bool of_type)
{
    for (void *is_clock; scope; scope = scope->outer)
        if (g_hash_table_lookup_extended(of_type ? scope->types : scope->variables, name, NULL,
                                         &is_clock))
            return is_clock;
    return false;
}

static bool is_clock_type(const Clocks *scope, const Node *type)
{
    return type && (node_has_op(type, "clock") || node_has_op(type, "hybrid clock") ||
                    (type->name && is_clock_name(scope, type->name->text, true)));
}

/* A later declaration hides an earlier one. Fields of different records cannot be told apart. */
static void declare(GHashTable *names, const char *prefix, const Node *name, bool is_clock)
{
    if (name && (is_clock || !*prefix))
        g_hash_table_insert(names, g_strconcat(prefix, name->text, NULL),
                            GINT_TO_POINTER(is_clock));
}

static void read_items(const Clocks *scope, const Node *parent, const char *prefix)
{
    for (uint32_t i = 0; i < parent->item_count; i++) {
        const Node *node = parent->items[i];
        bool is_clock = is_clock_type(scope, node->type);
        if (node->kind == NODE_PARAMETERS)
            read_items(scope, node, prefix);
        if (node->kind == NODE_PARAMETER)
            declare(scope->variables, prefix, node->name, is_clock);
        if (node->kind != NODE_VARIABLES && node->kind != NODE_TYPEDEF)
            continue;
        if (node->type)
            read_items(scope, node->type, ".");
        for (uint32_t k = 0; k < node->item_count; k++)
            declare(node->kind == NODE_TYPEDEF ? scope->types : scope->variables, prefix,
                    node->items[k]->name, is_clock);
    }
}

static void read_field(const Clocks *scope, Parser *parser, const Element *element, Field field)
{
    if (!element)
        return;
    g_autoptr(Syntax) syntax =
        syntax_parse(parser, entry_of_field(field), element_text(element, field));
    read_items(scope, syntax->root, "");
}

static Clocks *clocks_new(const Clocks *outer)
{
    Clocks clocks = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), outer};
    return g_memdup2(&clocks, sizeof clocks);
}

Clocks *clocks_of_model(const Document *document)
{
    g_autoptr(Parser) parser = parser_new();
    Clocks *scope = clocks_new(NULL);
    const Element *model = document_model(document);
    read_field(scope, parser, model, FIELD_DECLARATIONS);
    /* In a project, the main component's declarations are the globals. */
    read_field(scope, parser, document_find(document, element_reference(model, FIELD_MAIN)),
               FIELD_DECLARATIONS);
    return scope;
}

Clocks *clocks_of_component(const Clocks *globals, const Element *component)
{
    g_autoptr(Parser) parser = parser_new();
    Clocks *scope = clocks_new(globals);
    read_field(scope, parser, component, FIELD_PARAMETERS);
    read_field(scope, parser, component, FIELD_DECLARATIONS);
    return scope;
}

void clocks_free(Clocks *clocks)
{
    if (!clocks)
        return;
    g_hash_table_unref(clocks->variables);
    g_hash_table_unref(clocks->types);
    g_free(clocks);
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_' || text[length] & 0x80)
        length++;
    return length;
}

static bool names_clock(const Clocks *clocks, const char *line, size_t offset, size_t length)
{
    bool is_field = offset && line[offset - 1] == '.';
    g_autofree char *name = g_strndup(line + offset - is_field, length + is_field);
    return is_clock_name(clocks, name, false);
}

size_t clocks_next_piece(const Clocks *clocks, const char *line, size_t offset, bool *is_clock)
{
    *is_clock = false;
    size_t at = offset;
    while (line[at] && !g_str_has_prefix(line + at, "//")) {
        size_t length = word_length(line + at);
        if (length && names_clock(clocks, line, at, length)) {
            *is_clock = at == offset;
            return *is_clock ? length : at - offset;
        }
        at += MAX(length, 1);
    }
    return strlen(line + offset);
}
