/* The results that one model's queries have had, with the revisions that gave them, in a folder
 * under $XDG_STATE_HOME/tazone/history; docs/checking.md has the format and the limits. Files are
 * only ever created whole and deleted, so several programs can share a folder without locks. */
#pragma once

#include "engine/query/query.h"

typedef struct {
    int64_t time;      /* microseconds since 1970 */
    uint64_t revision; /* its document_behaviour_hash */
    AnswerStatus status;
    char *value; /* or NULL */
    Statistics statistics;
} PastResult;

/* The folder for the model at this path; with NULL, a new name. The caller frees it. */
char *archive_folder(const char *model_path);
/* Of PastResult, the newest first. The caller frees the array. */
GArray *archive_results(const char *folder, const char *formula);
/* Stores the result, and unless it is there already the document, whose revision it names. */
bool archive_add(const char *folder, const char *formula, const PastResult *result,
                 const Document *document, GError **error);
/* NULL if it is no longer kept. The caller frees it. */
Document *archive_revision(const char *folder, uint64_t revision);
/* Adds all that one folder holds to another. What cannot be copied is left out. */
void archive_copy(const char *from, const char *to);
void archive_delete(const char *folder);

enum { ARCHIVE_RESULTS_PER_QUERY = 30 };
