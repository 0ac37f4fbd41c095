/* Makes the renames of a save count as one. Before the first, a note beside the model lists them
 * all; if the program dies before the last, whoever opens the model next carries out the rest.
 * docs/formats.md describes the note. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Intent Intent;

/* `model` is the path of the model's file or folder. */
Intent *intent_new(const char *model);
void intent_free(Intent *intent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Intent, intent_free)
/* `path` is one of the model's files, which holds `old` or with NULL is absent. `staged` will
 * replace it, or with NULL it will be removed. */
void intent_add(Intent *intent, const char *path, GBytes *old, const char *staged);
/* Writes and syncs the note. Others wait in intent_finish until it is freed. */
bool intent_declare(Intent *intent, GError **error);
/* Removes the note, if it was written. False if it still stands. */
bool intent_withdraw(Intent *intent);

/* Completes a save that was cut short, if there is one. A file that has changed since is left. */
bool intent_finish(const char *model, GError **error);
