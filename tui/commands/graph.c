/* Changing the shape of the open component. */
#include "tui/commands/private.h"

#include "core/diagram/arrange.h"
#include "core/diagram/diagram.h"
#include "core/hierarchy/rules.h"
#include "tui/workspace/arguments.h"

#include <string.h>

/* In the file's pixels: nodes this close share a column; a step when nothing lies ahead. */
enum { SAME_COLUMN = 20, FREE_STEP = 102 };

ElementId add_beside_selection(History *history, const Model *model, ElementKind kind,
                               const char *name)
{
    const Element *near = model_selected(model);
    if (near && near->kind == ELEMENT_EDGE)
        near = edge_end(model, near, FIELD_TARGET);
    return edit_add_node(history, model_component(model)->id, kind, name,
                         near ? near->id : NO_ELEMENT);
}

static Reply *add_location(const Call *call)
{
    GError *error = NULL;
    if (!model_name_is_free(model_component(call->model), call->arguments[0], &error))
        return reply_error(error);
    History *history = model_begin(call->model, "add location");
    ElementId added =
        add_beside_selection(history, call->model, ELEMENT_LOCATION, call->arguments[0]);
    model_commit(call->model);
    model_unpick_all(call->model);
    return reply_about(call->model, "added location", added);
}

/* Ends the open step. */
static Reply *finish_edge(Model *model, History *history, ElementId source, ElementId target)
{
    const char *obstacle =
        rules_edge_obstacle(element_of(model, source), element_of(model, target));
    if (obstacle) {
        model_abandon(model);
        return reply_failed("%s", obstacle);
    }
    ElementId added = edit_add_edge(history, source, target);
    model_commit(model);
    model_unpick_all(model);
    return reply_about(model, "added edge", added);
}

static Reply *add_edge(const Call *call)
{
    const char *to = call->arguments[1];
    Reply *failure = NULL;
    const Element *source = find_node(call->model, call->arguments[0], &failure);
    const Element *target =
        source ? find_node(call->model, g_str_has_prefix(to, "->") ? to + 2 : to, &failure) : NULL;
    if (!target)
        return failure;
    return finish_edge(call->model, model_begin(call->model, "add edge"), source->id, target->id);
}

static const char *needs_source(const Call *call)
{
    const Element *selected = model_selected(call->model);
    return selected && (element_is_node(selected) || edge_end(call->model, selected, FIELD_TARGET))
               ? NULL
               : "select the location that the edge starts from";
}

/* With an edge selected it goes on from that edge's target, so a chain takes one stroke a link. */
static Reply *connect_to(const Call *call)
{
    Model *model = call->model;
    const char *name = call->arguments[0];
    const Element *from = model_selected(model);
    ElementId source = element_is_node(from) ? from->id : element_reference(from, FIELD_TARGET);
    g_autoptr(Reply) failure = NULL;
    const Element *target = find_node(model, name, &failure);
    if (target)
        return finish_edge(model, model_begin(model, "add edge"), source, target->id);
    GError *error = NULL;
    if (failure->rows->len > 1)
        return g_steal_pointer(&failure);
    if (!model_name_is_free(model_component(model), name, &error))
        return reply_error(error);
    History *history = model_begin(model, "add edge and location");
    Reply *reply = finish_edge(model, history, source,
                               add_beside_selection(history, model, ELEMENT_LOCATION, name));
    if (reply->kind == REPLY_FAILED)
        return reply;
    Row *row = reply->rows->pdata[0];
    g_autofree char *added = row->text;
    row->text = g_strconcat(added, " and its new target", NULL);
    return reply;
}

static Reply *redirect_end(const Call *call, Field end)
{
    Reply *failure = NULL;
    const Element *node = find_node(call->model, call->arguments[0], &failure);
    if (!node)
        return failure;
    ElementId edge = model_selected(call->model)->id;
    edit_redirect_edge(model_begin(call->model, "redirect edge"), edge,
                       end == FIELD_SOURCE ? node->id : NO_ELEMENT,
                       end == FIELD_TARGET ? node->id : NO_ELEMENT);
    model_commit(call->model);
    return reply_about(call->model, "the edge is now", edge);
}

static Reply *redirect(const Call *call)
{
    return redirect_end(call, FIELD_TARGET);
}

static Reply *redirect_source(const Call *call)
{
    return redirect_end(call, FIELD_SOURCE);
}

static Reply *reverse(const Call *call)
{
    ElementId edge = model_selected(call->model)->id;
    edit_reverse_edge(model_begin(call->model, "reverse edge"), edge);
    model_commit(call->model);
    return reply_about(call->model, "the edge is now", edge);
}

static Reply *make_special(Model *model, Field role, const char *label, const char *said)
{
    const Element *location = model_selected(model);
    ElementId id = location->id;
    Field other = role == FIELD_INITIAL ? FIELD_FINAL : FIELD_INITIAL;
    if (element_reference(location->parent, other) == id)
        return reply_failed("one location cannot be both initial and final");
    history_set_reference(model_begin(model, label), location->parent->id, role, id);
    model_commit(model);
    return reply_about(model, said, id);
}

static Reply *make_initial(const Call *call)
{
    return make_special(call->model, FIELD_INITIAL, "set initial location",
                        "the initial location is");
}

static const char *needs_project_location(const Call *call)
{
    return model_is_project(call->model) ? needs_location(call)
                                         : "only the components of a project have a final location";
}

static Reply *make_final(const Call *call)
{
    return make_special(call->model, FIELD_FINAL, "set final location", "the final location is");
}

static bool holds(const GArray *ids, ElementId id)
{
    for (unsigned i = 0; i < ids->len; i++)
        if (g_array_index(ids, ElementId, i) == id)
            return true;
    return false;
}

/* The canvas shows the order of columns rather than distances, so a step must change that order to
 * be seen: out of a shared column into the gap, from there into the next column, or past a node
 * that is in the way. `unit` is the direction. */
static int visible_step(const Element *component, const GArray *moved, Point unit)
{
    g_autoptr(GArray) places = arrange_missing(component);
    Point from = {0};
    for (unsigned i = 0; i < places->len; i++)
        if (g_array_index(places, Placement, i).node == g_array_index(moved, ElementId, 0))
            from = g_array_index(places, Placement, i).position;
    int64_t nearest = INT64_MAX;
    bool shares_column = false, blocked = false;
    for (unsigned i = 0; i < places->len; i++) {
        const Placement *other = &g_array_index(places, Placement, i);
        int64_t dx = (int64_t)other->position.x - from.x, dy = (int64_t)other->position.y - from.y;
        int64_t ahead = dx * unit.x + dy * unit.y, aside = llabs(dx * unit.y + dy * unit.x);
        if (holds(moved, other->node))
            continue;
        shares_column |= llabs(ahead) <= SAME_COLUMN;
        if (ahead <= SAME_COLUMN || ahead > nearest + (nearest < INT64_MAX ? SAME_COLUMN : 0))
            continue;
        blocked = (blocked && ahead + SAME_COLUMN >= nearest) || aside <= 2 * SAME_COLUMN;
        nearest = MIN(nearest, ahead);
    }
    if (nearest > 100 * FREE_STEP)
        return FREE_STEP;
    if (shares_column && nearest >= FREE_STEP)
        return (int)nearest / 2;
    return (int)nearest + (blocked ? 2 * FREE_STEP / 3 : 0);
}

static Reply *move(const Call *call)
{
    static const Point units[] = {[HEADING_RIGHT] = {1, 0},
                                  [HEADING_DOWN] = {0, 1},
                                  [HEADING_LEFT] = {-1, 0},
                                  [HEADING_UP] = {0, -1}};
    g_autoptr(GArray) nodes = chosen_elements(call->model);
    for (unsigned i = nodes->len; i-- > 0;)
        if (!element_is_node(element_of(call->model, g_array_index(nodes, ElementId, i))))
            g_array_remove_index(nodes, i);
    if (nodes->len == 0)
        return reply_failed("an edge follows its ends; select a location to move");
    Point unit = units[choice_index(DIRECTIONS, call->arguments[0])];
    int step = call->arguments[1] ? MIN(atoi(call->arguments[1]), 100 * FREE_STEP)
                                  : visible_step(model_component(call->model), nodes, unit);
    edit_move_nodes(model_begin(call->model, "move"), &g_array_index(nodes, ElementId, 0),
                    nodes->len, (Point){unit.x * step, unit.y * step});
    model_commit(call->model);
    g_autofree char *names = name_of_several(call->model, nodes);
    return reply_done("moved %s %s", names, call->arguments[0]);
}

static Reply *arrange(const Call *call)
{
    const Element *component = model_component(call->model);
    edit_arrange(model_begin(call->model, "arrange"), component->id);
    return model_commit(call->model) ? reply_about(call->model, "arranged", component->id)
                                     : reply_done("it is arranged already");
}

static const Command COMMANDS[] = {
    {"add-location",
     "add a location and select it",
     {{"NAME", ARGUMENT_TEXT}},
     {{"a", KEYS_CANVAS, .hint = "add"}},
     needs_component,
     .run = add_location},
    {"add-edge",
     "add an edge and select it",
     {{"FROM", ARGUMENT_NODE}, {"TO", ARGUMENT_NODE}},
     .disabled = needs_component,
     .run = add_edge},
    {"connect",
     "add an edge from the selection; a new name adds that location too",
     {{"TO", ARGUMENT_NODE}},
     {{"e", KEYS_CANVAS, .hint = "edge"}},
     needs_source,
     .run = connect_to},
    {"redirect",
     "give the edge another target",
     {{"TO", ARGUMENT_NODE}},
     {{"t", KEYS_CANVAS}},
     needs_edge,
     .run = redirect},
    {"redirect-source",
     "give the edge another source",
     {{"FROM", ARGUMENT_NODE}},
     {{"T", KEYS_CANVAS}},
     needs_edge,
     .run = redirect_source},
    {"reverse", "turn the edge round", .keys = {{"~", KEYS_CANVAS}}, .disabled = needs_edge,
     .run = reverse},
    {"make-initial", "make the location the initial one", .keys = {{"i", KEYS_CANVAS}},
     .disabled = needs_location, .run = make_initial},
    {"make-final", "make the location the final one", .disabled = needs_project_location,
     .run = make_final},
    {"move",
     "move locations to the next column or row, or by so many of the file's pixels",
     {{"DIRECTION", ARGUMENT_CHOICE, .choices = DIRECTIONS},
      {"PIXELS", ARGUMENT_NUMBER, .optional = true}},
     {{"H", KEYS_CANVAS, .arguments = "left"},
      {"L", KEYS_CANVAS, .arguments = "right"},
      {"K", KEYS_CANVAS, .arguments = "up"},
      {"J", KEYS_CANVAS, .arguments = "down"}},
     needs_selection,
     .run = move},
    {"arrange", "place the component's locations automatically", .keys = {{"=", KEYS_CANVAS}},
     .disabled = needs_component, .run = arrange},
};
DEFINE_GROUP(GRAPH_COMMANDS, "Locations and edges", COMMANDS);
