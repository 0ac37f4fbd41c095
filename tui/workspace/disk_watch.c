/* Hearing, without polling, that an open file has changed or that someone else has opened it.
 * Editors save by renaming, so it is the folder that is watched. */
#include "tui/workspace/private.h"

#include "tui/workspace/recent.h"

#include <sys/inotify.h>
#include <unistd.h>

/* A save may take several steps, and in a busy folder most events are about other files. */
enum { SETTLE_MS = 200 };

enum { WRITING = IN_CLOSE_WRITE | IN_MOVE | IN_DELETE, READING = IN_OPEN | IN_CLOSE_NOWRITE };

struct DiskWatch {
    Workspace *workspace;
    int descriptor;
    GString *folders; /* those that are watched, each ending in a zero byte */
    int64_t due;
    bool written; /* since the last look; else files were only opened or closed */
};

static void stop_watching(const DiskWatch *watch)
{
    if (watch->descriptor >= 0)
        close(watch->descriptor);
}

static GString *folders_of(const GPtrArray *models)
{
    GString *folders = g_string_new(NULL);
    for (unsigned i = 0; i < models->len; i++) {
        if (!model_path(models->pdata[i]))
            continue;
        g_autofree char *real = path_identity(model_path(models->pdata[i]));
        g_autofree char *parent = g_path_get_dirname(real);
        g_string_append(folders, g_file_test(real, G_FILE_TEST_IS_DIR) ? real : parent);
        g_string_append_c(folders, '\0');
    }
    return folders;
}

/* Where watching fails, a change is still noticed after the next command. */
void disk_watch_follow_models(DiskWatch *watch)
{
    g_autoptr(GString) before = watch->folders;
    GString *folders = watch->folders = folders_of(watch->workspace->models);
    if (g_string_equal(folders, before))
        return;
    stop_watching(watch);
    watch->descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    for (size_t at = 0; at < folders->len; at += strlen(folders->str + at) + 1)
        inotify_add_watch(watch->descriptor, folders->str + at, WRITING | READING);
}

void workspace_watch_disk(Workspace *workspace)
{
    workspace->disk = g_new(DiskWatch, 1);
    *workspace->disk = (DiskWatch){workspace, -1, g_string_new(NULL)};
    disk_watch_follow_models(workspace->disk);
}

void disk_watch_free(DiskWatch *watch)
{
    stop_watching(watch);
    g_string_free(watch->folders, TRUE);
    g_free(watch);
}

int disk_watch_descriptor(const DiskWatch *watch)
{
    return watch->descriptor;
}

int64_t disk_watch_due(const DiskWatch *watch)
{
    return watch->due;
}

/* Returns whether any calls for a look. Listing a folder does not, since a look does that too. */
static bool take_events(DiskWatch *watch)
{
    char bytes[4096];
    ssize_t count = watch->descriptor >= 0 ? read(watch->descriptor, bytes, sizeof bytes) : 0;
    bool any = false;
    struct inotify_event event;
    for (ssize_t at = 0; at < count; at += (ssize_t)(sizeof event + event.len)) {
        memcpy(&event, bytes + at, sizeof event);
        watch->written |= !(event.mask & READING);
        any |= !(event.mask & READING) || !(event.mask & IN_ISDIR);
    }
    return any;
}

/* Comparing the files opens them, so only a write may lead to that, or it would never end. */
static void look(DiskWatch *watch)
{
    const GPtrArray *models = watch->workspace->models;
    if (watch->written)
        workspace_notice_disk(watch->workspace);
    else
        for (unsigned i = 0; i < models->len; i++)
            presence_notice(models->pdata[i]);
    watch->due = 0;
    watch->written = false;
}

void disk_watch_dispatch(DiskWatch *watch)
{
    int64_t now = g_get_monotonic_time();
    if (watch->due && now >= watch->due)
        look(watch);
    if (take_events(watch) && !watch->due)
        watch->due = now + SETTLE_MS * 1000;
    if (watch->workspace->changes & CHANGED_MODELS)
        disk_watch_follow_models(watch);
}
