/* The commands that fit the screen to its user: reader mode, key maps, the mouse, the clipboard. */
#include "tui/screen/state.h"

static bool switched(const Call *call, bool now)
{
    return call->arguments[0] ? g_str_equal(call->arguments[0], "on") : !now;
}

static Reply *run_reader(const Call *call)
{
    Screen *screen = call->data;
    screen->reader = screen->canvas->listed = switched(call, screen->reader);
    workspace_settings(call->workspace)->reader = screen->reader;
    return reply_done("reader mode is %s", screen->reader ? "on" : "off");
}

static Reply *run_mouse(const Call *call)
{
    Terminal *terminal = ((Screen *)call->data)->terminal;
    terminal_use_mouse(terminal, switched(call, terminal_uses_mouse(terminal)));
    return reply_done("the mouse is %s", terminal_uses_mouse(terminal) ? "on" : "off");
}

void screen_load_keys(Screen *screen, const char *name)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    screen->keymap = keymap_load(screen->commands, screen->settings_folder, name, problems);
    for (unsigned i = 0; i < problems->len; i++)
        workspace_say(screen->workspace, TONE_WARNING, "%s", (char *)problems->pdata[i]);
}

static void append_rows(GString *text, const GPtrArray *rows)
{
    for (unsigned i = 0; i < rows->len; i++)
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "", ((Row *)rows->pdata[i])->text);
}

static Reply *run_copy_words(const Call *call)
{
    Screen *screen = call->data;
    g_autoptr(GString) text = g_string_new(screen->menu ? screen->menu->title : "");
    g_autoptr(GPtrArray) rows =
        screen->menu ? g_ptr_array_ref(screen->menu->shown) : status_rows(screen);
    append_rows(text, rows);
    if (text->len == 0)
        return reply_failed("there is nothing to copy here");
    g_free(screen->clipboard);
    screen->clipboard = g_strdup(text->str);
    return reply_done(terminal_copy(screen->terminal, text->str)
                          ? "copied %ld characters, also for the terminal's clipboard"
                          : "copied %ld characters, but this terminal cannot take them",
                      g_utf8_strlen(text->str, -1));
}

void screen_copy_elements(Screen *screen)
{
    const GArray *picked = model_picked(screen->model);
    const Element *selected = model_selected(screen->model);
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; selected && i < MAX(picked->len, 1); i++) {
        g_autofree char *line = describe_in_a_line(
            screen->model, picked->len > 0 ? document_find(model_document(screen->model),
                                                           g_array_index(picked, ElementId, i))
                                           : selected);
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", line);
    }
    terminal_copy(screen->terminal, text->str);
}

static const Command access_commands[] = {
    {"reader",
     "show one panel at a time without frames or drawings, for a screen reader",
     {{"SWITCH", ARGUMENT_CHOICE, true, "on|off"}},
     .run = run_reader},
    {"mouse",
     "let the mouse select and scroll, or leave it to the terminal",
     {{"SWITCH", ARGUMENT_CHOICE, true, "on|off"}},
     .run = run_mouse},
    {"copy-words",
     "copy the open list, or the words for what the cursor is on, to your own machine",
     .keys = {{"C-y", KEYS_ANYWHERE}}, .run = run_copy_words},
};

void add_access_commands(Screen *screen)
{
    commands_add_group(screen->commands, &(CommandGroup){"Accessibility", access_commands,
                                                         G_N_ELEMENTS(access_commands), screen});
}
