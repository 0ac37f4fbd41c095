/* It asks for the files' times and does not use inotify, which misses what another machine writes
 * to a shared home folder. */
#include "tui/batch/watch.h"

#include "core/format/bundle.h"
#include "tui/batch/interruption.h"
#include "tui/batch/results/destination.h"
#include "tui/workspace/words.h"

enum { LOOK_MILLISECONDS = 250 };

typedef struct {
    GPtrArray *paths;
    GPtrArray *stamps;   /* of each, at the last look */
    const char *changed; /* the first that has since the run began, or NULL */
    int64_t next_look;
} Watch;

static Watch *watching;

/* It covers a model's companions, and the files of a project. */
static char *stamp_of(const char *path)
{
    bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    Format format = format_of_path(path);
    g_autoptr(Bundle) bundle =
        bundle_new(path, is_file && format == FORMAT_PROJECT ? FORMAT_XML : format);
    return bundle_stamp(bundle);
}

/* Returns whether anything differs from the last look. */
static bool look(Watch *watch)
{
    bool differs = false;
    for (unsigned i = 0; i < watch->paths->len; i++) {
        g_autofree char *before = watch->stamps->pdata[i];
        watch->stamps->pdata[i] = stamp_of(watch->paths->pdata[i]);
        if (g_strcmp0(before, watch->stamps->pdata[i]) == 0)
            continue;
        differs = true;
        if (!watch->changed)
            watch->changed = watch->paths->pdata[i];
    }
    watch->next_look = g_get_monotonic_time() + LOOK_MILLISECONDS * 1000;
    return differs;
}

bool watch_has_seen_change(void)
{
    if (watching && !watching->changed && g_get_monotonic_time() >= watching->next_look)
        look(watching);
    return watching && watching->changed;
}

/* A save may take several steps, so a change must be followed by a quiet look. */
static void wait_for_change(Watch *watch)
{
    if (!watch->changed && !interruption_has_come())
        print_line(stderr, "Watching for changes; Ctrl-C stops.");
    while (!interruption_has_come()) {
        g_usleep(LOOK_MILLISECONDS * 1000);
        if (!look(watch) && watch->changed)
            return;
    }
}

static GPtrArray *paths_of(const Options *options)
{
    GPtrArray *paths = g_ptr_array_new();
    for (unsigned i = 0; i < options->operands->len; i++)
        if (!destinations_include(options, options->operands->pdata[i]))
            g_ptr_array_add(paths, options->operands->pdata[i]);
    if (options->expect)
        g_ptr_array_add(paths, (char *)options->expect);
    return paths;
}

ExitStatus watch_run(const Options *options, ExitStatus (*run)(const Options *options))
{
    if (!destinations_check(options))
        return EXIT_INVALID;
    g_autoptr(GPtrArray) paths = paths_of(options);
    g_autoptr(GPtrArray) stamps = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(stamps, (int)paths->len);
    Watch watch = {paths, stamps};
    look(&watch);
    interruption_catch();
    for (;;) {
        watch.changed = NULL;
        watching = &watch;
        ExitStatus status = run(options);
        watching = NULL;
        if (fflush(stdout) != 0)
            return status;
        wait_for_change(&watch);
        if (interruption_has_come())
            return status;
        g_autoptr(GDateTime) now = g_date_time_new_now_local();
        g_autofree char *time = g_date_time_format(now, "%T");
        fputc('\n', stderr);
        print_line(stderr, "%s changed at %s.", watch.changed, time);
    }
}
