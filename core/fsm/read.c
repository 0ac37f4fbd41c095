/* Finds the process that a name means, and turns it into a machine. */
#include "core/fsm/component.h"

#include "core/fsm/private.h"
#include "core/lang/checker.h"
#include "core/lint/accesses.h"
#include "core/model/names.h"

#include <string.h>

enum { MOST_STEPS = 10000000 };

typedef struct {
    const Document *document;
    const char *name;
    const Process *process;
    Fsm *fsm;
    Evaluation evaluation;
    GError **error;
} Reading;

/* An edge with a value for each of its selects. */
typedef struct {
    Arena *arena;
    const Edge *edge;
    int32_t *values;
} Choice;

/* The same expression with numbers for the selects. */
static const Expr *with_values(const Choice *choice, const Expr *expr)
{
    Expr *copy = arena_copy(choice->arena, expr, sizeof *expr);
    for (uint32_t i = 0; expr->kind == EXPR_VARIABLE && i < choice->edge->select_count; i++)
        if (expr->variable == choice->edge->selects[i]) {
            copy->kind = EXPR_NUMBER;
            copy->value = choice->values[i];
        }
    const Expr **operands = ARENA_NEW(choice->arena, const Expr *, expr->operand_count);
    for (uint32_t i = 0; i < expr->operand_count; i++)
        operands[i] = with_values(choice, expr->operands[i]);
    copy->operands = operands;
    return copy;
}

static bool refuse_edge(const Reading *reading, const Edge *edge, const char *fault)
{
    g_autofree char *name =
        element_name(reading->document, document_find(reading->document, edge->element));
    return fsm_refuse(reading->error, "%s cannot be read at %s: %s", reading->name, name, fault);
}

static bool evaluate(Reading *reading, const Choice *choice, const Expr *expr, double *value)
{
    return evaluate_constant(choice->arena, with_values(choice, expr), value,
                             &reading->evaluation) ||
           refuse_edge(reading, choice->edge, reading->evaluation.fault);
}

static bool spell_channel(Reading *reading, const Choice *choice, const Expr *channel,
                          GString *text, Action *action)
{
    double value = 0;
    if (channel->kind == EXPR_VARIABLE) {
        const Variable *variable = channel->variable;
        action->local = variable->process != NO_PROCESS;
        action->unnameable |= action->local || variable->span.field != FIELD_DECLARATIONS;
        const char *dot = strrchr(variable->name, '.');
        g_string_append(text, dot ? dot + 1 : variable->name);
        return true;
    }
    if (channel->kind == EXPR_CONDITIONAL)
        return evaluate(reading, choice, channel->operands[0], &value) &&
               spell_channel(reading, choice, channel->operands[value != 0 ? 1 : 2], text, action);
    if (!spell_channel(reading, choice, channel->operands[0], text, action))
        return false;
    const Type *whole = channel->operands[0]->type;
    if (channel->kind == EXPR_MEMBER) {
        g_string_append_printf(text, ".%s", whole->members[channel->value].name);
        return true;
    }
    if (!evaluate(reading, choice, channel->operands[1], &value))
        return false;
    if (value < whole->low || value > whole->high)
        return refuse_edge(reading, choice->edge, "the index of its channel is out of range");
    action->unnameable |= whole->index && whole->index->kind == TYPE_SCALAR;
    g_string_append_printf(text, "[%d]", (int)value);
    return true;
}

/* The initial location changes places with the first. */
static uint32_t state_number(const Process *process, uint32_t location)
{
    return location == process->initial ? 0 : location == 0 ? process->initial : location;
}

static bool add_choice(Reading *reading, const Edge *edge, int32_t *values)
{
    g_autoptr(Arena) arena = arena_new();
    Choice choice = {arena, edge, values};
    Transition transition = {state_number(reading->process, edge->source),
                             state_number(reading->process, edge->target), action_silent(),
                             edge->element};
    double enabled = 1;
    if (edge->guard && !evaluate(reading, &choice, edge->guard, &enabled))
        return false;
    if (enabled == 0)
        return true;
    if (edge->channel) {
        g_autoptr(GString) text = g_string_new(NULL);
        if (!spell_channel(reading, &choice, edge->channel, text, &transition.action))
            return false;
        g_string_append_c(text, edge->sync == SYNC_SEND ? '!' : '?');
        transition.action.text = g_intern_string(text->str);
        transition.action.broadcast = edge->channel->type->broadcast;
    }
    g_array_append_val(reading->fsm->transitions, transition);
    return fsm_fits(reading->fsm, reading->error);
}

static bool add_edge(Reading *reading, const Edge *edge, int32_t *values, uint32_t chosen)
{
    if (chosen == edge->select_count)
        return add_choice(reading, edge, values);
    const Type *range = edge->selects[chosen]->type;
    for (int64_t value = range->low; value <= range->high; value++) {
        values[chosen] = (int32_t)value;
        if (!add_edge(reading, edge, values, chosen + 1))
            return false;
    }
    return true;
}

static bool refuse_access(const Reading *reading, const Access *access)
{
    const Variable *variable = access->cells.variable;
    const char *dot = strrchr(variable->name, '.');
    bool clock = type_holds(variable->type, TYPE_CLOCK);
    g_autofree char *place =
        element_name(reading->document, document_find(reading->document, access->span.element));
    return fsm_refuse(reading->error,
                      "%s %s: it %s the %s %s at %s; these tools need a component without clocks "
                      "or data",
                      reading->name, clock ? "is timed" : "has data",
                      access->kind == ACCESS_READ ? "reads" : "sets", clock ? "clock" : "variable",
                      dot ? dot + 1 : variable->name, place);
}

static bool has_only_locations(const Reading *reading, const Network *network)
{
    g_autoptr(Accesses) accesses = accesses_new(network);
    for (uint32_t v = 0; v < network->variable_count; v++)
        for (AccessKind kind = ACCESS_WRITE; kind <= ACCESS_READ; kind++) {
            const GArray *list = accesses_of(accesses, network->variables[v], kind);
            for (guint i = 0; i < list->len; i++)
                if (g_array_index(list, Access, i).process == reading->process - network->processes)
                    return refuse_access(reading, &g_array_index(list, Access, i));
        }
    return true;
}

static bool add_location(Reading *reading, const Location *location)
{
    if (location->helper)
        return fsm_refuse(reading->error, "%s calls or is called, so it is no machine by itself",
                          reading->name);
    g_autofree char *name =
        element_name(reading->document, document_find(reading->document, location->element));
    const Expr *invariant = location->invariant;
    if (invariant && (invariant->kind != EXPR_NUMBER || !invariant->value))
        return fsm_refuse(reading->error,
                          "%s has an invariant at %s; these tools need a component without any",
                          reading->name, name);
    uint32_t number = fsm_add_state(reading->fsm, name);
    fsm_state(reading->fsm, number)->location = location->element;
    fsm_state(reading->fsm, number)->committed = location->urgency == URGENCY_COMMITTED;
    return fsm_fits(reading->fsm, reading->error);
}

static Fsm *read_process(Reading *reading, const Network *network)
{
    const Process *process = reading->process;
    g_autoptr(Fsm) fsm = reading->fsm = fsm_new();
    if (!has_only_locations(reading, network))
        return NULL;
    for (uint32_t i = 0; i < process->location_count; i++)
        if (!add_location(reading, &process->locations[state_number(process, i)]))
            return NULL;
    for (uint32_t i = 0; i < process->edge_count; i++) {
        int32_t *values = g_new(int32_t, process->edges[i].select_count + 1);
        bool added = add_edge(reading, &process->edges[i], values, 0);
        g_free(values);
        if (!added)
            return NULL;
    }
    return fsm_finish(g_steal_pointer(&fsm));
}

/* A flat model of the component and the global declarations, with the same ids. Faults elsewhere,
 * and whether the component has a process, then do not matter. */
static Document *model_of_one(const Document *document, const Element *component)
{
    const Element *model = document_model(document);
    const Element *main = document_find(document, element_reference(model, FIELD_MAIN));
    g_autofree char *globals =
        g_strconcat(element_text(model, FIELD_DECLARATIONS), "\n",
                    main ? element_text(main, FIELD_DECLARATIONS) : "", NULL);
    Document *one = document_new();
    document_set(one, MODEL_ELEMENT, FIELD_DECLARATIONS, globals);
    document_set(one, MODEL_ELEMENT, FIELD_SYSTEM, "system tazone_subject;");
    document_insert_copy(one, component);
    document_set(one, component->id, FIELD_NAME, "tazone_subject");
    if (component == main)
        document_set(one, component->id, FIELD_DECLARATIONS, "");
    for (guint i = 0; i < component->children->len; i++) {
        const Element *child = component->children->pdata[i];
        document_insert_copy(one, child);
        document_set(one, child->id, FIELD_NAME, "");
    }
    return one;
}

static Network *instantiate(const Document *document, const Reading *reading)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    Network *network = network_new(document, NULL, diagnostics);
    const Diagnostic *first = diagnostics_first_error(diagnostics);
    return network ? network
                   : fsm_refuse(reading->error, "an error keeps %s from being read: %s",
                                reading->name, first ? first->message : "");
}

/* The process of that name, or the only one of the component, which may be NULL. */
static const Process *find_process(const Reading *reading, const Network *network,
                                   const Element *component)
{
    const Process *found = NULL;
    for (uint32_t i = 0; i < network->process_count; i++) {
        const Process *process = &network->processes[i];
        if (component ? process->component != component->id
                      : !g_str_equal(process->name, reading->name))
            continue;
        if (found)
            return fsm_refuse(reading->error,
                              "%s has parameters; name one of its processes, such as %s",
                              reading->name, found->name);
        found = process;
    }
    return found ? found
                 : fsm_refuse(reading->error,
                              component ? "%s has parameters, and no process that gives them values"
                                        : "no component or process is called \"%s\"",
                              reading->name);
}

Fsm *fsm_read(const Document *document, const char *name, GError **error)
{
    Reading reading = {document, name, .evaluation.steps = MOST_STEPS, .error = error};
    g_autoptr(GPtrArray) components = element_children(document_model(document), ELEMENT_COMPONENT);
    const Element *component = NULL;
    for (guint i = 0; i < components->len && !component; i++)
        if (g_str_equal(element_text(components->pdata[i], FIELD_NAME), name))
            component = components->pdata[i];
    for (guint i = 0; component && i < component->children->len; i++) {
        ElementKind kind = ((const Element *)component->children->pdata[i])->kind;
        if (kind == ELEMENT_INSTANCE || kind == ELEMENT_FORK || kind == ELEMENT_JOIN)
            return fsm_refuse(error, "%s has subcomponents, so it is no machine by itself", name);
    }
    g_autofree char *parameters =
        component ? g_strstrip(g_strdup(element_text(component, FIELD_PARAMETERS))) : NULL;
    g_autoptr(Document) one = parameters && !*parameters ? model_of_one(document, component) : NULL;
    g_autoptr(Network) network = instantiate(one ? one : document, &reading);
    reading.process = network ? find_process(&reading, network, component) : NULL;
    return reading.process ? read_process(&reading, network) : NULL;
}
