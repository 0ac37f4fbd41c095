#include "core/hierarchy/rules.h"

#include "core/model/names.h"

#include <string.h>

/* The edges at one node. */
typedef struct {
    unsigned legs_in, legs_out, others_in, others_out;
} Traffic;

typedef struct {
    const Document *document;
    const Part *part;
    GPtrArray *diagnostics;
    GHashTable *traffic; /* a node to its Traffic */
    GPtrArray *names;    /* owns what name_of returns */
} Rules;

static const char *name_of(Rules *rules, const Element *element)
{
    char *name = element_name(rules->document, element);
    g_ptr_array_add(rules->names, name);
    return name;
}

#define refuse(rules, element, ...)                                                                \
    diagnostics_add((rules)->diagnostics, SEVERITY_ERROR, whole_element((element)->id), __VA_ARGS__)
#define warn(rules, rule, element, ...)                                                            \
    diagnostics_warn((rules)->diagnostics, rule, whole_element((element)->id), __VA_ARGS__)

static Traffic *traffic_at(Rules *rules, const Element *node)
{
    if (!g_hash_table_contains(rules->traffic, node))
        g_hash_table_insert(rules->traffic, (Element *)node, g_new0(Traffic, 1));
    return g_hash_table_lookup(rules->traffic, node);
}

static bool has_role(const Element *node, Field role)
{
    return element_reference(node->parent, role) == node->id;
}

const char *rules_edge_obstacle(const Element *source, const Element *target)
{
    if (has_role(source, FIELD_FINAL))
        return "no edge may leave the final location, where the component has finished";
    if (source->kind == ELEMENT_FORK && target->kind != ELEMENT_INSTANCE)
        return "an edge out of a fork must lead to an instance";
    if (target->kind == ELEMENT_JOIN && source->kind != ELEMENT_INSTANCE)
        return "an edge into a join must come from an instance";
    return NULL;
}

static void check_leg(Rules *rules, const Element *leg, const Element *source,
                      const Element *target)
{
    bool forks = source->kind == ELEMENT_FORK;
    for (Field field = FIELD_SELECT; field <= FIELD_UPDATE; field++)
        if (element_flag(leg, field))
            diagnostics_warn(rules->diagnostics, RULE_IGNORED_LABEL, whole_field(leg, field),
                             "this %s is ignored; put it on the edge %s", field_name(field),
                             forks ? "into the fork" : "out of the join");
    const Calls *calls = rules->part->calls;
    int own = calls_find(calls, source), joined = calls_find(calls, target);
    if (!forks && own != NO_CALL && own != joined)
        refuse(rules, leg, "a join ends one call, but %s is fed by both %s and %s",
               name_of(rules, target), name_of(rules, calls_get(calls, joined)->head),
               name_of(rules, calls_get(calls, own)->head));
}

static void check_edge(Rules *rules, const Element *edge)
{
    const Element *source = edge_node(rules->document, edge, FIELD_SOURCE);
    const Element *target = edge_node(rules->document, edge, FIELD_TARGET);
    if (!source || !target) {
        refuse(rules, edge, "this edge does not %s at anything in its component",
               source ? "end" : "start");
        return;
    }
    bool is_leg = edge_is_leg(rules->document, edge);
    Traffic *from = traffic_at(rules, source), *to = traffic_at(rules, target);
    ++*(is_leg ? &from->legs_out : &from->others_out);
    ++*(is_leg ? &to->legs_in : &to->others_in);
    if (rules_edge_obstacle(source, target))
        refuse(rules, edge, "%s", rules_edge_obstacle(source, target));
    else if (is_leg)
        check_leg(rules, edge, source, target);
    else if (has_role(target, FIELD_INITIAL))
        warn(rules, RULE_ENTERS_INITIAL, edge,
             "this edge enters the initial location, which H-UPPAAL reports as an error; loop "
             "through another location");
    if (!is_leg && source->kind == ELEMENT_INSTANCE &&
        calls_find(rules->part->calls, source) == NO_CALL)
        refuse(rules, edge, "no edge calls %s, so it always runs and no edge can leave it",
               name_of(rules, source));
}

static void check_location(Rules *rules, const Element *location, Traffic traffic)
{
    const char *nickname = element_text(location, FIELD_NAME);
    if (nickname[strspn(nickname, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")])
        diagnostics_add(rules->diagnostics, SEVERITY_ERROR, whole_field(location, FIELD_NAME),
                        "a location's name may hold only ASCII letters, digits, '_' and '-'");
    if (has_role(location, FIELD_INITIAL) && has_role(location, FIELD_FINAL))
        refuse(rules, location, "the initial location cannot also be the final one");
    if (!traffic.others_in && !traffic.legs_in && !has_role(location, FIELD_INITIAL) &&
        !has_role(location, FIELD_FINAL))
        warn(rules, RULE_NO_WAY_IN, location, "no edge leads to %s", name_of(rules, location));
}

static void check_instance(Rules *rules, const Element *instance, Traffic traffic)
{
    const char *name = name_of(rules, instance);
    int number = calls_find(rules->part->calls, instance);
    if (traffic.legs_in > 1)
        refuse(rules, instance, "%s is started by more than one fork leg; use an instance for each",
               name);
    else if (traffic.legs_in && traffic.others_in)
        refuse(rules, instance,
               "%s is started by both a fork and another edge; use an instance for each", name);
    if (traffic.legs_out > 1)
        refuse(rules, instance, "%s has more than one leg to a join", name);
    else if (traffic.legs_out && traffic.others_out)
        refuse(rules, instance, "%s has both a leg to a join and another edge out", name);
    else if (traffic.legs_out && number == NO_CALL)
        refuse(rules, instance, "no edge calls %s, so it always runs and no join can wait for it",
               name);
    else if (traffic.legs_in && !traffic.legs_out && number != NO_CALL)
        warn(rules, RULE_NOT_JOINED, instance,
             "%s has no leg to a join, yet the call of %s returns only when %s", name,
             name_of(rules, calls_get(rules->part->calls, number)->head),
             traffic.others_out ? "all its instances have finished" : "it has finished too");
    if (number == NO_CALL && rules->part->called)
        warn(rules, RULE_NEVER_CALLED, instance,
             "no edge calls %s, so it runs from time 0 and for ever, also while %s is not running",
             name, name_of(rules, instance->parent));
}

static void check_node(Rules *rules, const Element *node)
{
    Traffic traffic = *traffic_at(rules, node);
    if (node->kind == ELEMENT_LOCATION)
        check_location(rules, node, traffic);
    if (node->kind == ELEMENT_INSTANCE)
        check_instance(rules, node, traffic);
    if (node->kind == ELEMENT_FORK && !traffic.legs_out)
        refuse(rules, node, "this fork starts nothing; draw an edge from it to each instance");
    if (node->kind == ELEMENT_FORK && !traffic.others_in && !traffic.legs_in)
        refuse(rules, node, "no edge leads into this fork");
    if (node->kind == ELEMENT_JOIN && !traffic.legs_in)
        refuse(rules, node, "this join waits for nothing; draw an edge to it from each instance");
    if (node->kind == ELEMENT_BRANCHPOINT)
        refuse(rules, node, "a project cannot have branch points");
}

void rules_check_part(const Document *document, const Part *part, GPtrArray *diagnostics)
{
    g_autoptr(GHashTable) traffic = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    Rules rules = {document, part, diagnostics, traffic, names};
    const GPtrArray *children = part->component->children;
    for (unsigned i = 0; i < children->len; i++)
        if (((const Element *)children->pdata[i])->kind == ELEMENT_EDGE)
            check_edge(&rules, children->pdata[i]);
    for (unsigned i = 0; i < children->len; i++)
        if (element_is_node(children->pdata[i]))
            check_node(&rules, children->pdata[i]);
    if (part->called && !document_find(document, element_reference(part->component, FIELD_FINAL)))
        refuse(&rules, part->component, "%s is called, but has no final location to return from",
               name_of(&rules, part->component));
}

void rules_check_ids(const Hierarchy *hierarchy, GPtrArray *diagnostics)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned p = 0; p < hierarchy->parts->len; p++) {
        const Element *component = ((const Part *)hierarchy->parts->pdata[p])->component;
        for (unsigned i = 0; i < component->children->len; i++) {
            const Element *node = component->children->pdata[i];
            const char *id = element_text(node, FIELD_FILE_ID);
            const Element *owner = g_hash_table_lookup(owners, id);
            if (!element_is_node(node) || !*id || owner == component)
                continue;
            if (owner)
                diagnostics_warn(diagnostics, RULE_DUPLICATE_ID, whole_field(node, FIELD_FILE_ID),
                                 "%s has the id '%s' too; the command renumber makes ids unique",
                                 element_text(owner, FIELD_NAME), id);
            else
                g_hash_table_insert(owners, (char *)id, (Element *)component);
        }
    }
}
