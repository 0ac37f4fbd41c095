#include "tests/document/mishaps.h"

#include <errno.h>
#include <glib.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/types.h>
#include <unistd.h>

static struct {
    bool running;
    Mishap mishap;
    int steps_left;
    const char *call;
} plan;

void mishap_start(Mishap mishap, int step)
{
    plan.running = true;
    plan.mishap = mishap;
    plan.steps_left = step;
    plan.call = NULL;
}

const char *mishap_stop(void)
{
    plan.running = false;
    return plan.call;
}

static bool fails(const char *call, bool needs_room)
{
    if (!plan.running || plan.steps_left-- > 0)
        return false;
    if (plan.mishap == MISHAP_CRASH)
        _exit(CRASHED);
    bool first = !plan.call;
    plan.call = first ? call : plan.call;
    if (plan.mishap == MISHAP_ONCE ? !first : plan.mishap == MISHAP_DISK_FULL && !needs_room)
        return false;
    errno = plan.mishap == MISHAP_DISK_FULL ? ENOSPC : EIO;
    return true;
}

static gboolean report(GError **error)
{
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_IO, g_strerror(errno));
    return FALSE;
}

/* The arguments are types and lists, which cannot stand in brackets. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define WRAP(type, name, parameters, arguments, needs_room, failure)                               \
    type real_##name parameters __asm__("__real_" #name);                                          \
    type wrapped_##name parameters __asm__("__wrap_" #name);                                       \
    type wrapped_##name parameters                                                                 \
    {                                                                                              \
        return fails(#name, needs_room) ? (failure) : real_##name arguments;                       \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
WRAP(int, access, (const char *path, int how), (path, how), false, -1)
WRAP(int, fchmod, (int file, mode_t mode), (file, mode), false, -1)
WRAP(int, fclose, (FILE *stream), (stream), true, real_fclose(stream) | EOF)
WRAP(FILE *, fdopen, (int file, const char *how), (file, how), false, NULL)
WRAP(int, fflush, (FILE *stream), (stream), true, EOF)
WRAP(int, flock, (int file, int how), (file, how), false, -1)
WRAP(int, ftruncate, (int file, off_t size), (file, size), false, -1)
WRAP(size_t, fwrite, (const void *data, size_t size, size_t count, FILE *stream),
     (data, size, count, stream), true, real_fwrite(data, size, count / 2, stream))
WRAP(gboolean, g_file_get_contents, (const char *path, char **text, gsize *size, GError **error),
     (path, text, size, error), false, report(error))
WRAP(gboolean, g_file_set_contents_full,
     (const char *path, const char *text, gssize size, int flags, int mode, GError **error),
     (path, text, size, flags, mode, error), true, report(error))
WRAP(int, g_mkstemp_full, (char *name, int flags, int mode), (name, flags, mode), true, -1)
WRAP(int, json_dumpfd, (const json_t *json, int file, size_t flags), (json, file, flags), true, -1)
WRAP(int, mkdir, (const char *path, mode_t mode), (path, mode), true, -1)
WRAP(int, open, (const char *path, int flags, mode_t mode), (path, flags, mode), true, -1)
WRAP(int, rename, (const char *old, const char *new), (old, new), true, -1)
WRAP(int, unlink, (const char *path), (path), false, -1)
/* clang-format on */

/* No test outlives its machine, so the real one is spared its work. */
int wrapped_fsync(int file) __asm__("__wrap_fsync");
int wrapped_fsync(G_GNUC_UNUSED int file)
{
    return fails("fsync", true) ? -1 : 0;
}
