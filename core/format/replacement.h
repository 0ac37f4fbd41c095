/* Replacing several files, all or none: every new one is first written beside its target and
 * synced, and only then are they renamed. Links are followed and permissions kept. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Replacement Replacement;

Replacement *replacement_new(void);
/* Removes whatever was staged and not committed. */
void replacement_free(Replacement *replacement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replacement, replacement_free)
/* NULL as `bytes` removes the file. A file that already has these bytes is left alone. */
bool replacement_stage(Replacement *replacement, const char *path, GBytes *bytes, GError **error);
bool replacement_commit(Replacement *replacement, GError **error);
