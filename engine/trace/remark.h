/* A line that the engine has to say about a trace. */
#pragma once

#include "core/model/document.h"

typedef struct {
    char *text;
    Span place;     /* what it is about; its element may be NO_ELEMENT */
    unsigned depth; /* of indentation */
    int move;       /* of a statement: which of the step's moves ran it, or -1 */
} Remark;

/* An array of Remark that frees their texts. */
GArray *remarks_new(void);
/* The pointer lasts until the next is added. */
Remark *remarks_add(GArray *remarks, unsigned depth, const char *format, ...) G_GNUC_PRINTF(3, 4);
