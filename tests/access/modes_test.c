/* Walks the command table, so that no command can be left out of a mode or a key map. */
#include "tests/screen/pseudo_terminal.h"
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"
#include "tui/screen/state.h"

#include <curses.h>

/* A command of the screen's own is either only about the view, or has a twin in the line mode. */
static const char *const TWINS[][2] = {
    {"choose", "set"},        {"edit-component", "set-component"},
    {"escape", "pick-none"},  {"outline", "describe-component"},
    {"find-here", "search"},  {"edit-outside", "replace-line"},
    {"erase", "delete-line"}, {"text", "insert-line"},
    {"keys", "help"},         {"palette", "help"},
};
static const char *const ONLY_VIEW[] = {"panel",      "fill",   "fold",     "zoom",        "pan",
                                        "row",        "theme",  "redraw",   "suspend",     "cursor",
                                        "extend",     "reader", "complete", "inspect-key", "mouse",
                                        "copy-words", NULL};

typedef struct {
    Desk *desk;
    PseudoTerminal pseudo;
    Screen screen;
    GPtrArray *commands; /* of Command: the whole table */
    GString *faults;     /* told once the terminal is the test's again */
} Bench;

static void bench_open(Bench *bench, const ScreenOptions *options)
{
    *bench = (Bench){.desk = desk_new("examples/lamp.xml"),
                     .commands = g_ptr_array_new(),
                     .faults = g_string_new(NULL)};
    workspace_settings(bench->desk->workspace)->debounce_ms = 0;
    desk_do(bench->desk, "run 1\nnext");
    desk_settle(bench->desk);
    bench->pseudo = pseudo_terminal_open(80, 24);
    screen_start(&bench->screen, bench->desk->commands, bench->pseudo.terminal, options);
    const GArray *groups = commands_groups(bench->desk->commands);
    for (unsigned g = 0; g < groups->len; g++)
        for (unsigned i = 0; i < g_array_index(groups, CommandGroup, g).count; i++)
            g_ptr_array_add(bench->commands,
                            (Command *)&g_array_index(groups, CommandGroup, g).commands[i]);
}

static void bench_close(Bench *bench)
{
    screen_finish(&bench->screen);
    pseudo_terminal_close(&bench->pseudo);
    desk_free(bench->desk);
    g_ptr_array_unref(bench->commands);
    g_autofree char *faults = g_string_free(bench->faults, false);
    assert_string_equal(faults, "");
}

static char *shown_text(Screen *screen)
{
    GString *text = g_string_new(NULL);
    screen_draw(screen, true);
    for (int y = 0; y < LINES; y++) {
        char row[512] = "";
        mvinnstr(y, 0, row, sizeof row - 1);
        g_string_append_printf(text, "%s\n", row);
    }
    return g_string_free(text, false);
}

static void back_out(Screen *screen)
{
    while (screen->menu || screen->prefix || screen_editor(screen))
        screen_press(screen, K_ESCAPE);
}

static void finish_jobs(Bench *bench)
{
    desk_settle(bench->desk);
    for (Reply *reply; (reply = commands_take_finished(bench->screen.commands));)
        screen_present(&bench->screen, reply);
}

static void put_back(Bench *bench)
{
    Screen *screen = &bench->screen;
    back_out(screen);
    while (model_is_modified(screen->model))
        screen_run_line(screen, "undo");
    if (!screen->stepper)
        screen_run_line(screen, "load-trace 1");
}

static void every_command_is_in_the_line_mode(G_GNUC_UNUSED void **state)
{
    Bench bench;
    g_autoptr(Run) run = run_tazone("help\n", "--plain", NULL);
    g_autoptr(Desk) shared = desk_new(NULL);
    bench_open(&bench, &(ScreenOptions){0});
    for (unsigned i = 0; i < bench.commands->len; i++) {
        const char *name = ((const Command *)bench.commands->pdata[i])->name;
        for (size_t j = 0; j < G_N_ELEMENTS(TWINS); j++)
            name = g_str_equal(TWINS[j][0], name) ? TWINS[j][1] : name;
        const Command *command = commands_find(shared->commands, name);
        g_autofree char *usage = command ? command_usage(command) : NULL;
        if (!g_strv_contains(ONLY_VIEW, name) && (!usage || !strstr(run->out, usage)))
            g_string_append_printf(bench.faults, "%s is not in the line mode; ", name);
    }
    bench_close(&bench);
}

static void every_command_is_found_with_plain_keys_on_both_screens(G_GNUC_UNUSED void **state)
{
    for (int reader = 0; reader <= 1; reader++) {
        Bench bench;
        bench_open(&bench, &(ScreenOptions){.reader = reader});
        for (unsigned i = 0; i < bench.commands->len; i++) {
            const Command *command = bench.commands->pdata[i];
            screen_press(&bench.screen, ':');
            screen_paste(&bench.screen, command->name);
            g_autofree char *shown = shown_text(&bench.screen),
                            *start = g_strndup(command->help, 12);
            if (!strstr(shown, start))
                g_string_append_printf(bench.faults, "%s is not found; ", command->name);
            back_out(&bench.screen);
        }
        bench_close(&bench);
    }
}

static bool leaves_the_bench(const Command *command)
{
    return g_regex_match_simple(
        "^(suspend|edit-outside|quit|close|reload|new|save|tutorial|reader)", command->name, 0, 0);
}

static void no_command_shows_a_drawing_in_reader_mode_unless_asked_to(G_GNUC_UNUSED void **state)
{
    Bench bench;
    bench_open(&bench, &(ScreenOptions){.reader = true});
    Screen *screen = &bench.screen;
    for (unsigned i = 0; i < bench.commands->len; i++) {
        const Command *command = bench.commands->pdata[i];
        if (leaves_the_bench(command) || g_str_has_prefix(command->name, "draw"))
            continue;
        screen_run_line(screen, command->name);
        finish_jobs(&bench);
        g_autofree char *shown = shown_text(screen);
        if (g_regex_match_simple("[\\x{2500}-\\x{25ff}]|----|====", shown, 0, 0))
            g_string_append_printf(bench.faults, "%s shows\n%s", command->name, shown);
        put_back(&bench);
    }
    bench_close(&bench);
}

static char *shown_with_cursor(Screen *screen)
{
    g_autofree char *shown = shown_text(screen);
    return g_strdup_printf("%s%d,%d", shown, getcury(curscr), getcurx(curscr));
}

/* So also each key of the key bar, which is made from these bindings. */
static void no_bound_key_fails_silently(G_GNUC_UNUSED void **state)
{
    Bench bench;
    bench_open(&bench, &(ScreenOptions){0});
    Screen *screen = &bench.screen;
    for (unsigned i = 0; i < screen->keymap->len; i++) {
        const Binding *binding = &g_array_index(screen->keymap, Binding, i);
        PanelId panel = 0;
        while (panel < PANEL_COUNT && panel_of(panel)->scope != binding->scope)
            panel++;
        if (panel == PANEL_COUNT || leaves_the_bench(binding->command) ||
            g_regex_match_simple("^redraw", binding->line, 0, 0))
            continue;
        screen_focus(screen, binding->scope == KEYS_ANYWHERE ? PANEL_QUERIES : panel);
        g_ptr_array_set_size(screen->message, 0);
        g_autofree char *before = shown_with_cursor(screen);
        screen_press(screen, binding->key);
        g_autofree char *after = shown_with_cursor(screen);
        if (g_str_equal(before, after) && !commands_are_waiting(screen->commands))
            g_string_append_printf(bench.faults, "\"%s\" changes nothing; ", binding->line);
        finish_jobs(&bench);
        put_back(&bench);
    }
    bench_close(&bench);
}

static void the_other_key_maps_have_no_mistake_and_keep_help_and_quit(G_GNUC_UNUSED void **state)
{
    static const char *const maps[] = {"default", "vi", "emacs"};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        Bench bench;
        bench_open(&bench, &(ScreenOptions){0});
        g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
        g_array_unref(bench.screen.keymap);
        bench.screen.keymap = keymap_load(bench.screen.commands, "/nonexistent", maps[i], problems);
        for (unsigned j = 0; j < problems->len; j++)
            g_string_append(bench.faults, problems->pdata[j]);
        pseudo_terminal_resize(&bench.pseudo, 40, 24);
        for (PanelId panel = 0; panel < PANEL_COUNT; panel++) {
            screen_focus(&bench.screen, panel);
            g_autofree char *shown = shown_text(&bench.screen);
            if (!strstr(shown, "? help  q quit"))
                g_string_append_printf(bench.faults, "%s shows\n%s", maps[i], shown);
        }
        bench_close(&bench);
    }
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_is_in_the_line_mode),
        cmocka_unit_test(every_command_is_found_with_plain_keys_on_both_screens),
        cmocka_unit_test(no_command_shows_a_drawing_in_reader_mode_unless_asked_to),
        cmocka_unit_test(no_bound_key_fails_silently),
        cmocka_unit_test(the_other_key_maps_have_no_mistake_and_keep_help_and_quit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
