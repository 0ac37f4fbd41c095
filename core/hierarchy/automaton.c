#include "core/hierarchy/automaton.h"

CallSignal call_step_signal(CallStep step)
{
    return step == CALL_START || step == CALL_BEGIN   ? SIGNAL_START
           : step == CALL_RETURN || step == CALL_REST ? SIGNAL_RETURN
                                                      : SIGNAL_FINISH;
}

bool call_step_sends(CallStep step)
{
    return step == CALL_START || step == CALL_FINISH || step == CALL_RETURN;
}

enum { NOWHERE = -1 };

typedef struct {
    const Document *document;
    const Part *part;
    FlatAutomaton *automaton;
    GHashTable *numbers; /* a drawn location to its number plus one */
    int first_call;      /* the number of the first call's ENTERING */
    int final, finishing;
} Flattening;

static int add_location(Flattening *flattening, const Element *element, Stage stage, bool committed)
{
    GArray *locations = flattening->automaton->locations;
    g_array_append_vals(locations, &(FlatLocation){element, stage, committed}, 1);
    return (int)locations->len - 1;
}

static void add_edge(Flattening *flattening, const Element *element, CallStep step, int source,
                     int target, int call)
{
    if (source != NOWHERE && target != NOWHERE)
        g_array_append_vals(flattening->automaton->edges,
                            &(FlatEdge){element, step, (uint32_t)source, (uint32_t)target, call},
                            1);
}

static int drawn_number(const Flattening *flattening, const Element *location)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(flattening->numbers, location)) - 1;
}

static int role_number(const Flattening *flattening, Field role)
{
    ElementId id = element_reference(flattening->part->component, role);
    return drawn_number(flattening, document_find(flattening->document, id));
}

static int stage_number(const Flattening *flattening, int call, Stage stage)
{
    enum { STAGES = STAGE_LEAVING - STAGE_ENTERING + 1 };
    return flattening->first_call + call * STAGES + (int)(stage - STAGE_ENTERING);
}

static int end_number(const Flattening *flattening, const Element *edge, Field end)
{
    const Element *node = edge_node(flattening->document, edge, end);
    int call = calls_find(flattening->part->calls, node);
    if (call != NO_CALL)
        return stage_number(flattening, call, end == FIELD_SOURCE ? STAGE_LEAVING : STAGE_ENTERING);
    int number = drawn_number(flattening, node);
    return end == FIELD_TARGET && number == flattening->final ? flattening->finishing : number;
}

static void add_call_locations(Flattening *flattening, const CallGroup *call)
{
    bool immediate = element_flag(document_model(flattening->document), FIELD_IMMEDIATE);
    add_location(flattening, call->head, STAGE_ENTERING, true);
    add_location(flattening, call->head, STAGE_WAITING, false);
    add_location(flattening, call->tail, STAGE_READY, immediate);
    add_location(flattening, call->tail, STAGE_LEAVING, true);
}

static void add_call_edges(Flattening *flattening, int number)
{
    const CallGroup *call = calls_get(flattening->part->calls, number);
    int waiting = stage_number(flattening, number, STAGE_WAITING);
    int ready = stage_number(flattening, number, STAGE_READY);
    add_edge(flattening, call->head, CALL_START, stage_number(flattening, number, STAGE_ENTERING),
             waiting, number);
    if (call->members->len > 1)
        add_edge(flattening, call->head, CALL_WAIT, waiting, waiting, number);
    add_edge(flattening, call->head, CALL_COMPLETE, waiting, ready, number);
    add_edge(flattening, call->head, CALL_RETURN, ready,
             stage_number(flattening, number, STAGE_LEAVING), number);
}

static void add_member_steps(Flattening *flattening)
{
    int idle = add_location(flattening, NULL, STAGE_IDLE, false);
    flattening->automaton->initial = (uint32_t)idle;
    add_edge(flattening, NULL, CALL_BEGIN, idle, role_number(flattening, FIELD_INITIAL), NO_CALL);
    add_edge(flattening, NULL, CALL_FINISH, flattening->finishing, flattening->final, NO_CALL);
    add_edge(flattening, NULL, CALL_REST, flattening->final, idle, NO_CALL);
}

static void add_locations(Flattening *flattening, bool called)
{
    const Calls *calls = flattening->part->calls;
    g_autoptr(GPtrArray) drawn = element_children(flattening->part->component, ELEMENT_LOCATION);
    for (unsigned i = 0; i < drawn->len; i++) {
        add_location(flattening, drawn->pdata[i], STAGE_DRAWN, false);
        g_hash_table_insert(flattening->numbers, drawn->pdata[i], GUINT_TO_POINTER(i + 1));
    }
    flattening->first_call = (int)drawn->len;
    for (unsigned i = 0; i < calls->list->len; i++)
        add_call_locations(flattening, calls_get(calls, (int)i));
    flattening->finishing = flattening->final = role_number(flattening, FIELD_FINAL);
    if (called && flattening->final != NOWHERE)
        flattening->finishing =
            add_location(flattening, drawn->pdata[flattening->final], STAGE_FINISHING, true);
}

FlatAutomaton *flat_automaton_new(const Document *document, const Part *part, bool called)
{
    FlatAutomaton *automaton = g_new(FlatAutomaton, 1);
    *automaton = (FlatAutomaton){g_array_new(FALSE, FALSE, sizeof(FlatLocation)),
                                 g_array_new(FALSE, FALSE, sizeof(FlatEdge))};
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    Flattening flattening = {document, part, automaton, numbers};
    add_locations(&flattening, called);
    automaton->initial = (uint32_t)MAX(role_number(&flattening, FIELD_INITIAL), 0);

    g_autoptr(GPtrArray) edges = element_children(part->component, ELEMENT_EDGE);
    for (unsigned i = 0; i < edges->len; i++) {
        const Element *edge = edges->pdata[i];
        if (!edge_is_leg(document, edge))
            add_edge(&flattening, edge, CALL_NONE, end_number(&flattening, edge, FIELD_SOURCE),
                     end_number(&flattening, edge, FIELD_TARGET), NO_CALL);
    }
    for (unsigned i = 0; i < part->calls->list->len; i++)
        add_call_edges(&flattening, (int)i);
    if (called)
        add_member_steps(&flattening);
    return automaton;
}

void flat_automaton_free(FlatAutomaton *automaton)
{
    if (!automaton)
        return;
    g_array_unref(automaton->locations);
    g_array_unref(automaton->edges);
    g_free(automaton);
}
