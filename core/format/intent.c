#include "core/format/intent.h"

#include "core/format/bundle.h"
#include "core/format/replacement.h"
#include "core/format/source.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { NOTE_VERSION = 1 };
#define NOTE_NAME ".tazone-saving"

struct Intent {
    char *path;
    json_t *files;
    int descriptor; /* locked while the save is under way; or -1 */
};

static char *note_path(const char *model)
{
    if (g_file_test(model, G_FILE_TEST_IS_DIR))
        return g_build_filename(model, NOTE_NAME, NULL);
    g_autofree char *folder = g_path_get_dirname(model), *name = g_path_get_basename(model);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return g_strdup_printf("%s/" NOTE_NAME "-%.16s", folder, hash);
}

static char *digest(GBytes *bytes)
{
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : g_strdup("");
}

/* Escaped, since a file's name need not be UTF-8. */
static char *escaped_name(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return g_uri_escape_string(name, NULL, FALSE);
}

Intent *intent_new(const char *model)
{
    Intent intent = {note_path(model), json_array(), -1};
    return g_memdup2(&intent, sizeof intent);
}

void intent_free(Intent *intent)
{
    if (intent->descriptor >= 0)
        close(intent->descriptor);
    json_decref(intent->files);
    g_free(intent->path);
    g_free(intent);
}

void intent_add(Intent *intent, const char *path, GBytes *old, const char *staged)
{
    g_autofree char *name = escaped_name(path), *was = digest(old);
    g_autofree char *source = staged ? escaped_name(staged) : g_strdup("");
    json_array_append_new(intent->files,
                          json_pack("{ssssss}", "name", name, "was", was, "staged", source));
}

bool intent_declare(Intent *intent, GError **error)
{
    intent->descriptor = open(intent->path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    /* A file system without locks only loses the waiting. */
    if (intent->descriptor >= 0)
        flock(intent->descriptor, LOCK_EX);
    json_t *note = json_pack("{sisO}", "version", NOTE_VERSION, "files", intent->files);
    bool written = intent->descriptor >= 0 && ftruncate(intent->descriptor, 0) == 0 &&
                   json_dumpfd(note, intent->descriptor, 0) == 0 && fsync(intent->descriptor) == 0;
    if (written)
        sync_folder_of(intent->path);
    else
        fail_in(error, FORMAT_ERROR_IO, intent->path, "cannot save: %s", g_strerror(errno));
    json_decref(note);
    return written;
}

bool intent_withdraw(Intent *intent)
{
    return intent->descriptor < 0 || unlink(intent->path) == 0 ||
           ftruncate(intent->descriptor, 0) == 0;
}

/* The note may have come with somebody else's files, so it reaches nothing but its neighbours. */
static bool finish_file(const char *folder, json_t *entry)
{
    const char *escaped, *was, *source;
    if (json_unpack(entry, "{ssssss}", "name", &escaped, "was", &was, "staged", &source) != 0)
        return true;
    g_autofree char *name = g_uri_unescape_string(escaped, "/");
    if (!name || strchr(name, '/') || strchr(source, '/') ||
        (*source && !g_str_has_prefix(source, STAGED_PREFIX)))
        return true;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *target = follow_links(path), *beside = g_path_get_dirname(target);
    g_autofree char *staged = g_build_filename(beside, source, NULL);
    g_autoptr(GBytes) found = read_whole_file(path, NULL);
    g_autofree char *is = digest(found);
    if (!g_str_equal(is, was))
        return true;
    return (*source ? rename(staged, target) : unlink(path)) == 0 || errno == ENOENT;
}

/* A note that is itself cut off was never followed by a rename. */
static bool finish_files(const char *path, int descriptor, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    json_t *note = json_loadfd(descriptor, 0, NULL), *files = json_object_get(note, "files");
    bool done = json_integer_value(json_object_get(note, "version")) <= NOTE_VERSION ||
                fail_in(error, FORMAT_ERROR_INVALID, path,
                        "a later tazone was cut short while saving; open the model with that one");
    for (size_t i = 0; done && i < json_array_size(files); i++)
        done = finish_file(folder, json_array_get(files, i)) ||
               fail_in(error, FORMAT_ERROR_IO, path,
                       "a save was cut short, and cannot be completed: %s", g_strerror(errno));
    json_decref(note);
    return done;
}

bool intent_finish(const char *model, GError **error)
{
    g_autofree char *path = note_path(model);
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return true;
    flock(descriptor, LOCK_EX);
    bool done = access(path, F_OK) != 0 || finish_files(path, descriptor, error);
    if (done) {
        sync_folder_of(path);
        unlink(path);
    }
    close(descriptor);
    return done;
}
