/* Browsing the state graph. */
#include "tui/commands/private.h"

#include "tui/workspace/arguments.h"
#include "tui/workspace/charts.h"
#include "tui/workspace/stepper.h"

/* NULL after setting *failure. */
static Browser *open_browser(const Call *call, Reply **failure)
{
    GError *error = NULL;
    if (model_show_chart(call->model, CHART_STATES, &error))
        return model_chart(call->model)->browser;
    *failure = reply_error(error);
    return NULL;
}

static Reply *reply_with(const Browser *browser)
{
    g_autofree char *title = browser_title(browser);
    Reply *reply = reply_list("State graph: %s", title);
    g_ptr_array_extend_and_steal(reply->rows, browser_rows(browser, BRANCHES_NONE, NULL));
    reply->shown_in_panels = true;
    return reply;
}

static Reply *states(const Call *call)
{
    Reply *failure = NULL;
    Browser *browser = open_browser(call, &failure);
    if (!browser)
        return failure;
    if (!call->arguments[0])
        return reply_with(browser);
    StatesView view = choice_index(STATE_VIEWS, call->arguments[0]);
    if (!atlas_has_view(browser->atlas, view))
        return reply_failed("there is no such view yet; %s makes it",
                            view == STATES_MERGED ? "merge-states" : "project-states");
    browser_show(browser, view);
    return reply_with(browser);
}

static const char *needs_coarser_view(const Call *call)
{
    const ShownChart *shown = model_chart(call->model);
    return shown->kind == CHART_STATES &&
                   (atlas_has_view(shown->browser->atlas, STATES_PROJECTED) ||
                    atlas_has_view(shown->browser->atlas, STATES_MERGED))
               ? NULL
               : "the state graph has no projection and no merge";
}

static Reply *next_view(const Call *call)
{
    Browser *browser = model_chart(call->model)->browser;
    StatesView view = browser->focus.view;
    do
        view = (view + 1) % STATES_VIEW_COUNT;
    while (!atlas_has_view(browser->atlas, view));
    browser_show(browser, view);
    return reply_with(browser);
}

/* The position in the node that is nearest to the stepper's, or NO_STATE. */
static uint32_t nearest_position(const Browser *browser, AtlasNode node, unsigned last)
{
    if (atlas_facts(browser->atlas, node).position == NO_STATE)
        return NO_STATE;
    for (unsigned turn = 0; turn <= 2 * last + 1; turn++) {
        uint32_t position =
            turn % 2 ? browser->position + turn / 2 + 1 : browser->position - turn / 2;
        uint32_t state = state_graph_state_at(browser->atlas->graph, position);
        if (state != NO_STATE &&
            atlas_node_of(browser->atlas, node.view, state).number == node.number)
            return position;
    }
    return NO_STATE;
}

/* Shows on the canvas the location that the way into the node ends in. */
static void select_arrival(Model *model, const Atlas *atlas, AtlasNode node)
{
    const GArray *in = atlas_facts(atlas, node).links_in;
    if (!in->len)
        return;
    uint32_t arc = atlas_link(atlas, node.view, g_array_index(in, uint32_t, 0)).arc;
    ElementId location =
        step_move(trace_step_to(state_graph_legend(atlas->graph), arc + 1), 0)->target;
    if (element_of(model, location))
        model_select(model, location);
}

static Reply *state(const Call *call)
{
    Reply *failure = NULL;
    Browser *browser = open_browser(call, &failure);
    AtlasNode node;
    if (!browser)
        return failure;
    if (!atlas_find(browser->atlas, call->arguments[0], &node))
        return reply_failed("there is no node \"%s\"; the states so far are s0 to s%u",
                            call->arguments[0], atlas_size(browser->atlas, STATES_ALL) - 1);
    const Stepper *stepper = model_stepper(call->model);
    uint32_t position = stepper ? nearest_position(browser, node, stepper_last(stepper)) : NO_STATE;
    if (position != NO_STATE) {
        model_step_to(call->model, position);
        browser_follow(browser, position);
    } else {
        select_arrival(call->model, browser->atlas, node);
    }
    browser_go(browser, node);
    return reply_with(browser);
}

static Reply *define(const Call *call, StatesView view)
{
    Reply *failure = NULL;
    GError *error = NULL;
    Browser *browser = open_browser(call, &failure);
    if (!browser)
        return failure;
    return browser_define(browser, view, call->arguments[0], &error) ? reply_with(browser)
                                                                     : reply_error(error);
}

static Reply *project(const Call *call)
{
    return define(call, STATES_PROJECTED);
}

static Reply *merge(const Call *call)
{
    return define(call, STATES_MERGED);
}

static Reply *unfold(const Call *call)
{
    /* This runs between two keys, and nothing can interrupt it. */
    enum { USUAL_COUNT = 1000, MOST_SECONDS = 2 };
    Reply *failure = NULL;
    Browser *browser = open_browser(call, &failure);
    if (!browser)
        return failure;
    atlas_explore(browser->atlas, browser->focus,
                  call->arguments[0] ? atoi(call->arguments[0]) : USUAL_COUNT, MOST_SECONDS);
    g_autofree char *title = browser_title(browser);
    return reply_done("unfolded: %s", title);
}

static Reply *overwrite_states(const Call *call)
{
    Reply *failure = NULL;
    const Browser *browser = open_browser(call, &failure);
    g_autofree char *dot = browser ? atlas_dot(browser->atlas, browser->focus.view) : NULL;
    return dot ? reply_writing(call->arguments[0], dot) : failure;
}

static Reply *export_states(const Call *call)
{
    return reply_unless_taken(call, "export-states!", overwrite_states);
}

static const char *needs_graph(const Call *call)
{
    return model_chart(call->model)->kind == CHART_STATES
               ? NULL
               : "the state graph is not shown; states opens it";
}

static const Command COMMANDS[] = {
    {"states",
     "show the state graph around the current step, or without a trace around the start",
     {{"VIEW", ARGUMENT_CHOICE, true, STATE_VIEWS}},
     {{"G", KEYS_TRACE | KEYS_CHART, .hint = "charts"}, {"G", KEYS_QUERIES}},
     .run = states},
    {"state",
     "go to a node of the state graph, such as s12, and unfold it",
     {{"NODE", ARGUMENT_TEXT}},
     {{"g", KEYS_CHART}},
     .run = state},
    {"unfold-states",
     "unfold about N more states, the nearest first; 1000 without N",
     {{"N", ARGUMENT_NUMBER, .optional = true}},
     {{"+", KEYS_CHART, .hint = "unfold"}},
     needs_graph,
     .run = unfold},
    {"project-states",
     "project the state graph onto a process: its location and its own variables",
     {{"PROCESS", ARGUMENT_TEXT}},
     {{"P", KEYS_CHART, .hint = "project"}},
     needs_graph,
     .run = project},
    {"merge-states",
     "merge the states that agree on these variables, and on the locations of these processes",
     {{"NAMES", ARGUMENT_TEXT}},
     {{"M", KEYS_CHART, .hint = "merge"}},
     needs_graph,
     .run = merge},
    {"states-view", "go round all states, the projection and the merge",
     .keys = {{"v", KEYS_CHART, .hint = "view"}}, .disabled = needs_coarser_view, .run = next_view},
    {"export-states",
     "write what is unfolded of the view that is shown as DOT",
     {{"PATH", ARGUMENT_PATH}},
     {{"D", KEYS_CHART}},
     needs_graph,
     .run = export_states},
    {"export-states!",
     "write it even if the file exists",
     {{"PATH", ARGUMENT_PATH}},
     .disabled = needs_graph,
     .run = overwrite_states},
};
DEFINE_GROUP(STATE_COMMANDS, "The state graph", COMMANDS);
