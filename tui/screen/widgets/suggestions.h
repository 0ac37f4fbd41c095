/* The names that could go at the cursor, in a small list beside it. */
#pragma once

#include "tui/screen/widgets/list.h"
#include "tui/screen/widgets/text_field.h"

typedef struct {
    GPtrArray *completions; /* of Completion; never empty */
    uint32_t start;         /* of the text that one would replace */
    ListView view;
    bool browsed; /* the user has asked for the list or moved in it, so Enter takes from it */
} Suggestions;

/* NULL if there is nothing to offer. Unless `asked`, also where an offer would be in the way: when
 * no name has been begun, or when the name is whole. */
Suggestions *suggestions_new(const Code *code, const TextField *field, bool asked);
void suggestions_free(Suggestions *suggestions);

void suggestions_accept(const Suggestions *suggestions, Editor *editor);
/* Below `name_at`, a place on the screen, or above it if `room` ends there. */
void suggestions_draw(Suggestions *suggestions, Pen *room, Point name_at);
