/* How long it takes from the end of the debounce until complete marks are drawn.
 *
 *   mark_benchmark FOLDER
 *
 * Each valid model in or below the folder is timed when it is opened and after an edit, with the
 * error check and the deadlock search running beside, as they do for a user. The processor time is
 * that of the editor and all its jobs together. A model that is not decided within half a second
 * counts with that time. Exits with 1 if the median after an edit misses the target. */
#include "tests/screen/pseudo_terminal.h"
#include "tests/screen/samples.h"
#include "tui/screen/state.h"

#include <stdio.h>

enum { TARGET_MILLISECONDS = 50, LIMIT_MILLISECONDS = 500 };

typedef struct {
    double elapsed, processor;
} Cost;

static void turn(Screen *screen, int most_milliseconds)
{
    struct pollfd fds[WORKSPACE_MOST_DESCRIPTORS];
    int timeout = workspace_timeout(screen->workspace);
    poll(fds, workspace_descriptors(screen->workspace, fds, G_N_ELEMENTS(fds)),
         timeout < 0 ? most_milliseconds : MIN(timeout, most_milliseconds));
    workspace_dispatch(screen->workspace);
    if (workspace_take_changes(screen->workspace)) {
        screen_catch_up(screen);
        screen_draw(screen, true);
    }
}

static bool all_are_decided(const Model *model, const Element *element)
{
    Reachability status = model_mark(model, element->id).status;
    if (element->kind == ELEMENT_LOCATION || element->kind == ELEMENT_EDGE)
        return status != REACHABILITY_PENDING && status != REACHABILITY_UNKNOWN;
    for (unsigned i = 0; i < element->children->len; i++)
        if (!all_are_decided(model, element->children->pdata[i]))
            return false;
    return true;
}

/* The screen is drawn first, as it would be during the debounce. */
static Cost time_marks(Screen *screen, Model *model)
{
    screen_catch_up(screen);
    screen_draw(screen, true);
    workspace_take_changes(screen->workspace);
    Cost start = {milliseconds(CLOCK_MONOTONIC), processor_milliseconds()};
    double elapsed = 0;
    bool decided = false;
    while (!decided && !model_survey_is_done(model, SURVEY_MARKS) && elapsed < LIMIT_MILLISECONDS) {
        turn(screen, LIMIT_MILLISECONDS + 1 - (int)elapsed);
        elapsed = milliseconds(CLOCK_MONOTONIC) - start.elapsed;
        decided = all_are_decided(model, document_model(model_document(model)));
    }
    model_cancel(model);
    while (!model_diagnostics_are_current(model) || workspace_timeout(screen->workspace) >= 0)
        turn(screen, 5);
    return decided ? (Cost){elapsed, processor_milliseconds() - start.processor}
                   : (Cost){LIMIT_MILLISECONDS, LIMIT_MILLISECONDS};
}

static void measure(Screen *screen, const char *path, GArray *opening, GArray *editing)
{
    Model *model = workspace_open(screen->workspace, path, NULL);
    if (!model)
        return;
    Cost first = time_marks(screen, model);
    if (model_tally(model, NO_ELEMENT).errors == 0) {
        reply_free(commands_run(screen->commands, "declare-global const int benchmark_edit = 0;"));
        Cost again = time_marks(screen, model);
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

/* Returns the median of the elapsed times. */
static double report(const char *when, const GArray *costs)
{
    g_autoptr(GArray) elapsed = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) processor = g_array_new(false, false, sizeof(double));
    for (unsigned i = 0; i < costs->len; i++) {
        g_array_append_val(elapsed, g_array_index(costs, Cost, i).elapsed);
        g_array_append_val(processor, g_array_index(costs, Cost, i).processor);
    }
    printf("%-14s elapsed %6.1f %6.1f %6.1f   processor %6.1f %6.1f %6.1f\n", when,
           percentile(elapsed, 25), percentile(elapsed, 50), percentile(elapsed, 75),
           percentile(processor, 25), percentile(processor, 50), percentile(processor, 75));
    return percentile(elapsed, 50);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: mark_benchmark FOLDER\n", stderr);
        return 2;
    }
    g_autoptr(GArray) opening = g_array_new(false, false, sizeof(Cost));
    g_autoptr(GArray) editing = g_array_new(false, false, sizeof(Cost));
    PseudoTerminal pseudo = pseudo_terminal_open(160, 48);
    Workspace *workspace = workspace_new();
    workspace_settings(workspace)->debounce_ms = 0;
    workspace_open(workspace, NULL, NULL);
    Commands *commands = commands_new(workspace);
    Screen screen;
    screen_start(&screen, commands, pseudo.terminal, &(ScreenOptions){0});
    measure_folder(&screen, argv[1], opening, editing);
    screen_finish(&screen);
    commands_free(commands);
    workspace_free(workspace);
    pseudo_terminal_close(&pseudo);

    printf("%u valid models; ms at the 25th, 50th and 75th percentile\n", editing->len);
    if (editing->len == 0)
        return 1;
    report("on opening", opening);
    bool met = report("after an edit", editing) < TARGET_MILLISECONDS;
    printf("target %d at the median: %s\n", TARGET_MILLISECONDS, met ? "met" : "MISSED");
    return met ? 0 : 1;
}
