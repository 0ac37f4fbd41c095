/* How long a key takes, from its arrival to the last byte written to a pseudo-terminal.
 *
 *   key_benchmark [--busy] COLUMNS ROWS MODEL...
 *
 * Each component of each model gets the same keys, and counts with its slowest one. No check runs
 * meanwhile, except with --busy: then all the queries run, each edit starts the checks at once, and
 * a key's time includes attending to those jobs. Exits with 1 if a target is missed. */
#include "tests/screen/pseudo_terminal.h"
#include "tests/screen/samples.h"
#include "tui/screen/state.h"

#include <stdio.h>

enum { TARGET_PERCENTILE = 90, BUSY_ROUNDS = 30 };

static bool busy;

static const struct {
    const char *name;
    const char *before, *keys, *after; /* only `keys` are timed */
    double target_milliseconds;
} activities[] = {
    {"opening a component", "", "C-l", "", 100},
    {"moving the selection", "", "Right Down ] ] f Left Up ] f Right", "", 16},
    {"typing in a form", "] Enter", "x Space < 1 Backspace Backspace Backspace Backspace", "Enter",
     16},
    {"adding an edge", "e Enter", "Enter", "u", 16},
    {"typing declarations", "3 Enter", "i n t Backspace Backspace Backspace PgDn", "Esc 2", 16},
    {"palette and help", "", ": a d d Esc ? Down Esc", "", 16},
};

typedef struct {
    double elapsed, processor;
} Cost;

static Cost slowest_of(Screen *screen, const char *keys, bool settle)
{
    Cost worst = {0};
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (char **name = names; *name; name++) {
        Cost start = {milliseconds(CLOCK_MONOTONIC), milliseconds(CLOCK_THREAD_CPUTIME_ID)};
        screen_press(screen, key_parse(*name));
        if (busy)
            workspace_dispatch(screen->workspace);
        screen_draw(screen, settle);
        Cost end = {milliseconds(CLOCK_MONOTONIC), milliseconds(CLOCK_THREAD_CPUTIME_ID)};
        worst.elapsed = MAX(worst.elapsed, end.elapsed - start.elapsed);
        worst.processor = MAX(worst.processor, end.processor - start.processor);
    }
    return worst;
}

typedef struct {
    GArray *elapsed, *processor;
} Samples;

static void measure_model(Screen *screen, Model *model, Samples *samples)
{
    screen_catch_up(screen);
    g_autoptr(GPtrArray) components =
        element_children(document_model(model_document(model)), ELEMENT_COMPONENT);
    for (unsigned i = 0; i < components->len; i++) {
        model_open_component(model, ((Element *)components->pdata[i])->id);
        for (size_t j = 0; j < G_N_ELEMENTS(activities); j++) {
            slowest_of(screen, activities[j].before, true);
            Cost cost = slowest_of(screen, activities[j].keys, false);
            slowest_of(screen, activities[j].after, true);
            g_array_append_val(samples[j].elapsed, cost.elapsed);
            g_array_append_val(samples[j].processor, cost.processor);
        }
    }
}

static void measure(Terminal *terminal, char **paths, Samples *samples)
{
    g_autoptr(Workspace) workspace = workspace_new();
    workspace_open(workspace, NULL, NULL);
    g_autoptr(Commands) commands = commands_new(workspace);
    Screen screen;
    screen_start(&screen, commands, terminal, &(ScreenOptions){0});
    for (; *paths; paths++) {
        g_autoptr(GError) error = NULL;
        Model *model = workspace_open(workspace, *paths, &error);
        if (!model) {
            fprintf(stderr, "%s\n", error->message);
            continue;
        }
        workspace_settings(workspace)->debounce_ms = 0;
        for (int round = 0; round < (busy ? BUSY_ROUNDS : 1); round++) {
            if (busy)
                reply_free(commands_run(commands, "run"));
            measure_model(&screen, model, samples);
        }
        reply_free(commands_run(commands, "close!"));
        screen_catch_up(&screen);
    }
    screen_finish(&screen);
}

static bool report(const Samples *samples)
{
    bool met = true;
    printf("%u components; ms at the median, the 90th percentile and the maximum\n",
           samples->elapsed->len);
    for (size_t i = 0; i < G_N_ELEMENTS(activities); i++) {
        GArray *elapsed = samples[i].elapsed, *processor = samples[i].processor;
        bool in_time = percentile(elapsed, TARGET_PERCENTILE) < activities[i].target_milliseconds;
        printf("%-21s elapsed %5.1f %6.1f %7.1f   processor %5.1f %6.1f %7.1f   target %.0f: %s\n",
               activities[i].name, percentile(elapsed, 50), percentile(elapsed, TARGET_PERCENTILE),
               percentile(elapsed, 100), percentile(processor, 50),
               percentile(processor, TARGET_PERCENTILE), percentile(processor, 100),
               activities[i].target_milliseconds, in_time ? "met" : "MISSED");
        met = met && in_time;
    }
    return met;
}

int main(int argc, char **argv)
{
    busy = argc > 1 && g_str_equal(argv[1], "--busy");
    argc -= busy;
    argv += busy;
    if (argc < 4) {
        fputs("usage: key_benchmark [--busy] COLUMNS ROWS MODEL...\n", stderr);
        return 2;
    }
    PseudoTerminal pseudo =
        pseudo_terminal_open(strtol(argv[1], NULL, 10), strtol(argv[2], NULL, 10));
    Samples samples[G_N_ELEMENTS(activities)];
    for (size_t i = 0; i < G_N_ELEMENTS(activities); i++)
        samples[i] = (Samples){g_array_new(false, false, sizeof(double)),
                               g_array_new(false, false, sizeof(double))};
    measure(pseudo.terminal, argv + 3, samples);
    pseudo_terminal_close(&pseudo);
    return samples->elapsed->len > 0 && report(samples) ? 0 : 1;
}
