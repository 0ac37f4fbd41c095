#include "core/format/replacement.h"

#include "core/format/bundle.h"
#include "core/format/intent.h"
#include "core/format/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINK_DEPTH_LIMIT = 40 };

typedef struct {
    char *target;
    char *staged; /* NULL if the target is to be removed */
    GBytes *old;  /* NULL if the target is new */
    GBytes *new;
    mode_t mode;
    bool done;
} Step;

struct Replacement {
    GArray *steps;
    Intent *intent;
};

static void step_clear(void *item)
{
    Step *step = item;
    if (step->staged && !step->done)
        unlink(step->staged);
    g_free(step->staged);
    g_free(step->target);
    g_bytes_unref(step->old);
    g_bytes_unref(step->new);
}

Replacement *replacement_new(const char *model)
{
    Replacement *replacement = g_new(Replacement, 1);
    replacement->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_array_set_clear_func(replacement->steps, step_clear);
    replacement->intent = intent_new(model);
    return replacement;
}

void replacement_free(Replacement *replacement)
{
    intent_free(replacement->intent);
    g_array_unref(replacement->steps);
    g_free(replacement);
}

static bool cannot_save(GError **error, const char *path)
{
    return fail_in(error, FORMAT_ERROR_IO, path, "cannot save: %s", g_strerror(errno));
}

char *follow_links(const char *path)
{
    char *target = g_strdup(path);
    for (int depth = 0; depth < LINK_DEPTH_LIMIT; depth++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (!link)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return target;
}

static bool keep_permissions(int descriptor, const struct stat *old)
{
    /* Only root can give a file away, but a shared group is worth keeping by itself. */
    bool group_kept = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    mode_t mode = old->st_mode & 0777;
    if (!group_kept)
        mode = (mode & ~S_IRWXG) | (mode & S_IRWXO) << 3;
    return fchmod(descriptor, mode) == 0 || errno == EPERM || errno == ENOTSUP;
}

static bool write_staged(Step *step, GBytes *bytes, const struct stat *old)
{
    g_autofree char *folder = g_path_get_dirname(step->target);
    g_autofree char *staged = g_build_filename(folder, STAGED_PREFIX "XXXXXX", NULL);
    int descriptor = g_mkstemp_full(staged, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
    if (descriptor < 0)
        return false;
    step->staged = g_steal_pointer(&staged);
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    FILE *stream = fdopen(descriptor, "w");
    bool written = stream && (size == 0 || fwrite(data, 1, size, stream) == size) &&
                   fflush(stream) == 0 && (!old || keep_permissions(descriptor, old)) &&
                   fsync(descriptor) == 0;
    return (stream ? fclose(stream) : close(descriptor)) == 0 && written;
}

bool replacement_stage(Replacement *replacement, const char *path, GBytes *bytes, GError **error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT)
        return cannot_save(error, path);
    g_autoptr(GBytes) before = exists ? read_whole_file(path, error) : NULL;
    if (exists && !before)
        return false;
    if (before && bytes ? g_bytes_equal(before, bytes) : before == bytes)
        return true;
    if (exists && access(path, W_OK) != 0)
        return cannot_save(error, path);
    Step step = {bytes ? follow_links(path) : g_strdup(path), NULL, g_steal_pointer(&before),
                 bytes ? g_bytes_ref(bytes) : NULL, exists ? old.st_mode & 0777 : 0};
    bool staged =
        !bytes || write_staged(&step, bytes, exists ? &old : NULL) || cannot_save(error, path);
    g_array_append_val(replacement->steps, step);
    intent_add(replacement->intent, path, step.old, step.staged);
    return staged;
}

void sync_folder_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    fsync(descriptor);
    close(descriptor);
}

static bool put(const char *path, GBytes *bytes, mode_t mode)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (!g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                  NULL))
        return false;
    chmod(path, mode);
    return true;
}

/* The new file is staged again first, so that the note can still be carried out at any moment. */
static bool take_back(Step *step)
{
    if (step->old)
        step->done = (step->staged && !put(step->staged, step->new, step->mode)) ||
                     !put(step->target, step->old, step->mode);
    else
        step->done = rename(step->target, step->staged) != 0;
    return !step->done;
}

static bool carry_out(Step *step)
{
    step->done = (step->staged ? rename(step->staged, step->target) : unlink(step->target)) == 0;
    return step->done;
}

/* Takes back the first `count` steps after `cause`. If that fails too, the note and the staged
 * files stay, and the save is completed later. */
static bool give_up(Replacement *replacement, unsigned count, GError *cause, GError **error)
{
    Step *steps = (Step *)replacement->steps->data;
    while (count > 0 && take_back(&steps[count - 1]))
        count--;
    if (count == 0 && intent_withdraw(replacement->intent)) {
        g_propagate_error(error, cause);
        return false;
    }
    for (unsigned i = 0; i < replacement->steps->len; i++)
        g_clear_pointer(&steps[i].staged, g_free);
    g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_UNFINISHED,
                "%s; the save is completed when the model is next saved or opened", cause->message);
    g_error_free(cause);
    return false;
}

bool replacement_commit(Replacement *replacement, GError **error)
{
    Step *steps = (Step *)replacement->steps->data;
    GError *cause = NULL;
    if (replacement->steps->len > 1 && !intent_declare(replacement->intent, &cause))
        return give_up(replacement, 0, cause, error);
    for (unsigned i = 0; i < replacement->steps->len; i++)
        if (!carry_out(&steps[i])) {
            cannot_save(&cause, steps[i].target);
            return give_up(replacement, i, cause, error);
        }
    for (unsigned i = 0; i < replacement->steps->len; i++)
        sync_folder_of(steps[i].target);
    intent_withdraw(replacement->intent);
    return true;
}
