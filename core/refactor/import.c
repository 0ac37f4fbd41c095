/* Finds the global declarations that a component needs, and carries them into another model. */
#include "core/hierarchy/hierarchy.h"
#include "core/lang/syntax.h"
#include "core/refactor/edits.h"

#include <string.h>

/* The global declarations of a model. A piece is one declarator with its type, or one function. */
typedef struct {
    const Node *item, *declarator; /* the same for a function */
    bool needed;
} Piece;

typedef struct {
    ElementId owner;
    Syntax *syntax;
    GArray *pieces; /* in the order of the text */
} Globals;

static void globals_clear(Globals *globals)
{
    syntax_free(globals->syntax);
    g_array_unref(globals->pieces);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Globals, globals_clear)

static Globals read_globals(Parser *parser, const Document *document)
{
    const Element *owner = document_globals(document);
    const char *text = element_text(owner, FIELD_DECLARATIONS);
    Globals globals = {owner->id, syntax_parse(parser, ENTRY_DECLARATIONS, text),
                       g_array_new(FALSE, FALSE, sizeof(Piece))};
    const Node *root = globals.syntax->root;
    for (uint32_t i = 0; i < root->item_count; i++) {
        const Node *item = root->items[i];
        bool has_declarators = item->item_count && item->items[0]->kind == NODE_DECLARATOR;
        for (uint32_t j = 0; j < (has_declarators ? item->item_count : 1); j++)
            g_array_append_vals(globals.pieces,
                                &(Piece){item, has_declarators ? item->items[j] : item, false}, 1);
    }
    return globals;
}

static Piece *piece_number(const Globals *globals, guint index)
{
    return &g_array_index(globals->pieces, Piece, index);
}

static void need(Globals *globals, const Mention *mention)
{
    Span span = mention->definition;
    if (span.element != globals->owner || span.field != FIELD_DECLARATIONS)
        return;
    for (guint i = 0; i < globals->pieces->len; i++) {
        Piece *piece = piece_number(globals, i);
        piece->needed |=
            piece->declarator->start <= span.start && span.end <= piece->declarator->end;
    }
}

/* What all the declarators of a declaration share ends here. */
static uint32_t type_end(const Piece *piece)
{
    return piece->item == piece->declarator ? piece->item->start : piece->item->items[0]->start;
}

static bool piece_holds(const Piece *piece, Span span)
{
    return (span.start >= piece->item->start && span.end <= type_end(piece)) ||
           (span.start >= piece->declarator->start && span.end <= piece->declarator->end);
}

/* A declaration uses only earlier ones, so one pass from the end finds them all. */
static void mark_needed(Globals *globals, const Document *document, const Analysis *analysis,
                        ElementId component)
{
    unsigned count = 0;
    const Mention *mentions = analysis_all_mentions(analysis, &count);
    for (unsigned i = 0; i < count; i++) {
        const Element *element = document_find(document, mentions[i].span.element);
        if (element->id == component || (element->parent && element->parent->id == component))
            need(globals, &mentions[i]);
    }
    mentions = analysis_mentions(analysis, globals->owner, FIELD_DECLARATIONS, &count);
    for (guint i = globals->pieces->len; i-- > 0;)
        for (unsigned j = 0; piece_number(globals, i)->needed && j < count; j++)
            if (piece_holds(piece_number(globals, i), mentions[j].span))
                need(globals, &mentions[j]);
}

GArray *refactor_needed_declarations(const Document *document, const Analysis *analysis,
                                     ElementId component)
{
    g_autoptr(Parser) parser = parser_new();
    g_auto(Globals) globals = read_globals(parser, document);
    mark_needed(&globals, document, analysis, component);
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    const Node *last = NULL;
    for (guint i = 0; i < globals.pieces->len; i++) {
        const Piece *piece = piece_number(&globals, i);
        if (!piece->needed || piece->item == last)
            continue;
        last = piece->item;
        g_array_append_vals(spans,
                            &(Span){globals.owner, FIELD_DECLARATIONS, last->start, last->end}, 1);
    }
    return spans;
}

static char *piece_text(const Globals *globals, const Piece *piece)
{
    const char *text = globals->syntax->text;
    const Node *item = piece->item, *own = piece->declarator;
    return g_strdup_printf("%.*s%.*s%s", (int)(type_end(piece) - item->start), text + item->start,
                           (int)(own->end - own->start), text + own->start, own == item ? "" : ";");
}

/* The same but for blanks and comments. */
static bool read_alike(const char *a, const char *b)
{
    g_autoptr(GRegex) filler = g_regex_new("\\s+|//[^\\n]*|/\\*.*?\\*/", G_REGEX_DOTALL, 0, NULL);
    g_autofree char *bare_a = g_regex_replace_literal(filler, a, -1, 0, "", 0, NULL);
    g_autofree char *bare_b = g_regex_replace_literal(filler, b, -1, 0, "", 0, NULL);
    return !g_strcmp0(bare_a, bare_b);
}

static const Piece *find_piece(const Globals *globals, const Node *name)
{
    for (guint i = 0; name && i < globals->pieces->len; i++) {
        const Node *other = piece_number(globals, i)->declarator->name;
        if (other && g_str_equal(other->text, name->text))
            return piece_number(globals, i);
    }
    return NULL;
}

static bool append_missing(GString *text, const Globals *from, const Globals *into, GError **error)
{
    for (guint i = 0; i < from->pieces->len; i++) {
        const Piece *piece = piece_number(from, i);
        if (!piece->needed)
            continue;
        const Piece *present = find_piece(into, piece->declarator->name);
        g_autofree char *wanted = piece_text(from, piece);
        g_autofree char *found = present ? piece_text(into, present) : NULL;
        if (present && !read_alike(wanted, found))
            return refactor_refuse(
                error, "both models declare '%s', but differently; rename it in one of them",
                piece->declarator->name->text);
        if (!present)
            g_string_append_printf(
                text, "%s%s\n", text->len && text->str[text->len - 1] != '\n' ? "\n" : "", wanted);
    }
    return true;
}

GPtrArray *refactor_import_declarations(const Document *source, ElementId component,
                                        const Document *target, GError **error)
{
    g_autoptr(Parser) parser = parser_new();
    g_auto(Globals) from = read_globals(parser, source);
    g_auto(Globals) into = read_globals(parser, target);
    if (from.syntax->error || into.syntax->error)
        return refactor_refuse(
            error, "the global declarations of %s model have a syntax error; mend that first",
            from.syntax->error ? "the other" : "this");
    g_autoptr(Analysis) analysis = analysis_new(source);
    if (component != from.owner) /* else they come along as its own */
        mark_needed(&from, source, analysis, component);
    g_autoptr(GString) text = g_string_new(into.syntax->text);
    if (!append_missing(text, &from, &into, error))
        return NULL;
    g_autoptr(GPtrArray) edits = edits_new();
    if (text->len > strlen(into.syntax->text))
        edits_add(edits, into.owner, FIELD_DECLARATIONS, g_strdup(text->str));

    g_autoptr(Analysis) before = analysis_new(target);
    g_autoptr(Analysis) after = analyse_edited(target, edits);
    const Diagnostic *clash = find_new_error(before, after);
    if (clash && strstr(clash->message, "already"))
        return refactor_refuse(error, "%s", clash->message);
    return g_steal_pointer(&edits);
}
