/* Drawing. Each frame is drawn whole, back to front, and curses sends only what differs. */
#pragma once

#include "core/diagram/diagram.h"
#include "tui/access/speech.h"
#include "tui/screen/config/theme.h"

typedef enum {
    SIGN_HORIZONTAL,
    SIGN_VERTICAL,
    SIGN_TOP_LEFT,
    SIGN_TOP_RIGHT,
    SIGN_BOTTOM_LEFT,
    SIGN_BOTTOM_RIGHT,
    SIGN_FOCUS_HORIZONTAL,
    SIGN_FOCUS_VERTICAL,
    SIGN_FOCUS_TOP_LEFT,
    SIGN_FOCUS_TOP_RIGHT,
    SIGN_FOCUS_BOTTOM_LEFT,
    SIGN_FOCUS_BOTTOM_RIGHT,
    SIGN_MORE_ABOVE,
    SIGN_MORE_BELOW,
    SIGN_MORE_LEFT,
    SIGN_MORE_RIGHT,
    SIGN_CUT,
    SIGN_COUNT
} Sign;

/* What lies under the mouse in a part of the screen. */
typedef struct {
    enum { SPOT_PANEL, SPOT_ITEM, SPOT_PICTURE } kind;
    Area area;
    const void *list; /* item: its ListView, which is only compared */
    unsigned index;   /* of the panel or the item */
    Point origin;     /* picture: the diagram's cell in the area's corner */
} Spot;

/* One picture in the making. */
typedef struct {
    const Theme *theme;
    bool ascii;
    Area area;
    int cursor_x, cursor_y;
    uint64_t digest;      /* of all that has been written */
    bool bare;            /* boxes have a title but no lines */
    const Speech *speech; /* rewords lists and the status; or NULL */
    GArray *spots;        /* of Spot, back to front; or NULL */
} Frame;

/* Writes along one row, and never outside its area. x and y count from the area's corner. */
typedef struct {
    Frame *frame;
    Area area;
    int x, y;
    Look look;  /* added to all that it writes */
    Colour ink; /* an element's own colour, for text that no role colours; or COLOUR_DEFAULT */
} Pen;

/* Turns colours on unless the user or the terminal wants none, and says which it is. */
bool frame_start_colours(void);
Frame frame_begin(const Theme *theme, bool ascii);
void frame_show(const Frame *frame);

Pen pen_new(Frame *frame, Area area);
/* A pen for part of this one's area, counted from its corner. */
Pen pen_part(const Pen *pen, int x, int y, int width, int height);
void pen_go(Pen *pen, int x, int y);
/* The columns left on the row. */
int pen_room(const Pen *pen);
/* Puts the terminal's cursor here. The last call of a frame wins. */
void pen_place_cursor(const Pen *pen);

/* Notes what the pen's area is, for the mouse. */
void pen_add_spot(const Pen *pen, Spot spot);

/* `length` bytes, or all if it is negative. */
void pen_bytes(Pen *pen, Look look, const char *text, gssize length);
/* Text that does not fit ends in a sign that says so. */
void pen_text(Pen *pen, Look look, const char *text);
void pen_format(Pen *pen, Look look, const char *format, ...) G_GNUC_PRINTF(3, 4);
void pen_character(Pen *pen, Look look, gunichar character);
void pen_sign(Pen *pen, Look look, Sign sign);
/* Blanks up to column `x`. */
void pen_pad(Pen *pen, Look look, int x);
/* Blanks the area, frames it, and returns a pen for its inside. */
Pen pen_box(Pen *pen, const char *title, bool focused);
/* Writes a note into the bottom edge of a box, at its right end. */
void pen_box_note(Pen *box, Look look, const char *note);
/* Shows on the right edge of a box that rows are hidden above or below. */
void pen_box_more(Pen *box, bool above, bool below);
