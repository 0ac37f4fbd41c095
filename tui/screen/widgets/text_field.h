/* An editor on one field of the document. Each change is stored at once, so that no key, signal
 * or change of panel can lose what was typed. */
#pragma once

#include "tui/editor/editor.h"
#include "tui/screen/terminal/pen.h"
#include "tui/screen/widgets/code.h"

typedef struct {
    ElementId element;
    Field field;
    Editor *editor;
    char *stored;        /* the document's text when it was last read or written */
    unsigned top;        /* the first row in view */
    Point name_at;       /* where on the screen the name before the cursor was last drawn */
    bool wants_centring; /* on the cursor, when it is next drawn */
} TextField;

TextField *text_field_new(const Model *model, ElementId element, Field field);
void text_field_free(TextField *field);

/* Follows changes that were made elsewhere. False if the element is gone. */
bool text_field_read(TextField *field, const Model *model);
bool text_field_differs(const TextField *field);
/* `continues` as for model_set_texts. */
bool text_field_store(TextField *field, Model *model, bool continues, GError **error);
Span text_field_caret(const TextField *field);

/* What it is called, and what belongs in it, for an empty one to show. */
const char *field_label(Field field);
const char *field_placeholder(Field field);

typedef struct {
    Code *code;
    const Model *model;
    bool numbered; /* with line numbers, and a sign beside a line that has a mistake */
    bool focused;
    bool cuts_lines;     /* rather than wrapping them, which is easier to skim in a narrow panel */
    const GArray *marks; /* of uint32_t: the rows that hold these bytes get an @; or NULL */
} TextLook;

/* Fills the pen's area. Returns whether there are more rows below. */
bool text_field_draw(TextField *field, Pen *pen, const TextLook *look);
/* One editor on one row, scrolled sideways, from the pen's position on; it gets the cursor.
 * `looks` has one for each byte, or is NULL. */
void draw_input_line(const Editor *editor, const Look *looks, Pen *pen);
