#include "core/refactor/detour.h"

#include "core/model/names.h"
#include "core/network/property.h"
#include "core/network/temporal.h"

/* How a test of a location bears on the condition around it. */
typedef enum { HELPS = 1, HINDERS = 2, EITHER = HELPS | HINDERS } Bearing;

/* Whether the edge's update names each clock and variable of the invariant. */
static bool prepares_for(const Analysis *analysis, const Element *edge, const Element *location)
{
    unsigned bound_count = 0, set_count = 0;
    const Mention *bound = analysis_mentions(analysis, location->id, FIELD_INVARIANT, &bound_count);
    const Mention *set = analysis_mentions(analysis, edge->id, FIELD_UPDATE, &set_count);
    for (unsigned i = 0; i < bound_count; i++) {
        bool fine = bound[i].kind != SYMBOL_CLOCK && bound[i].kind != SYMBOL_VARIABLE;
        for (unsigned j = 0; !fine && j < set_count; j++)
            fine = bound[i].kind == SYMBOL_CLOCK && g_str_equal(set[j].name, bound[i].name);
        if (!fine)
            return false;
    }
    return true;
}

/* Another process can move during the detour only if that one is committed. */
static bool may_be_overtaken(const Document *document, const Element *edge)
{
    const Element *source = edge_node(document, edge, FIELD_SOURCE);
    return element_flag(edge, FIELD_SYNC) || !source || source->kind != ELEMENT_LOCATION ||
           g_str_equal(element_text(source, FIELD_URGENCY), "committed");
}

static bool listens_to_broadcasts(const Network *network, const Element *location)
{
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++)
            if (process->locations[edge->source].element == location->id && !edge->helper &&
                edge->sync == SYNC_RECEIVE && edge->channel->type->broadcast)
                return true;
    }
    return false;
}

static void note_edge(const Outset *outset, const Network *network, const Element *edge,
                      const Element *target)
{
    g_autofree char *name = element_name(outset->document, target);
    g_autofree char *edge_name = element_name(outset->document, edge);
    /* A false invariant disables an edge that leads straight to it, but not one to a call. */
    if (!prepares_for(outset->analysis, edge, target))
        outset_note(outset,
                    "if the invariant of %s is false after what was %s, that now stops the system "
                    "instead of disabling the edge; repeat it in the guard",
                    name, edge_name);
    if (network && may_be_overtaken(outset->document, edge) &&
        (network->channel_priority_count || listens_to_broadcasts(network, target)))
        outset_note(outset,
                    "after what was %s, a committed process can move before %s is entered, so a "
                    "broadcast or a priority may work out differently",
                    edge_name, name);
}

static Bearing reversed(Bearing bearing)
{
    return bearing == EITHER ? EITHER : bearing ^ EITHER;
}

static Bearing bearing_of_operand(const Expr *expr, uint32_t operand, Bearing bearing)
{
    if (expr->op == OP_NOT || (expr->op == OP_IMPLY && operand == 0))
        return reversed(bearing);
    bool keeps = expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_IMPLY;
    return keeps ? bearing : EITHER;
}

/* Whether being out of the location can be what makes the condition true. */
static bool gains_by_absence(const Network *network, const Expr *expr, Bearing bearing,
                             const Element *location)
{
    if (expr->kind == EXPR_DEADLOCK) /* which a detour never is */
        return bearing & HINDERS;
    if (expr->kind == EXPR_AT)
        return bearing & HINDERS &&
               network->processes[expr->process].locations[expr->value].element == location->id;
    for (uint32_t i = 0; i < expr->operand_count; i++)
        if (gains_by_absence(network, expr->operands[i], bearing_of_operand(expr, i, bearing),
                             location))
            return true;
    return false;
}

/* A state of the detour is like the one after it, but for the location. So only a query that looks
 * for some state with a condition, or for a run without one, can tell. */
static bool sees_detour(const Network *network, const Property *property, const Element *location)
{
    PropertyKind kind = property->kind;
    if (kind == PROPERTY_EMPTY || kind == PROPERTY_UNSUPPORTED)
        return false;
    if (property->temporal && ltl_counts_steps(property->temporal->formula))
        return true;
    bool always = kind == PROPERTY_INVARIANTLY || kind == PROPERTY_POTENTIALLY_ALWAYS;
    bool sees = gains_by_absence(network, property->predicate, always ? HINDERS : HELPS, location);
    if (property->conclusion)
        sees |= gains_by_absence(network, property->conclusion, HELPS, location);
    for (uint32_t i = 0; i < property->term_count; i++)
        sees |= gains_by_absence(network, property->terms[i], EITHER, location);
    return sees;
}

static void note_query(const Outset *outset, const Network *network, guint index,
                       const Detour *detours, unsigned count)
{
    const Element *query = outset->queries->pdata[index];
    g_autoptr(GPtrArray) unused = diagnostics_new();
    g_autoptr(Property) property =
        property_new(network, element_text(query, FIELD_FORMULA), query->id, unused);
    for (const Detour *detour = detours; property && detour < detours + count; detour++) {
        if (detour->target->kind != ELEMENT_LOCATION ||
            !sees_detour(network, property, detour->target))
            continue;
        g_autofree char *name = element_name(outset->document, detour->target);
        outset_note(outset,
                    "query %u may change its answer: it also sees the steps that now lead to %s, "
                    "in which the process is not yet there",
                    index + 1, name);
    }
}

void note_detours(const Outset *outset, const Detour *detours, unsigned count)
{
    g_autoptr(GPtrArray) unused = diagnostics_new();
    g_autoptr(Network) network = network_new(outset->document, NULL, unused);
    for (const Detour *detour = detours; detour < detours + count; detour++)
        for (guint i = 0; i < detour->edges->len; i++)
            if (element_reference(detour->edges->pdata[i], FIELD_TARGET) == detour->target->id)
                note_edge(outset, network, detour->edges->pdata[i], detour->target);
    for (guint i = 0; network && i < outset->queries->len; i++)
        note_query(outset, network, i, detours, count);
}
