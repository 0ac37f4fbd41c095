/* The lines in which two texts differ. */
#pragma once

#include "core/format/source.h"

/* Bytes of the old text, and the bytes of the new one that take their place. */
typedef struct {
    Range old, new;
} Hunk;

/* An array of Hunk in order, for the caller to free. Short, though not always shortest. */
GArray *text_hunks(const char *old, const char *new);
