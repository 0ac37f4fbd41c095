/* The lines in which two texts differ. */
#pragma once

#include "core/format/source.h"

/* Bytes of the old text, and the bytes of the new one that take their place. */
typedef struct {
    Range old, new;
} Difference;

/* An array of Difference in order, for the caller to free. Short, though not always shortest. */
GArray *text_differences(const char *old, const char *new);
