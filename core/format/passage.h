/* A text together with the stretches of a file that spell it. It maps an offset in the text to the
 * file, and turns a new text into splices that leave the unchanged lines as they were spelt. */
#pragma once

#include "core/format/source.h"

typedef enum {
    SPELLING_PLAIN,
    SPELLING_QUERY, /* a backslash continues the line */
    SPELLING_XML,   /* the content of an element */
    SPELLING_JSON   /* the inside of a string */
} Spelling;

typedef struct {
    Source *source;
    Spelling spelling;
    GArray *ranges; /* of Range; in the text, a \n stands between two */
    GString *text;  /* with \n line ends */
    size_t skipped; /* bytes that were trimmed from the front of the text */
} Passage;

Passage *passage_new(Source *source, Spelling spelling);
void passage_free(Passage *passage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Passage, passage_free)
/* `decoded` is what the range spells; NULL for a plain or query passage. */
void passage_append(Passage *passage, Range range, const char *decoded);
/* Drops the white space around the text. */
void passage_trim(Passage *passage);

/* These need at least one range. */
size_t passage_file_offset(const Passage *passage, size_t offset);
void passage_rewrite(const Passage *passage, const char *text);

/* `text` as the source must spell it. The caller frees it. */
char *spell(const Source *source, Spelling spelling, const char *text);
