#include "core/pattern/named.h"

#include "core/lang/essence.h"
#include "core/pattern/requirement.h"
#include "core/pattern/words.h"

static Piece next_braces(const char *at)
{
    Piece piece = at ? next_piece(at) : (Piece){0};
    while (piece.start && (!piece_is_braced(piece) || piece_is_open(piece)))
        piece = next_piece(piece.end);
    return piece;
}

static Piece first_braces(const char *query)
{
    const char *formula = after_opening(query, LTL_OPENING);
    return next_braces(formula ? formula : after_opening(query, PATTERN_OPENING));
}

static void clear_named(void *item)
{
    NamedCondition *named = item;
    g_free(named->name);
    g_free(named->condition);
}

GArray *named_conditions(const Document *document)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(NamedCondition));
    g_array_set_clear_func(all, clear_named);
    g_autoptr(GPtrArray) queries = element_children(document_model(document), ELEMENT_QUERY);
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i];
        for (Piece piece = first_braces(element_text(query, FIELD_FORMULA)); piece.start;
             piece = next_braces(piece.end)) {
            g_autofree char *content = piece_content(piece);
            char *name = content_name(content);
            if (name)
                g_array_append_vals(
                    all, &(NamedCondition){name, g_strdup(content_condition(content)), query->id},
                    1);
        }
    }
    return all;
}

/* What the braces shall hold instead, for the caller to free; or NULL. */
typedef char *Replacer(const void *data, const char *content);

static char *replace_contents(const char *query, Replacer *replace, const void *data)
{
    GString *text = g_string_new(NULL);
    const char *copied = query;
    for (Piece piece = first_braces(query); piece.start; piece = next_braces(piece.end)) {
        g_autofree char *content = piece_content(piece), *replacement = replace(data, content);
        if (!replacement || g_str_equal(replacement, content))
            continue;
        g_string_append_printf(text, "%.*s{%s}", (int)(piece.start - copied), copied, replacement);
        copied = piece.end;
    }
    return g_string_free(g_string_append(text, copied), FALSE);
}

static char *spell_out(const void *data, const char *content)
{
    const GArray *all = data;
    for (unsigned i = 0; i < all->len; i++) {
        const NamedCondition *named = &g_array_index(all, NamedCondition, i);
        if (g_str_equal(named->name, content))
            return g_strconcat(named->name, ": ", named->condition, NULL);
    }
    return NULL;
}

char *spell_out_names(const Document *document, const char *query)
{
    g_autoptr(GArray) all = named_conditions(document);
    g_auto(Requirement) requirement;
    if (!requirement_read(query, &requirement))
        return replace_contents(query, spell_out, all);
    bool changed = false;
    for (unsigned slot = 0; slot < SLOT_N; slot++) {
        char *whole = requirement.slots[slot] ? spell_out(all, requirement.slots[slot]) : NULL;
        if (whole) {
            g_free(requirement.slots[slot]);
            requirement.slots[slot] = whole;
            changed = true;
        }
    }
    return changed ? requirement_query(&requirement) : g_strdup(query);
}

static bool say_the_same(const char *a, const char *b)
{
    g_autoptr(GString) first = g_string_new(NULL), second = g_string_new(NULL);
    essence_append(first, a);
    essence_append(second, b);
    return g_string_equal(first, second);
}

static char *define(const void *data, const char *content)
{
    const NamedCondition *wanted = data;
    g_autofree char *name = content_name(content);
    bool concerned =
        name ? g_str_equal(name, wanted->name)
             : g_str_equal(content, wanted->name) || say_the_same(content, wanted->condition);
    return concerned ? g_strconcat(wanted->name, ": ", wanted->condition, NULL) : NULL;
}

char *with_definition(const char *query, const char *name, const char *condition)
{
    return replace_contents(query, define, &(NamedCondition){(char *)name, (char *)condition});
}
