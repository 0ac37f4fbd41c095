/* Gives a process the generated locations and edges of core/hierarchy/automaton.h. None of it has a
 * name of its own: each part is called after the instance, fork or join that it serves. */
#include "core/model/names.h"
#include "core/network/project.h"

static const Type BROADCAST_TYPE = {.kind = TYPE_CHANNEL, .cells = 1, .broadcast = true};

typedef struct {
    Builder *builder;
    const Instance *instance;
    const Process *drawn;
    const CallChannels *caller, *own;
    const Expr *finished; /* how many members of the present call have; NULL without a fork */
} Weaver;

static const char *keep_name(const Weaver *weaver, const Element *element)
{
    return arena_adopt(weaver->builder->checker.arena,
                       element_name(weaver->builder->document, element), g_free);
}

static const Expr *new_helper(const Weaver *weaver, const Element *owner, const Type *type)
{
    static const int32_t ZERO = 0;
    Checker *checker = &weaver->builder->checker;
    Variable *variable = new_variable(checker, keep_name(weaver, owner), type, STORAGE_STATE,
                                      whole_element(owner->id));
    variable->initial = &ZERO;
    variable->helper = true;
    if (type->kind != TYPE_CHANNEL)
        variable->process = (int)weaver->instance->process;
    g_ptr_array_add(checker->variables, variable);
    return new_reference(checker, variable, FACT_STATE | FACT_ASSIGNABLE, whole_element(owner->id));
}

static void declare_helpers(Weaver *weaver)
{
    Checker *checker = &weaver->builder->checker;
    const Calls *calls = weaver->instance->part->calls;
    CallChannels *own = ARENA_NEW(checker->arena, CallChannels, calls->list->len);
    const CallGroup *widest = NULL;
    for (guint i = 0; i < calls->list->len; i++) {
        const CallGroup *call = calls_get(calls, (int)i);
        for (int signal = 0; signal < SIGNAL_COUNT; signal++)
            own[i].channels[signal] = new_helper(weaver, call->head, &BROADCAST_TYPE);
        if (call->members->len > (widest ? widest->members->len : 1))
            widest = call;
    }
    weaver->own = own;
    if (widest)
        weaver->finished = new_helper(weaver, widest->head,
                                      range_type(checker, 0, (int32_t)widest->members->len - 1));
}

static Location make_location(const Weaver *weaver, const FlatLocation *flat, uint32_t number)
{
    if (flat->stage == STAGE_DRAWN)
        return weaver->drawn->locations[number];
    const Element *element = flat->element ? flat->element : weaver->instance->element;
    return (Location){.name = keep_name(weaver, element),
                      .element = element->id,
                      .helper = true,
                      .urgency = flat->committed ? URGENCY_COMMITTED : URGENCY_NONE};
}

static void count_members(const Weaver *weaver, const CallGroup *call, Edge *edge)
{
    Checker *checker = &weaver->builder->checker;
    Span span = whole_element(call->head->id);
    bool is_last = edge->helper == CALL_COMPLETE;
    edge->guard =
        new_operation(checker, is_last ? OP_EQUAL : OP_LESS, &BOOL_TYPE, weaver->finished,
                      new_number(checker, &WIDE_TYPE, (int32_t)call->members->len - 1, span), span);
    const Expr *operands[] = {weaver->finished, new_number(checker, &WIDE_TYPE, !is_last, span)};
    Expr *update = new_expr(checker, EXPR_ASSIGN, weaver->finished->type, span, 2, operands);
    update->op = is_last ? OP_NONE : OP_ADD;
    update->facts |= FACT_EFFECT | FACT_WRITES;
    edge->update = update;
}

static Edge make_step(const Weaver *weaver, const FlatEdge *flat)
{
    const Instance *instance = weaver->instance;
    const Element *element = flat->element ? flat->element : instance->element;
    const CallChannels *channels = flat->element    ? &weaver->own[flat->call]
                                   : weaver->caller ? &weaver->caller[instance->call]
                                                    : &(CallChannels){0};
    Edge edge = {.name = keep_name(weaver, element),
                 .element = element->id,
                 .helper = flat->step,
                 .sync = call_step_sends(flat->step) ? SYNC_SEND : SYNC_RECEIVE,
                 .channel = channels->channels[call_step_signal(flat->step)]};
    if (flat->step == CALL_WAIT || flat->step == CALL_COMPLETE) {
        const CallGroup *call = calls_get(instance->part->calls, flat->call);
        if (weaver->finished && call->members->len > 1)
            count_members(weaver, call, &edge);
    }
    return edge;
}

static void weave_edges(const Weaver *weaver, const GArray *flat_edges, Process *process)
{
    Edge *edges = ARENA_NEW(weaver->builder->checker.arena, Edge, flat_edges->len);
    const Edge *drawn = weaver->drawn->edges;
    for (guint i = 0; i < flat_edges->len; i++) {
        const FlatEdge *flat = &g_array_index(flat_edges, FlatEdge, i);
        while (flat->step == CALL_NONE && drawn->element != flat->element->id)
            drawn++;
        edges[i] = flat->step == CALL_NONE ? *drawn : make_step(weaver, flat);
        edges[i].source = flat->source;
        edges[i].target = flat->target;
    }
    process->edges = edges;
    process->edge_count = flat_edges->len;
}

const CallChannels *weave_calls(Builder *builder, const Instance *instance,
                                const CallChannels *caller, Process *process)
{
    Process drawn = *process;
    Weaver weaver = {builder, instance, &drawn, caller};
    declare_helpers(&weaver);
    g_autoptr(FlatAutomaton) automaton =
        flat_automaton_new(builder->document, instance->part, instance->call != NO_CALL);
    Location *locations = ARENA_NEW(builder->checker.arena, Location, automaton->locations->len);
    for (guint i = 0; i < automaton->locations->len; i++)
        locations[i] =
            make_location(&weaver, &g_array_index(automaton->locations, FlatLocation, i), i);
    process->locations = locations;
    process->location_count = automaton->locations->len;
    process->initial = automaton->initial;
    weave_edges(&weaver, automaton->edges, process);
    return weaver.own;
}
