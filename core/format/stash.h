/* An open ModelFile written down whole: a document with its ids, and the bytes that it was read
 * from. What comes back saves and detects conflicts as the first would have, whatever has happened
 * to the files since. docs/recovery.md describes the JSON. */
#pragma once

#include "core/format/bundle.h"

#include <jansson.h>

/* `document` is the file's own, or an earlier revision of it. */
json_t *stash_write(const ModelFile *file, const Document *document);
/* `path` is NULL for a model that has none. Returns NULL if `stash` is damaged. */
ModelFile *stash_read(json_t *stash, const char *path);

/* In file.c. The bundles that a save splices and that are on disk; either may be NULL. */
void model_file_bundles(const ModelFile *file, const Bundle **original, const Bundle **disk);
/* Takes the document and both bundles. */
ModelFile *model_file_revive(Document *document, const char *path, Bundle *original, Bundle *disk);
