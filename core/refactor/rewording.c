#include "core/refactor/rewording.h"

#include "core/lang/checker.h"

#include <string.h>

Splicer splicer_start(const char *text, uint32_t start, uint32_t end)
{
    return (Splicer){text, start, end, g_string_new(NULL)};
}

void splicer_replace(Splicer *splicer, uint32_t start, uint32_t end, const char *replacement)
{
    g_string_append_len(splicer->result, splicer->text + splicer->copied, start - splicer->copied);
    g_string_append(splicer->result, replacement);
    splicer->copied = end;
}

char *splicer_finish(Splicer *splicer)
{
    splicer_replace(splicer, splicer->end, splicer->end, "");
    return g_string_free(g_steal_pointer(&splicer->result), FALSE);
}

static int later_first(const void *a, const void *b)
{
    uint32_t first = (*(const Node *const *)a)->start, second = (*(const Node *const *)b)->start;
    return (first < second) - (first > second);
}

char *reword_node(const char *text, const Node *node, NodeRewording rewording, void *data)
{
    Splicer splicer = splicer_start(text, node->start, node->end);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (g_ptr_array_add(pending, (Node *)node); pending->len;) {
        const Node *next = g_ptr_array_steal_index(pending, pending->len - 1);
        g_autofree char *replacement = rewording(next, data);
        if (replacement) {
            splicer_replace(&splicer, next->start, next->end, replacement);
            continue;
        }
        /* The name after a dot means nothing by itself. */
        const Node *named[] = {next->kind == NODE_MEMBER ? NULL : next->name,
                               next->type,
                               next->parameters,
                               next->value,
                               next->left,
                               next->right,
                               next->condition,
                               next->body};
        guint first = pending->len;
        for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
            if (named[i])
                g_ptr_array_add(pending, (Node *)named[i]);
        for (uint32_t i = 0; i < next->item_count; i++)
            g_ptr_array_add(pending, (Node *)next->items[i]);
        qsort(pending->pdata + first, pending->len - first, sizeof(void *), later_first);
    }
    return splicer_finish(&splicer);
}

/* Whether the second name continues the path of the first. Brackets that close in between are added
 * to `closers`. */
static bool continues_path(const char *text, const Mention *name, GString *closers)
{
    g_autofree char *gap = g_strndup(text + name->span.end, name[1].span.start - name->span.end);
    g_autoptr(GRegex) filler = g_regex_new("\\s+|//[^\\n]*|/\\*.*?\\*/", G_REGEX_DOTALL, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(filler, gap, -1, 0, "", 0, NULL);
    size_t brackets = strspn(bare, ")");
    if (!g_str_equal(gap, "_") && !g_str_equal(bare + brackets, "."))
        return false;
    g_string_append_len(closers, bare, (gssize)brackets);
    return true;
}

static const Instance *child_named(const Instance *parent, const Mention *name)
{
    for (guint i = 0; name->kind == SYMBOL_PROCESS && i < parent->children->len; i++) {
        const Instance *child = parent->children->pdata[i];
        if (child->element->id == name->definition.element)
            return child;
    }
    return NULL;
}

typedef struct {
    uint32_t start, end;
    char *text;
} Patch;

static void patch_clear(void *patch)
{
    g_free(((Patch *)patch)->text);
}

static int earlier_first(const void *a, const void *b)
{
    uint32_t first = ((const Patch *)a)->start, second = ((const Patch *)b)->start;
    return (first > second) - (first < second);
}

static void patch_references(GArray *patches, const Hierarchy *hierarchy, const Analysis *analysis,
                             const Element *query, Rewording rewording, void *data)
{
    const char *text = element_text(query, FIELD_FORMULA);
    const Instance *main = hierarchy_main(hierarchy);
    unsigned count = 0;
    const Mention *names = analysis_mentions(analysis, query->id, FIELD_FORMULA, &count);
    for (unsigned i = 0; main && i < count; i++) {
        bool is_main = names[i].kind == SYMBOL_COMPONENT &&
                       names[i].definition.element == main->part->component->id;
        const Instance *instance = is_main ? main : child_named(main, &names[i]);
        g_autoptr(GString) closers = g_string_new(NULL);
        uint32_t start = names[i].span.start;
        while (instance && i + 1 < count && continues_path(text, &names[i], closers)) {
            const Mention *next = &names[++i];
            if (next->kind == SYMBOL_PROCESS) {
                instance = child_named(instance, next);
                continue;
            }
            g_autofree char *written = g_strndup(text + start, next[-1].span.end - start);
            bool plain = !strchr(written, ')');
            Reference reference = {instance, next, plain ? written : instance->path};
            g_autofree char *replacement = rewording(&reference, data);
            if (replacement)
                g_array_append_vals(
                    patches,
                    &(Patch){start, next->span.end, g_strconcat(replacement, closers->str, NULL)},
                    1);
            break;
        }
    }
}

/* The names in the new texts, but for those behind a dot, which nothing can hide. */
static GHashTable *names_brought_in(const GArray *patches)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < patches->len; i++) {
        const char *text = g_array_index(patches, Patch, i).text;
        for (const char *at = text; *at; at += MAX(identifier_length(at), 1))
            if (identifier_length(at) && (at == text || at[-1] != '.'))
                g_hash_table_add(names, g_strndup(at, identifier_length(at)));
    }
    return names;
}

GHashTable *quantifier_renamings(const Analysis *analysis, const Element *query, GHashTable *names)
{
    GHashTable *renamings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) words = NULL;
    unsigned count = 0;
    const Mention *all = analysis_mentions(analysis, query->id, FIELD_FORMULA, &count);
    for (const Mention *own = all; own < all + count; own++) {
        if (own->definition.element != query->id || !g_hash_table_contains(names, own->name))
            continue;
        words = words ? words : words_in_use(analysis);
        while (!g_hash_table_contains(renamings, own->name)) {
            const char *other = words_take(words, own->name);
            if (!g_hash_table_contains(names, other) &&
                !strstr(element_text(query, FIELD_FORMULA), other))
                g_hash_table_insert(renamings, (char *)own->name, g_strdup(other));
        }
    }
    return renamings;
}

static void patch_quantifiers(GArray *patches, const Analysis *analysis, const Element *query)
{
    g_autoptr(GHashTable) names = names_brought_in(patches);
    g_autoptr(GHashTable) renamings = quantifier_renamings(analysis, query, names);
    unsigned count = 0;
    const Mention *all = analysis_mentions(analysis, query->id, FIELD_FORMULA, &count);
    for (const Mention *own = all; own < all + count; own++) {
        const char *other = g_hash_table_lookup(renamings, own->name);
        if (other && own->definition.element == query->id)
            g_array_append_vals(patches, &(Patch){own->span.start, own->span.end, g_strdup(other)},
                                1);
    }
}

char *reword_formula(const Hierarchy *hierarchy, const Analysis *analysis, const Element *query,
                     Rewording rewording, void *data)
{
    g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(Patch));
    g_array_set_clear_func(patches, patch_clear);
    patch_references(patches, hierarchy, analysis, query, rewording, data);
    patch_quantifiers(patches, analysis, query);
    g_array_sort(patches, earlier_first);
    const char *text = element_text(query, FIELD_FORMULA);
    Splicer splicer = splicer_start(text, 0, strlen(text));
    for (guint i = 0; i < patches->len; i++) {
        Patch patch = g_array_index(patches, Patch, i);
        splicer_replace(&splicer, patch.start, patch.end, patch.text);
    }
    return splicer_finish(&splicer);
}

GHashTable *words_in_use(const Analysis *analysis)
{
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned count = 0;
    const Mention *mentions = analysis_all_mentions(analysis, &count);
    for (unsigned i = 0; i < count; i++)
        if (mentions[i].kind != SYMBOL_LOCATION && mentions[i].kind != SYMBOL_COMPONENT &&
            mentions[i].kind != SYMBOL_PROCESS)
            g_hash_table_add(words, g_strdup(mentions[i].name));
    return words;
}

const char *words_take(GHashTable *words, const char *wanted)
{
    g_autofree char *stem = g_strconcat(g_ascii_isdigit(*wanted) ? "_" : "", wanted, NULL);
    g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    char *name = g_strdup(stem);
    for (unsigned number = 2; name_fault(name) || g_hash_table_contains(words, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", stem, number);
    }
    g_hash_table_add(words, name);
    return name;
}
