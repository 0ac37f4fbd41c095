/* Makes a project of a flat model. */
#include "core/hierarchy/identity.h"
#include "core/model/names.h"
#include "core/network/network.h"
#include "core/refactor/locals.h"
#include "core/refactor/outset.h"
#include "core/refactor/system_section.h"

#include <string.h>

enum { MARGIN = 100, COLUMNS = 4, CELL_WIDTH = 280, CELL_HEIGHT = 160 };

typedef struct {
    const Outset *outset;
    const Network *network;
    const char **names;    /* for each process, what queries call it now */
    bool lone;             /* the only process is the main component */
    const Element *query;  /* the one that is being reworded */
    GHashTable *renamings; /* of that query's quantifiers */
} Conversion;

static Network *convertible_network(const Document *document, GError **error)
{
    g_autoptr(Network) network = network_or_refusal(document, "first mend the error in", error);
    for (uint32_t i = 1; network && i < network->process_count; i++)
        if (network->processes[i].priority != network->processes[0].priority)
            return refactor_refuse(error, "a project has no priorities between processes");
    return g_steal_pointer(&network);
}

/* Its declarations join the globals, so none of them may hide one. */
static bool can_be_main(const Conversion *conversion)
{
    const Outset *outset = conversion->outset;
    if (conversion->network->process_count != 1)
        return false;
    const Element *component =
        document_find(outset->document, conversion->network->processes[0].component);
    g_autoptr(Locals) locals = locals_new(component);
    for (guint i = 0; i < locals->list->len; i++) {
        const Local *local = &g_array_index(locals->list, Local, i);
        if (local->field == FIELD_PARAMETERS ||
            analysis_find(outset->analysis, NO_ELEMENT, local->own->name->text))
            return false;
    }
    return true;
}

/* A component has a final location, a colour, and coordinates inside its frame. */
static void make_component(History *history, const Element *component)
{
    g_autoptr(GPtrArray) nodes = element_children(component, ELEMENT_LOCATION);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(ElementId));
    for (guint i = 0; i < nodes->len; i++)
        g_array_append_val(ids, ((const Element *)nodes->pdata[i])->id);
    Point corners[2];
    edit_move_nodes(history, (ElementId *)ids->data, ids->len, (Point){0, 0});
    bounds_of_nodes(nodes, corners);
    Point offset = point_subtract(
        nodes->len > 1 ? (Point){MARGIN, MARGIN} : PROJECT_INITIAL_POSITION, corners[0]);
    edit_move_nodes(history, (ElementId *)ids->data, ids->len, offset);
    g_autofree char *name = element_fresh_name(component, "End");
    ElementId end = edit_add_node(history, component->id, ELEMENT_LOCATION, name, NO_ELEMENT);
    Point beyond = point_add(point_add(corners[1], offset), (Point){MARGIN, MARGIN});
    edit_set_position(history, end, nodes->len > 1 ? beyond : PROJECT_FINAL_POSITION);
    history_set_reference(history, component->id, FIELD_FINAL, end);
    if (!element_flag(component, FIELD_COLOUR))
        history_set(history, component->id, FIELD_COLOUR, identity_fresh_colour(component->parent));
}

static ElementId add_main(Conversion *conversion, const SystemSection *section, GHashTable *words)
{
    History *history = conversion->outset->history;
    const Document *document = history_document(history);
    const Network *network = conversion->network;
    for (uint32_t i = 0; i < network->process_count; i++) {
        const char *name = network->processes[i].name;
        g_autofree char *wanted = g_strndup(name, strcspn(name, ")"));
        conversion->names[i] = words_take(words, g_strdelimit(wanted, "-", 'm'));
    }
    const GPtrArray *components = document_model(document)->children;
    for (guint i = 0; i < components->len; i++)
        if (!g_hash_table_contains(words, element_text(components->pdata[i], FIELD_NAME)))
            g_hash_table_add(words, g_strdup(element_text(components->pdata[i], FIELD_NAME)));
    ElementId main = edit_add_component(
        history, words_take(words, g_hash_table_contains(words, "Main") ? "System" : "Main"));
    Point at = {0};
    for (uint32_t i = 0; i < network->process_count; i++) {
        const Element *component = document_find(document, network->processes[i].component);
        g_autofree char *arguments = system_section_arguments(section, network->processes[i].name);
        ElementId instance = history_insert(history, ELEMENT_INSTANCE, main, AT_END);
        history_set(history, instance, FIELD_NAME, conversion->names[i]);
        history_set(history, instance, FIELD_COMPONENT, element_text(component, FIELD_NAME));
        history_set(history, instance, FIELD_ARGUMENTS, arguments);
        at = (Point){(int)(i % COLUMNS) * CELL_WIDTH + 2 * MARGIN,
                     (int)(i / COLUMNS + 1) * CELL_HEIGHT};
        edit_set_position(history, instance, at);
    }
    int columns = (int)MIN(network->process_count, COLUMNS);
    edit_set_position(history, element_reference(document_find(document, main), FIELD_FINAL),
                      (Point){columns * CELL_WIDTH + MARGIN, at.y + MARGIN});
    return main;
}

static void gather_globals(const Outset *outset, const SystemSection *section, ElementId main)
{
    History *history = outset->history;
    bool measures = false;
    g_autofree char *declared = system_section_declarations(section, &measures);
    const char *texts[] = {
        element_text(document_model(outset->document), FIELD_DECLARATIONS), declared,
        element_text(document_find(history_document(history), main), FIELD_DECLARATIONS)};
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (*texts[i])
            g_string_append_printf(all, "%s%s", all->len ? "\n" : "", texts[i]);
    history_set(history, main, FIELD_DECLARATIONS, all->str);
    history_set(history, MODEL_ELEMENT, FIELD_DECLARATIONS, "");
    history_set(history, MODEL_ELEMENT, FIELD_INSTANTIATION, "");
    history_set(history, MODEL_ELEMENT, FIELD_SYSTEM, "");
    if (measures)
        outset_note(outset, "progress measures and Gantt charts were left out");
}

static char *member_text(const Conversion *conversion, uint32_t process, const Mention *member)
{
    const char *name = member->name;
    if (member->kind == SYMBOL_LOCATION) {
        const Element *location = document_find(history_document(conversion->outset->history),
                                                member->definition.element);
        if (!element_flag(location, FIELD_NAME) || looks_like_id(name))
            name = element_text(location, FIELD_FILE_ID);
    } else if (conversion->lone) {
        return g_strdup(name);
    }
    return g_strjoin(".", conversion->names[process], name, NULL);
}

static char *with_instances(const Node *node, void *data);

/* The test that the arguments of `call` pick the process: "" if they always do, NULL if never. */
static char *condition_for(Conversion *conversion, const Node *call, const char *process)
{
    g_auto(GStrv) values = g_strsplit_set(process, "(,)", -1);
    if (!g_str_equal(values[0], (call->kind == NODE_CALL ? call->left : call)->text))
        return NULL;
    g_autoptr(GString) test = g_string_new(NULL);
    for (uint32_t i = 0; i < call->item_count; i++) {
        const Node *index = call->items[i];
        if (!values[i + 1] ||
            (index->kind == NODE_NUMBER && strcmp(index->text, values[i + 1]) != 0))
            return NULL;
        g_autofree char *text = reword_node(element_text(conversion->query, FIELD_FORMULA), index,
                                            with_instances, conversion);
        if (index->kind != NODE_NUMBER)
            g_string_append_printf(test,
                                   index->kind == NODE_IDENTIFIER ? "%s%s == %s" : "%s(%s) == %s",
                                   test->len ? " && " : "", text, values[i + 1]);
    }
    return g_strdup(test->str);
}

/* Train(0).Cross becomes Train_0.Cross, and Train(i).Cross a choice among all such. */
static char *with_instances(const Node *node, void *data)
{
    Conversion *conversion = data;
    const Analysis *analysis = conversion->outset->analysis;
    ElementId query = conversion->query->id;
    if (node->kind == NODE_IDENTIFIER) {
        const Mention *own = analysis_mention_at(analysis, query, FIELD_FORMULA, node->start);
        return own && own->definition.element == query
                   ? g_strdup(g_hash_table_lookup(conversion->renamings, own->name))
                   : NULL;
    }
    if (node->kind != NODE_MEMBER || !node->name || !node->left)
        return NULL;
    const Node *owner = node->left;
    while (owner->kind == NODE_PARENTHESISED && owner->value)
        owner = owner->value;
    const Mention *named = analysis_mention_at(analysis, query, FIELD_FORMULA, owner->start);
    const Mention *member = analysis_mention_at(analysis, query, FIELD_FORMULA, node->name->start);
    if (!named || !member || (named->kind != SYMBOL_PROCESS && named->kind != SYMBOL_COMPONENT))
        return NULL;
    g_autoptr(GString) choice = g_string_new(NULL);
    g_autofree char *last = NULL, *last_test = NULL;
    for (uint32_t i = 0; i < conversion->network->process_count; i++) {
        char *test = condition_for(conversion, owner, conversion->network->processes[i].name);
        if (!test)
            continue;
        if (last)
            g_string_append_printf(choice, "%s ? %s : ", last_test, last);
        g_free(last);
        g_free(last_test);
        last = member_text(conversion, i, member);
        last_test = test;
    }
    return choice->len ? g_strconcat("(", choice->str, last, ")", NULL) : g_strdup(last);
}

/* The locals of a lone process lose their prefix, so no quantifier may have the name of one. */
static GHashTable *rename_quantifiers(const Conversion *conversion)
{
    const Analysis *analysis = conversion->outset->analysis;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    unsigned count = 0;
    const Mention *all = analysis_mentions(analysis, conversion->query->id, FIELD_FORMULA, &count);
    for (unsigned i = 0; conversion->lone && i < count; i++)
        if (all[i].definition.element != conversion->query->id)
            g_hash_table_add(names, (char *)all[i].name);
    return quantifier_renamings(analysis, conversion->query, names);
}

static void reword_queries(Conversion *conversion)
{
    const Outset *outset = conversion->outset;
    g_autoptr(Parser) parser = parser_new();
    for (guint i = 0; i < outset->queries->len; i++) {
        conversion->query = outset->queries->pdata[i];
        G_GNUC_UNUSED g_autoptr(GHashTable) renamings = conversion->renamings =
            rename_quantifiers(conversion);
        const char *old = element_text(conversion->query, FIELD_FORMULA);
        g_autoptr(Syntax) syntax = syntax_parse(parser, ENTRY_QUERY, old);
        if (syntax->foreign_query)
            outset_note(outset, "query %u was left as it is", i + 1);
        if (syntax->foreign_query || syntax->error || !syntax->root->item_count)
            continue;
        const Node *formula = syntax->root->items[0];
        g_autofree char *inner = reword_node(old, formula, with_instances, conversion);
        g_autofree char *text =
            g_strdup_printf("%.*s%s%s", (int)formula->start, old, inner, old + formula->end);
        history_set(outset->history, conversion->query->id, FIELD_FORMULA, text);
    }
}

bool restructure_make_project(History *history, GPtrArray *notes, GError **error)
{
    g_auto(Outset) outset = outset_take(history, notes);
    g_autoptr(Network) network = convertible_network(outset.document, error);
    if (!network)
        return false;
    const Element *model = document_model(history_document(history));
    g_autoptr(SystemSection) section = system_section_new(outset.document);
    g_autoptr(GHashTable) words = words_in_use(outset.analysis);
    g_autoptr(GPtrArray) components = element_children(model, ELEMENT_COMPONENT);
    Conversion conversion = {&outset, network, g_new0(const char *, network->process_count + 1)};
    conversion.lone = can_be_main(&conversion);

    history_set_flag(history, MODEL_ELEMENT, FIELD_HIERARCHICAL, true);
    for (guint i = 0; i < components->len; i++)
        make_component(history, components->pdata[i]);
    ElementId main =
        conversion.lone ? network->processes[0].component : add_main(&conversion, section, words);
    const Element *root = document_find(history_document(history), main);
    if (conversion.lone)
        conversion.names[0] = element_text(root, FIELD_NAME);
    else
        g_ptr_array_insert(components, 0, (Element *)root);
    history_set_reference(history, MODEL_ELEMENT, FIELD_MAIN, main);
    number_nodes(history, components);
    /* A process that never ended before is not meant to now. */
    for (guint i = 0; !conversion.lone && i < components->len; i++)
        history_set_flag(history, element_reference(components->pdata[i], FIELD_FINAL),
                         FIELD_FORBIDDEN, true);
    gather_globals(&outset, section, main);
    reword_queries(&conversion);
    g_free(conversion.names);
    return outset_review(&outset, true, error);
}
