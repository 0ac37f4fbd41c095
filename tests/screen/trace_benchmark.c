/* How long stepping and searching take in a simulation of 100,000 steps, from the key or the
 * command to the last byte of its answer on a pseudo-terminal of 160x48.
 *
 *   trace_benchmark train-gate.xml
 *
 * The processor time is the editor's and its jobs' together. Exits with 1 if a target is missed. */
#include "tests/screen/pseudo_terminal.h"
#include "tests/screen/samples.h"
#include "tui/screen/state.h"
#include "tui/workspace/tracing.h"

#include <stdio.h>

enum { ROUNDS = 9 };

/* A step includes the job that lists its choices. All searches but that for a change go through
 * the whole trace. */
static const struct {
    const char *name, *before, *line;
    double target_milliseconds;
} activities[] = {
    {"next step", "step 70000", "next", 16},
    {"previous step", "step 70000", "prev", 16},
    {"a far step", "first", "step 90000", 16},
    {"next step, with statements", "unfold-updates on", "next", 16},
    {"next step, with a watch", "watch Gate.length * 2", "next", 16},
    {"next step, others folded", "only-steps Train(1)", "next", 16},
    {"search for text", "show-steps all", "find length = 9", 200},
    {"search for a name", "first", "find-name Nowhere", 200},
    {"search for a change", "first", "find-change Gate.queue[2]", 200},
    {"search by predicate", "first", "find-when Gate.length > 3", 200},
    {"the same, on clocks", "first", "find-when Train(0).Near && Train(0).x > 20", 200},
};

static void turn(Screen *screen)
{
    struct pollfd fds[WORKSPACE_MOST_DESCRIPTORS];
    poll(fds, workspace_descriptors(screen->workspace, fds, G_N_ELEMENTS(fds)),
         MIN((unsigned)workspace_timeout(screen->workspace), 10));
    workspace_dispatch(screen->workspace);
    for (Reply *reply; (reply = commands_take_finished(screen->commands));)
        screen_present(screen, reply);
    screen_catch_up(screen);
}

static void run(Screen *screen, const char *line)
{
    screen_present(screen, commands_run(screen->commands, line));
    while (commands_are_waiting(screen->commands))
        turn(screen);
    screen_draw(screen, true);
}

/* A job's time counts once it has been reaped. */
static void settle(Screen *screen)
{
    while (model_study_is_pending(screen->model) || workspace_timeout(screen->workspace) >= 0)
        turn(screen);
}

static bool measure(Screen *screen, size_t index, GString *report)
{
    g_autoptr(GArray) elapsed = g_array_new(false, false, sizeof(double)),
                      processor = g_array_new(false, false, sizeof(double));
    for (int round = 0; round < ROUNDS; round++) {
        run(screen, activities[index].before);
        settle(screen);
        double wall = -milliseconds(CLOCK_MONOTONIC), used = -processor_milliseconds();
        run(screen, activities[index].line);
        wall += milliseconds(CLOCK_MONOTONIC);
        settle(screen);
        used += processor_milliseconds();
        g_array_append_val(elapsed, wall);
        g_array_append_val(processor, used);
    }
    bool met = percentile(elapsed, 50) < activities[index].target_milliseconds;
    g_string_append_printf(
        report, "%-26s elapsed %6.1f %6.1f   processor %6.1f %6.1f   target %.0f: %s\n",
        activities[index].name, percentile(elapsed, 50), percentile(elapsed, 100),
        percentile(processor, 50), percentile(processor, 100),
        activities[index].target_milliseconds, met ? "met" : "MISSED");
    return met;
}

static bool measure_all(Terminal *terminal, const char *path, GString *report)
{
    enum { STEPS = 100000 };
    g_autoptr(Workspace) workspace = workspace_new();
    workspace_settings(workspace)->automatic = false;
    if (!workspace_open(workspace, path, NULL))
        return false;
    g_autoptr(Commands) commands = commands_new(workspace);
    Screen screen;
    screen_start(&screen, commands, terminal, &(ScreenOptions){0});
    screen_catch_up(&screen);
    run(&screen, "random 100000");
    bool whole = screen.stepper && stepper_last(screen.stepper) == STEPS, met = whole;
    g_string_append_printf(report, "%u steps; ms at the median and the maximum of %d rounds\n",
                           screen.stepper ? stepper_last(screen.stepper) : 0, ROUNDS);
    for (size_t i = 0; whole && i < G_N_ELEMENTS(activities); i++)
        met &= measure(&screen, i, report);
    screen_finish(&screen);
    return met;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: trace_benchmark train-gate.xml\n", stderr);
        return 2;
    }
    g_autoptr(GString) report = g_string_new(NULL);
    PseudoTerminal pseudo = pseudo_terminal_open(160, 48);
    bool met = measure_all(pseudo.terminal, argv[1], report);
    pseudo_terminal_close(&pseudo);
    fputs(report->str, stdout);
    return !met;
}
