/* Moving the selection. */
#include "tui/commands/private.h"

#include "core/diagram/diagram.h"
#include "tui/workspace/arguments.h"

static Reply *now_at(Model *model, ElementId id)
{
    model_select(model, id);
    Reply *reply = reply_new(REPLY_DONE);
    describe_briefly(reply->rows, model, element_of(model, id));
    reply->shown_in_panels = true;
    return reply;
}

static Reply *select_named(const Call *call)
{
    Reply *reply = NULL;
    const Element *element = find_element(call->model, call->arguments[0], &reply);
    if (!element)
        return reply;
    model_unpick_all(call->model);
    model_jump(call->model, place_of(element->id));
    if (element->parent->kind == ELEMENT_MODEL)
        model_select(call->model, NO_ELEMENT);
    reply = now_at(call->model, element->id);
    reply->focus = place_of(element->id);
    return reply;
}

static Reply *open_component(const Call *call)
{
    Reply *failure = NULL;
    const Element *component =
        find_component(model_document(call->model), call->arguments[0], &failure);
    if (!component)
        return failure;
    model_jump(call->model, place_of(component->id));
    model_select(call->model, NO_ELEMENT);
    return reply_about(call->model, "opened", component->id);
}

/* The picture on the screen if it shows the element, or else one that is put into *own. */
static const Diagram *picture_with(const Call *call, ElementId element, Diagram **own)
{
    const Commands *commands = call->commands;
    const Diagram *shown = commands->shown ? commands->shown(commands->shown_data) : NULL;
    const Element *component = model_component(call->model);
    Area area;
    if (shown && diagram_component(shown) == component->id && diagram_area(shown, element, &area))
        return shown;
    DiagramRequest request = {.component = component->id,
                              .detail = DETAIL_NAMES,
                              .around = diagram_is_huge(component) ? element : NO_ELEMENT};
    return *own = diagram_new(model_document(call->model), &request);
}

static Reply *select_start(Model *model)
{
    const Element *component = model_component(model);
    const Element *start = element_of(model, element_reference(component, FIELD_INITIAL));
    for (unsigned i = 0; !start && i < component->children->len; i++)
        if (element_is_node(component->children->pdata[i]))
            start = component->children->pdata[i];
    return start ? now_at(model, start->id) : reply_failed("the component has no location yet");
}

static Reply *go(const Call *call)
{
    const Element *from = model_selected(call->model);
    if (!from)
        return select_start(call->model);
    g_autoptr(Diagram) own = NULL;
    Heading heading = choice_index(DIRECTIONS, call->arguments[0]);
    ElementId next = diagram_node_towards(picture_with(call, from->id, &own), from->id, heading);
    return element_of(call->model, next)
               ? now_at(call->model, next)
               : reply_failed("nothing lies further %s", call->arguments[0]);
}

static const Element *pivot_of(const Call *call, const Element *selected)
{
    if (element_is_node(selected))
        return selected;
    const Element *source = edge_end(call->model, selected, FIELD_SOURCE);
    const Element *target = edge_end(call->model, selected, FIELD_TARGET);
    return target && (target->id == call->commands->pivot || !source) ? target : source;
}

static Reply *go_round(const Call *call, bool clockwise)
{
    const Element *selected = model_selected(call->model);
    const Element *pivot = selected ? pivot_of(call, selected) : NULL;
    if (!pivot)
        return select_start(call->model);
    call->commands->pivot = pivot->id;
    g_autoptr(Diagram) own = NULL;
    g_autoptr(GArray) edges = diagram_edges_around(picture_with(call, pivot->id, &own), pivot->id);
    /* The picture may be one edit behind. */
    for (unsigned i = edges->len; i-- > 0;)
        if (!element_of(call->model, g_array_index(edges, ElementId, i)))
            g_array_remove_index(edges, i);
    if (edges->len == 0)
        return reply_failed("no edge starts or ends here");
    unsigned next = clockwise ? 0 : edges->len - 1;
    for (unsigned i = 0; i < edges->len; i++)
        if (g_array_index(edges, ElementId, i) == selected->id)
            next = (i + (clockwise ? 1 : edges->len - 1)) % edges->len;
    return now_at(call->model, g_array_index(edges, ElementId, next));
}

static Reply *next_edge(const Call *call)
{
    return go_round(call, true);
}

static Reply *previous_edge(const Call *call)
{
    return go_round(call, false);
}

/* From an edge to its `far` end; from a node along its first edge that leads that way. */
static Reply *follow_towards(Model *model, Field far)
{
    const Element *selected = model_selected(model);
    if (!selected)
        return select_start(model);
    if (selected->kind == ELEMENT_EDGE) {
        const Element *end = edge_end(model, selected, far);
        return end ? now_at(model, end->id) : reply_failed("the edge has no %s", field_name(far));
    }
    g_autoptr(GPtrArray) edges = element_children(selected->parent, ELEMENT_EDGE);
    for (unsigned i = 0; i < edges->len; i++) {
        const Element *edge = edges->pdata[i];
        if (edge_end(model, edge, far == FIELD_TARGET ? FIELD_SOURCE : FIELD_TARGET) == selected)
            return now_at(model, edge->id);
    }
    return reply_failed("no edge %s here", far == FIELD_TARGET ? "starts" : "ends");
}

static Reply *follow(const Call *call)
{
    return follow_towards(call->model, FIELD_TARGET);
}

static Reply *follow_back(const Call *call)
{
    return follow_towards(call->model, FIELD_SOURCE);
}

static Reply *pick(const Call *call)
{
    Reply *failure = NULL;
    const Element *element = call->arguments[0]
                                 ? find_element(call->model, call->arguments[0], &failure)
                                 : model_selected(call->model);
    if (!element)
        return failure ? failure : reply_failed("select a location or an edge first");
    if (element->parent != model_component(call->model))
        return reply_failed("only locations and edges of the open component can be picked");
    bool picked = !model_is_picked(call->model, element->id);
    model_pick(call->model, element->id, picked);
    g_autofree char *name = name_in(call->model, element->id);
    return reply_done("%s %s; %u picked", picked ? "picked" : "dropped", name,
                      model_picked(call->model)->len);
}

static Reply *pick_all(const Call *call)
{
    const GPtrArray *children = model_component(call->model)->children;
    for (unsigned i = 0; i < children->len; i++)
        model_pick(call->model, ((const Element *)children->pdata[i])->id, true);
    return reply_done("%u picked", children->len);
}

static const char *needs_picked(const Call *call)
{
    return model_picked(call->model)->len ? NULL : "nothing is picked";
}

static Reply *pick_none(const Call *call)
{
    model_unpick_all(call->model);
    return reply_done("nothing is picked now");
}

static const Command COMMANDS[] = {
    {"open", "show a component", {{"NAME", ARGUMENT_COMPONENT}}, .run = open_component},
    {"select",
     "select a location by its name, or an edge as FROM -> TO",
     {{"NAME", ARGUMENT_ELEMENT}},
     .run = select_named},
    {"go",
     "select the nearest location that way",
     {{"DIRECTION", ARGUMENT_CHOICE, .choices = DIRECTIONS}},
     {{"Left", KEYS_CANVAS, .arguments = "left"},
      {"Right", KEYS_CANVAS, .arguments = "right"},
      {"Up", KEYS_CANVAS, .arguments = "up"},
      {"Down", KEYS_CANVAS, .arguments = "down"}},
     needs_component,
     .run = go},
    {"next-edge", "select the next edge round the location",
     .keys = {{"]", KEYS_CANVAS, .hint = "edges"}}, .disabled = needs_component, .run = next_edge},
    {"previous-edge", "select the previous edge round the location", .keys = {{"[", KEYS_CANVAS}},
     .disabled = needs_component, .run = previous_edge},
    {"follow", "go from an edge to its target, or from a location to an edge out of it",
     .keys = {{"f", KEYS_CANVAS}}, .disabled = needs_component, .run = follow},
    {"follow-back", "go from an edge to its source, or from a location to an edge into it",
     .keys = {{"F", KEYS_CANVAS}}, .disabled = needs_component, .run = follow_back},
    {"pick",
     "add an element to those that commands act on together, or take it out",
     {{"NAME", ARGUMENT_ELEMENT, .optional = true}},
     {{"Space", KEYS_CANVAS}},
     needs_component,
     .run = pick},
    {"pick-all", "pick every location and edge", .keys = {{"*", KEYS_CANVAS}},
     .disabled = needs_component, .run = pick_all},
    {"pick-none", "drop what is picked", .keys = {{"#", KEYS_CANVAS}}, .disabled = needs_picked,
     .run = pick_none},
};
DEFINE_GROUP(NAVIGATION_COMMANDS, "Selecting", COMMANDS);
