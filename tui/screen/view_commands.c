/* The commands that change only what is shown. */
#include "tui/screen/state.h"
#include "tui/workspace/arguments.h"

static const char panel_choices[] =
    "project|canvas|declarations|queries|trace|values|messages|chart|next|previous";
static const char heading_choices[] = "right|down|left|up";

static Reply *quietly(void)
{
    return reply_new(REPLY_DONE);
}

/* Tab passes over what is folded away or has nothing to show. */
static bool is_worth_visiting(Screen *screen, PanelId id)
{
    const Panel *panel = panel_of(id);
    return !screen->arrangement.folded[id] &&
           (!panel->rows_wanted || panel->rows_wanted(screen, G_MAXINT16) > 0);
}

static Reply *run_panel(const Call *call)
{
    Screen *screen = call->data;
    PanelId panel = choice_index(panel_choices, call->arguments[0]);
    if (panel >= PANEL_COUNT) {
        int step = panel == PANEL_COUNT ? 1 : PANEL_COUNT - 1;
        panel = screen->arrangement.focus;
        do
            panel = (panel + step) % PANEL_COUNT;
        while (!is_worth_visiting(screen, panel));
    }
    screen_focus(screen, panel);
    return quietly();
}

static Reply *run_fill(const Call *call)
{
    Screen *screen = call->data;
    screen->arrangement.filled = !screen->arrangement.filled;
    return quietly();
}

static const char *canvas_has_focus(const Call *call)
{
    const Screen *screen = call->data;
    return screen->arrangement.focus == PANEL_CANVAS ? "the canvas cannot be folded away" : NULL;
}

static Reply *run_fold(const Call *call)
{
    Screen *screen = call->data;
    PanelId panel = screen->arrangement.focus;
    screen_focus(screen, PANEL_CANVAS);
    screen->arrangement.folded[panel] = screen->arrangement.focus != panel;
    return reply_done("folded away the %s panel; its number brings it back", panel_of(panel)->name);
}

static const char *no_component(const Call *call)
{
    return model_component(call->model) ? NULL : "this model has no component yet";
}

static Reply *run_zoom(const Call *call)
{
    Screen *screen = call->data;
    const char *how = call->arguments[0];
    if (g_str_equal(how, "fit"))
        canvas_view_fit(screen->canvas);
    else if (!canvas_view_zoom(screen->canvas, g_str_equal(how, "in") ? 1 : -1))
        return reply_failed(g_str_equal(how, "in") ? "all labels are shown already"
                                                   : "only the names are shown already");
    return quietly();
}

static Reply *run_outline(const Call *call)
{
    Screen *screen = call->data;
    if (diagram_is_huge(model_component(call->model)))
        return reply_failed("this component is too large to draw as one picture");
    screen->canvas->listed = !screen->canvas->listed;
    screen_focus(screen, PANEL_CANVAS);
    return quietly();
}

static Reply *run_pan(const Call *call)
{
    Screen *screen = call->data;
    if (!canvas_view_pan(screen->canvas, choice_index(heading_choices, call->arguments[0])))
        return reply_failed("nothing more lies that way");
    return quietly();
}

static Reply *run_row(const Call *call)
{
    Screen *screen = call->data;
    const Panel *panel = panel_of(screen->arrangement.focus);
    if (!panel->move(screen, choice_index(motion_choices, call->arguments[0])))
        screen_say(screen, TONE_QUIET, "nothing more lies that way");
    return quietly();
}

static const char *nothing_to_choose(const Call *call)
{
    const Screen *screen = call->data;
    return panel_of(screen->arrangement.focus)->choose ? NULL : "there is nothing to open here";
}

static Reply *run_choose(const Call *call)
{
    Screen *screen = call->data;
    if (screen_close_form(screen))
        panel_of(screen->arrangement.focus)->choose(screen);
    return quietly();
}

static Reply *run_escape(const Call *call)
{
    Screen *screen = call->data;
    if (model_picked(call->model)->len > 0)
        model_unpick_all(call->model);
    else if (screen->arrangement.filled)
        screen->arrangement.filled = false;
    else if (screen->arrangement.focus != PANEL_CANVAS)
        screen_focus(screen, PANEL_CANVAS);
    else if (screen->stepper) {
        model_unload_trace(call->model);
        return reply_done("closed the trace");
    }
    return quietly();
}

static Reply *run_edit_component(const Call *call)
{
    Screen *screen = call->data;
    if (screen_close_form(screen))
        screen->form = form_new(call->model, model_component(call->model), FIELD_PARAMETERS);
    screen->typing = false;
    return quietly();
}

void screen_load_theme(Screen *screen, const char *name)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = theme_names(screen->settings_folder);
    if (name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(problems, g_strdup_printf("There is no theme \"%s\".", name));
    screen->theme = theme_load(screen->settings_folder, name, screen->colours, problems);
    for (unsigned i = 0; i < problems->len; i++)
        workspace_say(screen->workspace, TONE_WARNING, "%s", (char *)problems->pdata[i]);
}

static const char *no_colours(const Call *call)
{
    const Screen *screen = call->data;
    return screen->colours ? NULL : "colours are off: NO_COLOR is set, or the terminal has none";
}

static Reply *run_theme(const Call *call)
{
    Screen *screen = call->data;
    const char *name = call->arguments[0];
    g_autoptr(GPtrArray) names = theme_names(screen->settings_folder);
    if (name && g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
        screen_load_theme(screen, name);
        return reply_done("to keep this theme, put \"name = %s\" under [theme] in %s/theme.ini",
                          name, screen->settings_folder);
    }
    Reply *reply = reply_list(name ? "There is no such theme, but there are these" : "Themes");
    for (unsigned i = 0; i < names->len; i++)
        rows_add(reply->rows, TONE_PLAIN, "%s", (char *)names->pdata[i])->command =
            g_strconcat("theme ", names->pdata[i], NULL);
    return reply;
}

static Reply *run_redraw(const Call *call)
{
    terminal_repaint(((Screen *)call->data)->terminal);
    return quietly();
}

static Reply *run_suspend(const Call *call)
{
    terminal_suspend(((Screen *)call->data)->terminal);
    return quietly();
}

#define ANYWHERE(key, arguments)                                                                   \
    {                                                                                              \
        key, KEYS_ANYWHERE, arguments, NULL                                                        \
    }
#define ON_CANVAS(key, arguments)                                                                  \
    {                                                                                              \
        key, KEYS_CANVAS, arguments, NULL                                                          \
    }

static const Command view_commands[] = {
    {"choose",
     "edit or open what the cursor is on",
     {{0}},
     {ANYWHERE("Enter", NULL)},
     nothing_to_choose,
     .run = run_choose},
    {"edit-component",
     "edit the component's name, parameters and description",
     {{0}},
     {{"P", KEYS_PROJECT, NULL, "parameters"}, ANYWHERE("P", NULL)},
     no_component,
     .run = run_edit_component},
    {"escape",
     "back out: drop what is picked, show all panels, go to the canvas, close the trace",
     {{0}},
     {ANYWHERE("Esc", NULL)},
     NULL,
     .run = run_escape},
    {"panel",
     "give the keys to a panel",
     {{"PANEL", ARGUMENT_CHOICE, false, panel_choices}},
     {ANYWHERE("Tab", "next"), ANYWHERE("S-Tab", "previous"), ANYWHERE("1", "project"),
      ANYWHERE("2", "canvas"), ANYWHERE("3", "declarations"), ANYWHERE("4", "queries"),
      ANYWHERE("5", "trace"), ANYWHERE("6", "values"), ANYWHERE("7", "messages"),
      ANYWHERE("8", "chart")},
     NULL,
     .run = run_panel},
    {"fill",
     "let this panel fill the screen, or bring the others back",
     {{0}},
     {ANYWHERE("z", NULL)},
     NULL,
     .run = run_fill},
    {"fold",
     "fold this panel away",
     {{0}},
     {ANYWHERE("Z", NULL)},
     canvas_has_focus,
     .run = run_fold},
    {"zoom",
     "draw more detail, less, or as much as fits",
     {{"HOW", ARGUMENT_CHOICE, false, "in|out|fit"}},
     {ANYWHERE("+", "in"), ANYWHERE("-", "out"), ANYWHERE("0", "fit")},
     no_component,
     .run = run_zoom},
    {"outline",
     "show the component as a list beside the selection's neighbours, or as one picture",
     {{0}},
     {ON_CANVAS("l", NULL)},
     no_component,
     .run = run_outline},
    {"pan",
     "scroll the drawing without moving the selection",
     {{"DIRECTION", ARGUMENT_CHOICE, false, heading_choices}},
     {ON_CANVAS("S-Left", "left"), ON_CANVAS("S-Right", "right"), ON_CANVAS("S-Up", "up"),
      ON_CANVAS("S-Down", "down")},
     no_component,
     .run = run_pan},
    {"row",
     "move through this panel",
     {{"WHERE", ARGUMENT_CHOICE, false, motion_choices}},
     {ANYWHERE("Up", "up"), ANYWHERE("Down", "down"), ANYWHERE("Left", "left"),
      ANYWHERE("Right", "right"), ANYWHERE("PgUp", "page-up"), ANYWHERE("PgDn", "page-down"),
      ANYWHERE("Home", "first"), ANYWHERE("End", "last")},
     NULL,
     .run = run_row},
    {"theme",
     "change the colours",
     {{"NAME", ARGUMENT_TEXT, true, NULL}},
     {{0}},
     no_colours,
     .run = run_theme},
    {"redraw",
     "draw the whole screen again",
     {{0}},
     {{"C-l", KEYS_ANYWHERE | KEYS_TEXT, NULL, NULL}},
     NULL,
     .run = run_redraw},
    {"suspend",
     "go back to the shell until fg",
     {{0}},
     {{"C-z", KEYS_ANYWHERE | KEYS_TEXT, NULL, NULL}},
     NULL,
     .run = run_suspend},
};

void add_view_commands(Screen *screen)
{
    commands_add_group(screen->commands, &(CommandGroup){"Screen", view_commands,
                                                         G_N_ELEMENTS(view_commands), screen});
}
