/* How long it takes from the end of the debounce until complete marks are drawn.
 *
 *   mark_benchmark FOLDER
 *
 * Each valid model in or below the folder is timed when it is opened and after an edit, with the
 * error check and the deadlock search running beside, as they do for a user. A model that is not
 * decided within a second counts with that second. Exits with 1 if the median after an edit misses
 * the target. */
#include "tests/screen/pseudo_terminal.h"
#include "tests/screen/samples.h"
#include "tui/screen/state.h"

#include <stdio.h>

static const double TARGET_MILLISECONDS = 50, LIMIT_SECONDS = 1;

static void turn(Screen *screen)
{
    struct pollfd fds[WORKSPACE_MOST_DESCRIPTORS];
    poll(fds, workspace_descriptors(screen->workspace, fds, G_N_ELEMENTS(fds)),
         workspace_timeout(screen->workspace));
    workspace_dispatch(screen->workspace);
    if (workspace_take_changes(screen->workspace)) {
        screen_catch_up(screen);
        screen_draw(screen, true);
    }
}

/* The screen is drawn first, as it would be during the debounce. */
static double time_marks(Screen *screen, Model *model)
{
    screen_catch_up(screen);
    screen_draw(screen, true);
    workspace_take_changes(screen->workspace);
    double start = milliseconds(CLOCK_MONOTONIC);
    while (!model_survey_is_done(model, SURVEY_MARKS))
        turn(screen);
    double elapsed = milliseconds(CLOCK_MONOTONIC) - start;
    while (!model_diagnostics_are_current(model))
        turn(screen);
    return model_has_unknown_marks(model) ? MAX(elapsed, LIMIT_SECONDS * 1000) : elapsed;
}

static void measure(Screen *screen, const char *path, GArray *opening, GArray *editing)
{
    Model *model = workspace_open(screen->workspace, path, NULL);
    if (!model)
        return;
    double first = time_marks(screen, model);
    if (model_tally(model, NO_ELEMENT).errors == 0) {
        reply_free(commands_run(screen->commands, "declare-global const int benchmark_edit = 0;"));
        double again = time_marks(screen, model);
        g_array_append_val(opening, first);
        g_array_append_val(editing, again);
    }
    workspace_close(screen->workspace, model);
    screen_catch_up(screen);
}

/* A folder that holds JSON files is a project. */
static void measure_folder(Screen *screen, const char *path, GArray *opening, GArray *editing)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    bool project = false;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        project |= g_str_has_suffix(name, ".json");
        if (g_regex_match_simple("\\.(xml|x?ta)$", name, 0, 0))
            measure(screen, inner, opening, editing);
        else
            measure_folder(screen, inner, opening, editing);
    }
    if (project)
        measure(screen, path, opening, editing);
}

static void report(const char *when, GArray *samples)
{
    printf("%-14s %6.1f %7.1f %7.1f %7.1f\n", when, percentile(samples, 25),
           percentile(samples, 50), percentile(samples, 75), percentile(samples, 90));
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: mark_benchmark FOLDER\n", stderr);
        return 2;
    }
    g_autoptr(GArray) opening = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) editing = g_array_new(false, false, sizeof(double));
    PseudoTerminal pseudo = pseudo_terminal_open(160, 48);
    Workspace *workspace = workspace_new();
    workspace_settings(workspace)->debounce_ms = 0;
    workspace_settings(workspace)->reach_seconds = LIMIT_SECONDS;
    workspace_open(workspace, NULL, NULL);
    Commands *commands = commands_new(workspace);
    Screen screen;
    screen_start(&screen, commands, pseudo.terminal, &(ScreenOptions){0});
    measure_folder(&screen, argv[1], opening, editing);
    screen_finish(&screen);
    commands_free(commands);
    workspace_free(workspace);
    pseudo_terminal_close(&pseudo);

    printf("%u valid models; ms at the 25th, 50th, 75th and 90th percentile\n", editing->len);
    if (editing->len == 0)
        return 1;
    report("on opening", opening);
    report("after an edit", editing);
    bool met = percentile(editing, 50) < TARGET_MILLISECONDS;
    printf("target %.0f at the median: %s\n", TARGET_MILLISECONDS, met ? "met" : "MISSED");
    return met ? 0 : 1;
}
