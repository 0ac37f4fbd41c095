/* Telling those who have the same model open. Each holds a shared lock on one byte far beyond the
 * end of the model's file, at an offset that spells their user id. That needs no right to write,
 * leaves nothing behind after a crash, and reaches other machines over NFS. */
#include "tui/workspace/private.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

static const off_t FIRST_BYTE = (off_t)1 << 40;

/* Locks on a folder stay on one machine, so a project is stood for by its first file. */
static char *file_to_lock(const char *path)
{
    g_autoptr(GDir) names = g_dir_open(path, 0, NULL);
    g_autofree char *first = NULL;
    for (const char *name; names && (name = g_dir_read_name(names));)
        if (g_str_has_suffix(name, ".json") && (!first || strcmp(name, first) < 0)) {
            g_free(first);
            first = g_strdup(name);
        }
    return g_build_filename(path, first, NULL);
}

void presence_leave(Model *model)
{
    if (model->presence >= 0)
        close(model->presence);
    model->presence = -1;
}

/* A save replaces the file, and the lock has to follow. */
static void hold_lock(Model *model)
{
    g_autofree char *path = file_to_lock(model_path(model));
    struct stat held, present;
    if (stat(path, &present) != 0 || !S_ISREG(present.st_mode) ||
        (model->presence >= 0 && fstat(model->presence, &held) == 0 &&
         held.st_ino == present.st_ino && held.st_dev == present.st_dev))
        return;
    presence_leave(model);
    model->presence = open(path, O_RDONLY | O_CLOEXEC);
    fcntl(model->presence, F_OFD_SETLK,
          &(struct flock){.l_type = F_RDLCK, .l_start = FIRST_BYTE + getuid(), .l_len = 1});
}

void presence_notice(Model *model)
{
    if (!model_path(model))
        return;
    hold_lock(model);
    struct flock other = {.l_type = F_WRLCK, .l_start = FIRST_BYTE};
    bool shared = fcntl(model->presence, F_OFD_GETLK, &other) == 0 && other.l_type != F_UNLCK &&
                  other.l_start >= FIRST_BYTE;
    if (shared && !model->company_said) {
        uid_t user = (uid_t)(other.l_start - FIRST_BYTE);
        const struct passwd *account = user == getuid() ? NULL : getpwuid(user);
        workspace_say(model->workspace, TONE_WARNING,
                      "%s is also open in another tazone, run by %s; save asks before overwriting",
                      model_title(model),
                      user == getuid() ? "you"
                      : account        ? account->pw_name
                                       : "another user");
    }
    model->company_said = shared;
}
