/* Replacing several files, all or none: every new one is first written beside its target and
 * synced, and only then are they renamed. Links are followed and permissions kept. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Replacement Replacement;

/* How the name of a new file starts until it is renamed. */
#define STAGED_PREFIX ".tazone-"

/* `model` is the path of the model's file or folder; all the files are in one folder. */
Replacement *replacement_new(const char *model);
/* Removes whatever was staged and not committed. */
void replacement_free(Replacement *replacement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replacement, replacement_free)
/* NULL as `bytes` removes the file. A file that already has these bytes is left alone. */
bool replacement_stage(Replacement *replacement, const char *path, GBytes *bytes, GError **error);
bool replacement_commit(Replacement *replacement, GError **error);

/* Unlike realpath, this also follows a link to a file that does not exist yet. The caller frees
 * the result. */
char *follow_links(const char *path);
/* Makes renames and removals in the path's folder last. */
void sync_folder_of(const char *path);
