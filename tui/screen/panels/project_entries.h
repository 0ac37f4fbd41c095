/* What the project panel lists. A flat model has its texts and components; a project has its tree
 * of instances, and then the components that have none. */
#pragma once

#include "tui/workspace/descent.h"

typedef struct {
    Span text;                /* what the declarations panel shows for it */
    const Instance *instance; /* or NULL */
} ProjectEntry;

/* Of ProjectEntry, for the caller to free. *current is set to the entry that has the text `shown`.
 */
GArray *project_entries(Model *model, Span shown, unsigned *current);
/* Its name, indented by its depth; as much more as `width` allows. *indent is in bytes. The caller
 * frees it. */
char *project_entry_name(const Model *model, const ProjectEntry *entry, int width, size_t *indent);
