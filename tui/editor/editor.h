/* A text being edited: cursor, selection and the operations of a code editor, with no terminal.
 *
 * It keeps no history. Its owner writes the text to the document after each change and calls
 * editor_follow after an undo, so typing shares the document's one history. */
#pragma once

#include "tui/editor/wrap.h"

#include <stdbool.h>

typedef enum {
    MOTION_LEFT,
    MOTION_RIGHT,
    MOTION_WORD_LEFT,
    MOTION_WORD_RIGHT,
    MOTION_LINE_START, /* to the indentation; from there, to the first column */
    MOTION_LINE_END,
    MOTION_UP,
    MOTION_DOWN,
    MOTION_PAGE_UP,
    MOTION_PAGE_DOWN,
    MOTION_TEXT_START,
    MOTION_TEXT_END,
} Motion;

/* Read it freely; change it through the functions. Offsets are bytes of UTF-8. */
typedef struct {
    GString *text;
    size_t cursor;
    size_t anchor;     /* the other end of the selection; the cursor if there is none */
    bool marking;      /* plain movement selects, for terminals that have no shifted arrows */
    int goal_column;   /* that vertical movement aims for; negative when there is none */
    int width, height; /* of the view: rows wrap at the one, a page is the other */
    GArray *rows;      /* private; see editor_rows */
} Editor;

Editor *editor_new(const char *text);
void editor_free(Editor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Editor, editor_free)

void editor_resize(Editor *editor, int width, int height);
/* Of TextRow; borrowed until the next change. */
const GArray *editor_rows(Editor *editor);
/* Takes over a text that changed elsewhere, and puts the cursor after the difference. */
void editor_follow(Editor *editor, const char *text);

/* False if the cursor could not move. */
bool editor_move(Editor *editor, Motion motion, bool extend);
/* Offsets past the end or inside a character are corrected. */
void editor_select(Editor *editor, size_t anchor, size_t cursor);
void editor_toggle_mark(Editor *editor);
size_t editor_selection_start(const Editor *editor);
size_t editor_selection_end(const Editor *editor);
size_t editor_line_start(const Editor *editor, size_t offset);
size_t editor_line_end(const Editor *editor, size_t offset);
/* Where the text of the line that holds `offset` begins. */
size_t editor_indentation_end(const Editor *editor, size_t offset);
/* The start of the identifier that ends at the cursor; the cursor if there is none. */
size_t editor_name_start(const Editor *editor);
/* Selects the next match from `from`, going round the ends. Lower case matches either case. */
bool editor_find(Editor *editor, const char *wanted, size_t from, bool backwards);

/* Leaves the cursor after the new text, which must be clean UTF-8. */
void editor_replace(Editor *editor, size_t start, size_t end, const char *text);
/* Replaces the selection by any bytes: line ends become \n, and what no model file can hold goes.
 */
void editor_insert(Editor *editor, const char *text);
/* As editor_insert, but a closing brace lines up with its opening one. */
void editor_type(Editor *editor, gunichar character);
/* Keeps the indentation, and deepens it after an opening brace. */
void editor_break_line(Editor *editor);
/* Erases the selection, else as far as the motion goes. */
void editor_erase(Editor *editor, Motion motion);
/* The selection, else the cursor's line. The caller frees it. */
char *editor_copy(Editor *editor);
char *editor_cut(Editor *editor);
/* These work on each line that the selection touches. */
void editor_indent(Editor *editor);
void editor_unindent(Editor *editor);
void editor_toggle_comment(Editor *editor);
