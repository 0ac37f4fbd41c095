#include "core/export/flat_names.h"

#include <string.h>

static FlatProcess *process_of(const FlatNames *names, const Instance *instance)
{
    return &names->processes[instance->process];
}

static bool holds_word(const char *text, const char *word)
{
    g_autofree char *pattern = g_strdup_printf("\\b\\Q%s\\E\\b", word);
    return g_regex_match_simple(pattern, text, 0, 0);
}

/* A name that a function, a select or a quantifier declares must not hide an argument. */
static const char *sidestep(FlatNames *names, FlatProcess *process, const Mention *mention)
{
    const Element *home = document_find(names->project, mention->definition.element);
    if (!home || !home->parent || mention->kind == SYMBOL_MEMBER ||
        (home->id != process->locals->component &&
         home->parent->id != process->locals->component) ||
        !holds_word(process->arguments, mention->name))
        return NULL;
    if (!g_hash_table_contains(process->sidesteps, mention->name))
        g_hash_table_insert(process->sidesteps, (char *)mention->name,
                            (char *)words_take(names->words, mention->name));
    return g_hash_table_lookup(process->sidesteps, mention->name);
}

static char *piece_text(FlatNames *names, const Instance *instance, Span piece)
{
    FlatProcess *process = process_of(names, instance);
    const char *text = element_text(document_find(names->project, piece.element), piece.field);
    Splicer splicer = splicer_start(text, piece.start, piece.end);
    unsigned count = 0;
    const Mention *mentions =
        analysis_mentions(names->analysis, piece.element, piece.field, &count);
    for (unsigned i = 0; process->locals && i < count; i++) {
        Span span = mentions[i].span;
        if (span.start < piece.start || span.end > piece.end)
            continue;
        int local = locals_find(process->locals, &mentions[i]);
        const char *spelling =
            local >= 0 ? process->spellings->pdata[local] : sidestep(names, process, &mentions[i]);
        if (spelling)
            splicer_replace(&splicer, span.start, span.end, spelling);
    }
    return splicer_finish(&splicer);
}

char *flat_text(FlatNames *names, const Instance *instance, const Element *element, Field field)
{
    return piece_text(names, instance, whole_field(element, field));
}

static bool passes_locals(const FlatNames *names, const Instance *instance)
{
    for (guint c = 0; instance->parent && c < instance->children->len; c++) {
        const Instance *child = instance->children->pdata[c];
        unsigned count = 0;
        const Mention *mentions =
            analysis_mentions(names->analysis, child->element->id, FIELD_ARGUMENTS, &count);
        for (unsigned i = 0; i < count; i++)
            if (mentions[i].definition.element == instance->part->component->id)
                return true;
    }
    return false;
}

static void lift_parameter(FlatNames *names, const Instance *instance, guint index,
                           const char *argument)
{
    FlatProcess *process = process_of(names, instance);
    const Local *local = &g_array_index(process->locals->list, Local, index);
    ElementId component = process->locals->component;
    const Mention *own =
        analysis_mention_at(names->analysis, component, FIELD_PARAMETERS, local->own->name->start);
    SymbolKind kind = own ? own->kind : SYMBOL_VARIABLE;
    if (local->own->op || kind == SYMBOL_CLOCK || kind == SYMBOL_CHANNEL) {
        g_free(process->spellings->pdata[index]);
        process->spellings->pdata[index] =
            g_strdup_printf(kind == SYMBOL_CONSTANT ? "(%s)" : "%s", argument);
        return;
    }
    g_autofree char *head = piece_text(
        names, instance, (Span){component, FIELD_PARAMETERS, local->own->start, local->own->end});
    g_string_append_printf(names->globals, "%s = %s;\n", head, argument);
}

static void lift(FlatNames *names, const Instance *instance)
{
    FlatProcess *process = process_of(names, instance);
    const Element *component = instance->part->component;
    process->locals = locals_new(component);
    for (guint i = 0; i < process->locals->list->len; i++) {
        const Node *name = g_array_index(process->locals->list, Local, i).own->name;
        g_autofree char *wanted = g_strconcat(process->name, "_", name->text, NULL);
        g_ptr_array_add(process->spellings, g_strdup(words_take(names->words, wanted)));
    }
    g_string_append_printf(names->globals, "\n// Of %s, which passes some of them on.\n",
                           process->name);
    g_autoptr(Parser) parser = parser_new();
    g_autoptr(Syntax) syntax = syntax_parse(parser, ENTRY_EXPRESSIONS, process->arguments);
    const Node *list = syntax->root->item_count ? syntax->root->items[0] : syntax->root;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const Node *node = list->items[i];
        g_autofree char *argument = g_strndup(syntax->text + node->start, node->end - node->start);
        lift_parameter(names, instance, i, argument);
    }
    g_autofree char *declarations = flat_text(names, instance, component, FIELD_DECLARATIONS);
    g_string_append_printf(names->globals, "%s\n", g_strchomp(declarations));
}

static void add_globals(FlatNames *names, const Element *owner)
{
    g_autofree char *text = g_strchomp(g_strdup(element_text(owner, FIELD_DECLARATIONS)));
    g_string_append_printf(names->globals, "%s%s", text, *text ? "\n" : "");
}

FlatNames *flat_names_new(const Document *project)
{
    FlatNames *names = g_new(FlatNames, 1);
    *names = (FlatNames){project, hierarchy_new(project), analysis_new(project),
                         .globals = g_string_new(NULL)};
    const GPtrArray *instances = names->hierarchy->instances;
    names->words = words_in_use(names->analysis);
    names->processes = g_new0(FlatProcess, instances->len);
    add_globals(names, document_model(project));
    add_globals(names, document_globals(project));
    for (guint i = 0; i < instances->len; i++) {
        g_autofree char *joined = instance_joined_name(instances->pdata[i]);
        *process_of(names, instances->pdata[i]) =
            (FlatProcess){.name = words_take(names->words, joined),
                          .spellings = g_ptr_array_new_with_free_func(g_free),
                          .sidesteps = g_hash_table_new(g_str_hash, g_str_equal),
                          .locations = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    }
    for (guint i = 1; i < instances->len; i++) {
        const Instance *instance = instances->pdata[i];
        process_of(names, instance)->arguments =
            flat_text(names, instance->parent, instance->element, FIELD_ARGUMENTS);
        if (passes_locals(names, instance))
            lift(names, instance);
    }
    return names;
}

void flat_names_free(FlatNames *names)
{
    for (guint i = 0; i < names->hierarchy->instances->len; i++) {
        FlatProcess *process = &names->processes[i];
        g_free(process->arguments);
        locals_free(process->locals);
        g_ptr_array_unref(process->spellings);
        g_hash_table_unref(process->sidesteps);
        g_hash_table_unref(process->locations);
    }
    g_free(names->processes);
    g_string_free(names->globals, TRUE);
    g_hash_table_unref(names->words);
    analysis_free(names->analysis);
    hierarchy_free(names->hierarchy);
    g_free(names);
}

static char *with_flat_names(const Reference *reference, void *data)
{
    const FlatProcess *process = process_of(data, reference->instance);
    const Mention *member = reference->member;
    const char *location =
        g_hash_table_lookup(process->locations, GUINT_TO_POINTER(member->definition.element));
    if (member->definition.element == NO_ELEMENT) /* running */
        return location ? g_strdup_printf("(!%s.%s)", process->name, location) : g_strdup("true");
    int local = process->locals ? locals_find(process->locals, member) : -1;
    if (local >= 0)
        return g_strdup(process->spellings->pdata[local]);
    return g_strjoin(".", process->name, member->kind == SYMBOL_LOCATION ? location : member->name,
                     NULL);
}

char *flat_formula(FlatNames *names, const Element *query)
{
    return reword_formula(names->hierarchy, names->analysis, query, with_flat_names, names);
}
