/* A scrolling list with a cursor. It asks only for the items in view, so it may be any length. */
#pragma once

#include "tui/editor/editor.h"
#include "tui/screen/terminal/pen.h"
#include "tui/workspace/row.h"

typedef struct {
    unsigned cursor, top;
    unsigned page; /* how many items were in view */
} ListView;

typedef struct {
    unsigned count;
    /* The rows of one item, which the list frees. */
    GPtrArray *(*item)(void *data, unsigned index);
    void *data;
    bool wraps;        /* long rows continue below, rather than being cut */
    bool unmarked;     /* no item is marked as the current one */
    int lead;          /* if not 0, a row's tone is for this many leading bytes only */
    const char *empty; /* what to say when there is no item */
} List;

/* False if the cursor could not move. */
bool list_move(ListView *view, Motion motion, unsigned count);
/* Fills the inside of `box`. With the focus, it gets the terminal's cursor. */
void list_draw(const List *list, ListView *view, Pen *box, bool focused);
/* For List.item, when `rows` is a GPtrArray of Row with one for each item. */
GPtrArray *list_row_item(void *rows, unsigned index);

/* Writes the tag again in its colour, where `text` has been written from the pen's place on. */
void colour_tag(Pen pen, Identity identity, const char *text);
Look look_of_tone(Tone tone);
/* Writes wrapped text from the start of the pen's row on, and leaves the pen on the next row. */
void draw_paragraph(Pen *pen, Look look, const char *text);
int paragraph_height(const char *text, int width);
