#include "core/network/analysis_data.h"
#include "core/pattern/named.h"

static int compare_places(Span a, Span b)
{
    if (a.element != b.element)
        return a.element < b.element ? -1 : 1;
    if (a.field != b.field)
        return a.field < b.field ? -1 : 1;
    return (a.start > b.start) - (a.start < b.start);
}

static int compare_mentions(const void *a, const void *b)
{
    return compare_places(((const Mention *)a)->span, ((const Mention *)b)->span);
}

static const Mention *mention_number(const Analysis *analysis, guint index)
{
    return &g_array_index(analysis->mentions, Mention, index);
}

/* A parameter is met once for each instantiation; the last meeting knows its type best. */
static void sort_mentions(GArray *mentions)
{
    g_array_sort(mentions, compare_mentions);
    Mention *items = (Mention *)mentions->data;
    guint kept = 0;
    for (guint i = 0; i < mentions->len; i++)
        if (i + 1 == mentions->len || compare_mentions(&items[i], &items[i + 1]))
            items[kept++] = items[i];
    g_array_set_size(mentions, kept);
}

static void check_queries_as_warnings(Builder *builder)
{
    GPtrArray *diagnostics = builder->checker.diagnostics;
    guint first = diagnostics->len;
    check_queries(builder);
    for (guint i = first; i < diagnostics->len; i++)
        ((Diagnostic *)diagnostics->pdata[i])->severity = SEVERITY_WARNING;
}

static void keep_locations(void *component, void *shape, void *locations)
{
    g_hash_table_insert(locations, GUINT_TO_POINTER(((const Element *)component)->id),
                        ((Shape *)shape)->names);
}

Analysis *analysis_new(const Document *document)
{
    Analysis *analysis = g_new(Analysis, 1);
    *analysis = (Analysis){.arena = arena_new(),
                           .diagnostics = diagnostics_new(),
                           .mentions = g_array_new(FALSE, FALSE, sizeof(Mention)),
                           .regions = g_array_new(FALSE, FALSE, sizeof(Region)),
                           .locations = g_hash_table_new(NULL, NULL)};
    Builder builder = {.document = document,
                       .outline = true,
                       .checker = {.arena = analysis->arena,
                                   .diagnostics = analysis->diagnostics,
                                   .mentions = analysis->mentions,
                                   .regions = analysis->regions}};
    build_network(&builder, NULL);
    check_queries_as_warnings(&builder);
    sort_mentions(analysis->mentions);
    analysis->system = builder.system;
    analysis->conditions = named_conditions(document);
    g_hash_table_foreach(builder.shapes, keep_locations, analysis->locations);
    return analysis;
}

void analysis_free(Analysis *analysis)
{
    if (!analysis)
        return;
    arena_free(analysis->arena);
    g_ptr_array_unref(analysis->diagnostics);
    g_array_unref(analysis->mentions);
    g_array_unref(analysis->regions);
    g_array_unref(analysis->conditions);
    g_hash_table_unref(analysis->locations);
    g_free(analysis);
}

const GPtrArray *analysis_diagnostics(const Analysis *analysis)
{
    return analysis->diagnostics;
}

/* The number of mentions that start before `place`. */
static guint count_before(const Analysis *analysis, Span place)
{
    guint low = 0, high = analysis->mentions->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (compare_places(mention_number(analysis, middle)->span, place) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Mention *analysis_all_mentions(const Analysis *analysis, unsigned *count)
{
    *count = analysis->mentions->len;
    return (const Mention *)analysis->mentions->data;
}

const Mention *analysis_mentions(const Analysis *analysis, ElementId element, Field field,
                                 unsigned *count)
{
    guint first = count_before(analysis, (Span){element, field, 0, 0});
    *count = count_before(analysis, (Span){element, field, UINT32_MAX, 0}) - first;
    return *count ? mention_number(analysis, first) : NULL;
}

const Mention *analysis_mention_at(const Analysis *analysis, ElementId element, Field field,
                                   uint32_t offset)
{
    guint count = count_before(analysis, (Span){element, field, offset + 1, 0});
    const Mention *last = count ? mention_number(analysis, count - 1) : NULL;
    return last && last->span.element == element && last->span.field == field &&
                   offset <= last->span.end
               ? last
               : NULL;
}

const Scope *analysis_scope_at(const Analysis *analysis, ElementId element, Field field,
                               uint32_t offset)
{
    for (guint i = analysis->regions->len; i-- > 0;) {
        const Region *region = &g_array_index(analysis->regions, Region, i);
        Span span = region->span;
        if (span.element == element &&
            (span.field == FIELD_COUNT ||
             (span.field == field && span.start <= offset && offset < span.end)))
            return region->scope;
    }
    return analysis->system;
}

static const Symbol *find_in_component(const Analysis *analysis, ElementId component,
                                       const char *name)
{
    const Scope *locations = g_hash_table_lookup(analysis->locations, GUINT_TO_POINTER(component));
    if (!locations)
        return NULL;
    const Symbol *own =
        scope_find_own(analysis_scope_at(analysis, component, FIELD_COUNT, 0), name);
    return own ? own : scope_find_own(locations, name);
}

const Mention *analysis_find(const Analysis *analysis, ElementId component, const char *name)
{
    g_autoptr(Arena) arena = arena_new();
    g_auto(GStrv) parts = g_strsplit(name, ".", -1);
    const Symbol *symbol = NULL;
    for (char **part = parts; *part && (symbol || part == parts); part++) {
        (*part)[identifier_length(*part)] = '\0';
        PathEnd end = path_end(symbol);
        if (symbol && symbol->kind == SYMBOL_COMPONENT)
            symbol = find_in_component(analysis, symbol->span.element, *part);
        else if (symbol)
            symbol = path_step(arena, NULL, &end, *part);
        else if (!(symbol = find_in_component(analysis, component, *part)))
            symbol = scope_find(analysis->system, *part);
    }
    return symbol ? analysis_mention_at(analysis, symbol->span.element, symbol->span.field,
                                        symbol->span.start)
                  : NULL;
}

GPtrArray *analysis_uses(const Analysis *analysis, const Mention *symbol)
{
    GPtrArray *uses = g_ptr_array_new();
    for (guint i = 0; i < analysis->mentions->len; i++) {
        const Mention *mention = mention_number(analysis, i);
        if (!compare_places(mention->definition, symbol->definition) &&
            g_str_equal(mention->name, symbol->name))
            g_ptr_array_add(uses, (Mention *)mention);
    }
    return uses;
}

char *mention_describe(const Mention *mention)
{
    g_autoptr(Arena) arena = arena_new();
    const char *kind = symbol_kind_name(mention->kind);
    const char *type = mention->type ? type_text(arena, mention->type) : kind;
    return g_str_equal(type, kind) ? g_strdup_printf("%s %s", kind, mention->name)
                                   : g_strdup_printf("%s %s: %s", kind, mention->name, type);
}

const char *name_fault(const char *name)
{
    if (!is_identifier(name))
        return "a name starts with a letter or '_', and goes on with letters, digits and '_'";
    return reservation(name) == RESERVED_NEVER ? NULL : "that word is reserved by the language";
}
