/* Wording that several commands and front ends share. Callers free what is returned. */
#pragma once

#include "engine/search/settings.h"
#include "tui/workspace/row.h"

/* "1 location", "2 locations". */
char *words_count(uint64_t count, const char *noun);
/* "Train: Appr -> Cross, guard", "Train, declarations", "globals", "query 2". */
char *words_place(const Document *document, Span place);
/* "1200 states, 0.41 s". */
char *words_effort(const Statistics *statistics);

typedef struct {
    unsigned number;     /* from 1 */
    uint32_t start, end; /* bytes, without the line break */
} LineExtent;

/* The line that holds this byte, or the last one if the text is shorter. */
LineExtent text_line_at(const char *text, uint32_t offset);
