#include "tui/screen/terminal/pen.h"

#include "tui/editor/glyph.h"

#include <curses.h>

static const char ascii_signs[SIGN_COUNT + 1] = "-|++++"
                                                "=|++++"
                                                "^v<>~";
static const gunichar unicode_signs[SIGN_COUNT] = U"─│┌┐└┘"
                                                  U"━┃┏┓┗┛"
                                                  U"▲▼◄►…";

bool frame_start_colours(void)
{
    const char *refusal = g_getenv("NO_COLOR");
    if ((refusal && *refusal) || !has_colors())
        return false;
    start_color();
    use_default_colors();
    return true;
}

static attr_t curses_attributes(unsigned attributes)
{
    return (attributes & ATTRIBUTE_BOLD ? A_BOLD : 0) | (attributes & ATTRIBUTE_DIM ? A_DIM : 0) |
           (attributes & ATTRIBUTE_ITALIC ? A_ITALIC : 0) |
           (attributes & ATTRIBUTE_UNDERLINE ? A_UNDERLINE : 0) |
           (attributes & ATTRIBUTE_REVERSE ? A_REVERSE : 0);
}

static cchar_t styled(const Theme *theme, Look look, Colour ink, gunichar character)
{
    Style style = theme_style(theme, look, ink);
    int foreground = colour_on_terminal(style.foreground, COLORS);
    int background = colour_on_terminal(style.background, COLORS);
    int pair = foreground < 0 && background < 0 ? 0 : MAX(alloc_pair(foreground, background), 0);
    cchar_t cell;
    setcchar(&cell, (wchar_t[]){(wchar_t)character, 0}, curses_attributes(style.attributes), 0,
             &pair);
    return cell;
}

Frame frame_begin(const Theme *theme, bool ascii)
{
    cchar_t blank = styled(theme, 0, COLOUR_DEFAULT, ' ');
    bkgrndset(&blank);
    erase();
    return (Frame){.theme = theme, .ascii = ascii, .area = {0, 0, COLS, LINES}};
}

void frame_show(const Frame *frame)
{
    move(frame->cursor_y, MAX(frame->cursor_x, 0));
    refresh();
}

Pen pen_new(Frame *frame, Area area)
{
    return (Pen){.frame = frame, .area = area, .ink = COLOUR_DEFAULT};
}

Pen pen_part(const Pen *pen, int x, int y, int width, int height)
{
    x = MAX(x, 0);
    y = MAX(y, 0);
    Pen part = pen_new(pen->frame, (Area){pen->area.x + x, pen->area.y + y,
                                          MAX(MIN(width, pen->area.width - x), 0),
                                          MAX(MIN(height, pen->area.height - y), 0)});
    part.look = pen->look;
    return part;
}

void pen_go(Pen *pen, int x, int y)
{
    pen->x = x;
    pen->y = y;
}

int pen_room(const Pen *pen)
{
    return pen->area.width - pen->x;
}

void pen_place_cursor(const Pen *pen)
{
    pen->frame->cursor_x = pen->area.x + MAX(MIN(pen->x, pen->area.width - 1), 0);
    pen->frame->cursor_y = pen->area.y + MAX(MIN(pen->y, pen->area.height - 1), 0);
}

void pen_add_spot(const Pen *pen, Spot spot)
{
    spot.area = pen->area;
    if (pen->frame->spots)
        g_array_append_val(pen->frame->spots, spot);
}

static void put(Pen *pen, Look look, gunichar character, int width)
{
    /* A combining mark joins the cell on its left, which must be ours. */
    bool inside = pen->x >= (width == 0) && width <= pen_room(pen) && pen->y >= 0 &&
                  pen->y < pen->area.height;
    if (inside) {
        cchar_t cell = styled(pen->frame->theme, pen->look | look, pen->ink, character);
        pen->frame->digest = (pen->frame->digest + character) * 0x100000001b3 + (pen->look | look) +
                             (uint64_t)pen->x;
        mvadd_wch(pen->area.y + pen->y, pen->area.x + pen->x, &cell);
    }
    pen->x += width;
}

void pen_bytes(Pen *pen, Look look, const char *text, gssize length)
{
    for (gssize at = 0; (length < 0 ? text[at] != '\0' : at < length) && pen_room(pen) >= 0;) {
        Glyph glyph = glyph_at(text + at, MAX(pen->x, 0));
        if (glyph.control) {
            put(pen, look | LOOK(MISTAKE), '^', 1);
            put(pen, look | LOOK(MISTAKE), glyph.shown, 1);
        } else if (glyph.shown == ' ') {
            pen_pad(pen, look, pen->x + glyph.width);
        } else {
            put(pen, look, glyph.shown, glyph.width);
        }
        at += glyph.bytes;
    }
}

void pen_text(Pen *pen, Look look, const char *text)
{
    bool had_room = pen_room(pen) > 0;
    pen_bytes(pen, look, text, -1);
    if (had_room && pen_room(pen) < 0) {
        pen->x = pen->area.width - 1;
        pen_sign(pen, look, SIGN_CUT);
    }
}

void pen_format(Pen *pen, Look look, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pen_text(pen, look, text);
}

void pen_character(Pen *pen, Look look, gunichar character)
{
    char bytes[8] = {0};
    g_unichar_to_utf8(character, bytes);
    pen_bytes(pen, look, bytes, -1);
}

void pen_sign(Pen *pen, Look look, Sign sign)
{
    if (pen->frame->bare && sign != SIGN_CUT) {
        put(pen, 0, ' ', 1);
        return;
    }
    put(pen, look, pen->frame->ascii ? (gunichar)ascii_signs[sign] : unicode_signs[sign], 1);
}

void pen_pad(Pen *pen, Look look, int x)
{
    while (pen->x < x)
        put(pen, look, ' ', 1);
}

static void box_row(Pen *pen, Look look, Sign left, Sign right, const Sign *between)
{
    pen_sign(pen, look, left);
    while (between && pen_room(pen) > 1)
        pen_sign(pen, look, *between);
    pen_pad(pen, 0, pen->area.width - 1);
    pen_sign(pen, look, right);
}

Pen pen_box(Pen *pen, const char *title, bool focused)
{
    Look look = focused ? LOOK(FOCUS) : LOOK(FRAME);
    Sign line = focused ? SIGN_FOCUS_HORIZONTAL : SIGN_HORIZONTAL;
    for (int y = 0; y < pen->area.height; y++) {
        pen_go(pen, 0, y);
        if (y == 0)
            box_row(pen, look, line + SIGN_TOP_LEFT, line + SIGN_TOP_RIGHT, &line);
        else if (y == pen->area.height - 1)
            box_row(pen, look, line + SIGN_BOTTOM_LEFT, line + SIGN_BOTTOM_RIGHT, &line);
        else
            box_row(pen, look, line + SIGN_VERTICAL, line + SIGN_VERTICAL, NULL);
    }
    Pen top = pen_part(pen, pen->frame->bare ? 0 : 2, 0, pen->area.width - 4, 1);
    if (*title)
        pen_format(&top, focused ? LOOK(FOCUS) : LOOK(TITLE), " %s ", title);
    return pen_part(pen, 1, 1, pen->area.width - 2, pen->area.height - 2);
}

void pen_box_note(Pen *box, Look look, const char *note)
{
    int x = box->frame->bare ? 0 : MAX(box->area.width - glyphs_width(note, -1) - 4, 2);
    Pen edge = pen_part(box, x, box->area.height - 1, box->area.width - x - 2, 1);
    pen_format(&edge, look, " %s ", note);
}

void pen_box_more(Pen *box, bool above, bool below)
{
    pen_go(box, box->area.width - 1, 1);
    if (above)
        pen_sign(box, LOOK(KEY), SIGN_MORE_ABOVE);
    pen_go(box, box->area.width - 1, box->area.height - 2);
    if (below)
        pen_sign(box, LOOK(KEY), SIGN_MORE_BELOW);
}
