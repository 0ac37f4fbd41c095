/* Setting up, the event loop, and leaving. */
#include "tui/screen/screen.h"

#include "tui/screen/state.h"

#include <stdio.h>

enum { SETTLE_MILLISECONDS = 120, EXIT_UNUSABLE = 2, EXIT_INTERRUPTED = 3 };

/* What was logged before there was a screen, such as mistakes in settings. */
static void show_log(Screen *screen)
{
    const GPtrArray *log = workspace_log(screen->workspace);
    Reply *reply = reply_list("Messages");
    bool needs_list = log->len > 2;
    for (unsigned i = 0; i < log->len; i++) {
        const Row *row = log->pdata[i];
        rows_add(reply->rows, row->tone, "%s", row->text)->command = g_strdup(row->command);
        needs_list = needs_list || row->command;
    }
    reply->kind = needs_list ? REPLY_LIST : REPLY_DONE;
    screen->log_rows_seen = log->len;
    screen_present(screen, reply);
}

static const Diagram *shown_diagram(void *data)
{
    const CanvasView *canvas = ((Screen *)data)->canvas;
    return canvas->diagram;
}

void screen_start(Screen *screen, Commands *commands, Terminal *terminal,
                  const ScreenOptions *options)
{
    *screen = (Screen){
        .commands = commands, .workspace = commands_workspace(commands), .terminal = terminal};
    screen->settings_folder = g_build_filename(g_get_user_config_dir(), "tazone", NULL);
    screen->colours = frame_start_colours();
    screen_load_theme(screen, options->theme);
    screen->ascii = options->ascii || screen->theme.ascii || !g_get_charset(NULL);
    workspace_settings(screen->workspace)->ascii = screen->ascii;
    commands_follow_canvas(commands, shown_diagram, screen);
    add_view_commands(screen);
    add_text_commands(screen);
    add_help_commands(screen);
    add_access_commands(screen);
    screen_load_keys(screen, options->keys);
    screen->reader = workspace_settings(commands_workspace(commands))->reader = options->reader;
    terminal_use_mouse(terminal, options->mouse);

    screen->code = code_new();
    screen->links = trace_links_new();
    screen->texts = g_ptr_array_new_with_free_func((GDestroyNotify)text_field_free);
    screen->message = rows_new();
    screen->lesson = rows_new();
    screen->news = news_new();
    screen->spots = g_array_new(false, false, sizeof(Spot));
    screen->history = g_ptr_array_new_with_free_func(g_free);
    screen->arrangement.focus = PANEL_CANVAS;
    show_log(screen);
    workspace_take_changes(screen->workspace);
}

void screen_finish(Screen *screen)
{
    g_clear_pointer(&screen->menu, menu_free);
    g_clear_pointer(&screen->prompt, prompt_free);
    g_clear_pointer(&screen->suggestions, suggestions_free);
    g_clear_pointer(&screen->form, form_free);
    canvas_view_free(screen->canvas);
    code_free(screen->code);
    g_ptr_array_unref(screen->texts);
    g_ptr_array_unref(screen->message);
    g_ptr_array_unref(screen->lesson);
    news_free(screen->news);
    g_array_unref(screen->spots);
    g_ptr_array_unref(screen->history);
    g_array_unref(screen->keymap);
    g_free(screen->settings_folder);
    g_free(screen->clipboard);
    g_free(screen->sought);
    g_free(screen->only_line);
    screen_drop_keys(screen);
    trace_links_free(screen->links);
}

/* What the checker has sent. Returns whether there was anything. */
static bool take_news(Screen *screen)
{
    workspace_dispatch(screen->workspace);
    unsigned changes = workspace_take_changes(screen->workspace);

    for (Reply *reply; (reply = commands_take_finished(screen->commands)); changes |= CHANGED_LOG) {
        g_ptr_array_set_size(screen->message, 0);
        /* An answer that comes late must not take the keys from what the user is typing. */
        if (screen_editor(screen) || screen->menu) {
            reply->focus = place_of(NO_ELEMENT);
            reply->kind = reply->kind == REPLY_LIST ? REPLY_DONE : reply->kind;
        }
        screen_present(screen, reply);
    }
    screen_follow_tutorial(screen);
    bool announced = reader_announce(screen);
    screen_show_log(screen);
    screen_catch_up(screen);
    /* A screen reader would read every step of a count: there, progress shows on request. */
    if (screen->reader && model_is_busy(screen->model) && !(changes & CHANGED_LOG))
        return announced;
    return changes != 0 || announced;
}

static void run_loop(Screen *screen)
{
    gint64 settle_time = 0;
    for (bool stale = true; !screen->quitting && !terminal_is_gone(screen->terminal);) {
        int until_settled = MAX((settle_time - g_get_monotonic_time() + 999) / 1000, 0);
        if (stale || (screen->unsettled && until_settled == 0))
            screen_draw(screen, until_settled == 0);

        struct pollfd jobs[WORKSPACE_MOST_DESCRIPTORS];
        unsigned count = workspace_descriptors(screen->workspace, jobs, G_N_ELEMENTS(jobs));
        int limit = workspace_timeout(screen->workspace);
        if (screen->unsettled && (limit < 0 || limit > until_settled))
            limit = until_settled;
        int held = commands_hold_milliseconds(screen->commands);
        if (screen->typed_ahead.length && (limit < 0 || limit > held))
            limit = held;
        stale = terminal_wait(screen->terminal, jobs, count, limit);
        if (screen_take_keys(screen)) {
            stale = true;
            screen_keep_view(screen);
            settle_time = g_get_monotonic_time() + SETTLE_MILLISECONDS * 1000;
        }
        stale |= take_news(screen);
    }
}

int screen_run(Commands *commands, const ScreenOptions *options)
{
    g_autofree char *reason = NULL;
    Terminal *terminal = terminal_open(&reason);
    if (!terminal) {
        /* A mistake in the settings may be why the screen was tried at all. */
        const GPtrArray *log = workspace_log(commands_workspace(commands));
        for (unsigned i = 0; i < log->len; i++)
            fprintf(stderr, "%s\n", ((const Row *)log->pdata[i])->text);
        fprintf(stderr, "tazone: error: %s; \"tazone --plain\" works without a full screen\n",
                reason);
        return EXIT_UNUSABLE;
    }
    Screen screen;
    screen_start(&screen, commands, terminal, options);
    workspace_watch_disk(screen.workspace);
    /* A list of mistakes in the settings is not covered by the start menu. */
    Reply *greeting = commands_greeting(commands);
    if (greeting && (!screen.menu || greeting->kind == REPLY_QUESTION))
        screen_present(&screen, g_steal_pointer(&greeting));
    reply_free(greeting);
    run_loop(&screen);
    if (!screen.quitting) {
        screen_store_form(&screen);
        workspace_rescue(screen.workspace);
    }
    terminal_close(terminal);
    screen_finish(&screen);
    return screen.quitting ? 0 : EXIT_INTERRUPTED;
}
