/* Files for tests: the source tree, and temporary folders. Any failure fails the test. */
#pragma once

#include <glib.h>

/* The absolute path of a file in the source tree, such as "examples/lamp.xml". Never freed. */
const char *source_path(const char *relative);
/* The caller frees the text. */
char *read_text(const char *path);

/* A temporary folder. Freeing it removes all that it holds. */
typedef struct Scratch Scratch;
Scratch *scratch_new(void);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* These three return the absolute path of `name`, which the scratch folder owns. */
const char *scratch_path(Scratch *scratch, const char *name);
/* Makes the folders in `name` as needed. */
const char *scratch_write(Scratch *scratch, const char *name, const char *text);
/* Copies a file of the source tree here, under its base name. */
const char *scratch_copy(Scratch *scratch, const char *relative);
