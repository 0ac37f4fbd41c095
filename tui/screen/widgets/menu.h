/* Rows shown over the panels: a list to read, narrow by typing and choose from, or a question. */
#pragma once

#include "tui/commands/reply.h"
#include "tui/screen/terminal/key.h"
#include "tui/screen/widgets/illustration.h"
#include "tui/screen/widgets/list.h"

typedef struct {
    bool question;
    char *title;
    GPtrArray *rows;  /* of Row */
    GPtrArray *shown; /* those that hold the filter */
    GString *filter;
    ListView view;
    int lead;                   /* as in List */
    Illustration *illustration; /* or NULL */
} Menu;

/* Shares the rows of a REPLY_LIST or REPLY_QUESTION. */
Menu *menu_new(const Reply *reply);
void menu_free(Menu *menu);

/* NULL if no row is shown. */
const Row *menu_row(const Menu *menu);
/* In a list a character narrows the rows, and Backspace widens them again. In a question it moves
 * to the answer with that first letter, and the result says whether there is one. */
bool menu_type(Menu *menu, Key key);
/* In the middle of `room`, and no larger than it needs to be. */
void menu_draw(Menu *menu, Pen *room);

/* Whether `text` holds `part`, whatever their case. */
bool text_holds(const char *text, const char *part);
