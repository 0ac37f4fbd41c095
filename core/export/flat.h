/* A project as a flat model that UPPAAL can open: a template for each process, with the helper
 * locations and channels of its calls spelt out. docs/hierarchy.md says what is called what. */
#pragma once

#include "core/format/file.h"

/* NULL if the project has an error; the message names its place. The caller frees the result. */
Document *flatten_project(const Document *project, GError **error);
/* Writes the flat model in the format that `path` names. `notes` is as for model_file_save. */
bool flatten_to_file(const Document *project, const char *path, SaveMode mode, GPtrArray *notes,
                     GError **error);
