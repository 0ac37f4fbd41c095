#include "tui/screen/widgets/list.h"

#include "tui/editor/glyph.h"

enum { MARKER_WIDTH = 1, HANGING_INDENT = 2 };

bool list_move(ListView *view, Motion motion, unsigned count)
{
    gint64 page = MAX(view->page, 2) - 1, to = view->cursor;
    if (motion == MOTION_UP || motion == MOTION_DOWN)
        to += motion == MOTION_UP ? -1 : 1;
    else if (motion == MOTION_PAGE_UP || motion == MOTION_PAGE_DOWN)
        to += motion == MOTION_PAGE_UP ? -page : page;
    else if (motion == MOTION_TEXT_START || motion == MOTION_TEXT_END)
        to = motion == MOTION_TEXT_START ? 0 : count;
    unsigned from = view->cursor;
    view->cursor = MAX(MIN(to, (gint64)count - 1), 0);
    return view->cursor != from;
}

GPtrArray *list_row_item(void *rows, unsigned index)
{
    GPtrArray *item = g_ptr_array_new();
    g_ptr_array_add(item, g_ptr_array_index((GPtrArray *)rows, index));
    return item;
}

Look look_of_tone(Tone tone)
{
    static const Look looks[] = {
        [TONE_HEADING] = LOOK(HEADER),  [TONE_GOOD] = LOOK(GOOD),  [TONE_BAD] = LOOK(BAD),
        [TONE_WARNING] = LOOK(WARNING), [TONE_QUIET] = LOOK(HINT),
    };
    return looks[tone];
}

void draw_paragraph(Pen *pen, Look look, const char *text)
{
    g_autoptr(GArray) rows = text_wrap(text, pen->area.width);
    for (unsigned i = 0; i < rows->len && pen->y < pen->area.height; i++, pen->y++) {
        TextRow row = g_array_index(rows, TextRow, i);
        pen->x = 0;
        pen_bytes(pen, look, text + row.start, row.end - row.start);
        if (pen->y == pen->area.height - 1 && i + 1 < rows->len) {
            pen->x = MIN(pen->x, pen->area.width - 1);
            pen_sign(pen, look, SIGN_CUT);
        }
    }
    pen->x = 0;
}

int paragraph_height(const char *text, int width)
{
    g_autoptr(GArray) rows = text_wrap(text, width);
    return rows->len;
}

void colour_tag(Pen pen, Identity identity, const char *text)
{
    const char *tag = *identity.tag ? strstr(text, identity.tag) : NULL;
    if (!tag || !colour_parse(identity.colour, &pen.ink) || pen.look & LOOK(SELECTION))
        return;
    pen.x += glyphs_width(text, tag - text);
    if ((int)strlen(identity.tag) < pen_room(&pen))
        pen_text(&pen, 0, identity.tag);
}

static bool is_heard(const Pen *pen)
{
    return pen->frame->bare || pen->frame->speech;
}

/* Writes one row of an item, and leaves the pen below it. A pen without height only measures. */
static void draw_row(const List *list, const Row *row, Pen *pen)
{
    bool leads = list->lead > 0 && row->tone != TONE_HEADING;
    size_t lead = leads ? MIN((size_t)list->lead, strlen(row->text)) : 0;
    Look look = look_of_tone(row->tone);
    g_autofree char *untagged = is_heard(pen) ? speech_untagged(row, lead) : NULL;
    g_autofree char *spoken =
        speech_words(pen->frame->speech, untagged ? untagged : row->text + lead);
    const char *text = spoken;
    pen->x = 0;
    pen_bytes(pen, look ? look : LOOK(KEY), row->text, lead);
    int indent = leads ? pen->x : (int)strspn(text, " ") + HANGING_INDENT;
    for (bool more = true; more; pen->y++) {
        g_autoptr(GArray) pieces =
            text_wrap(text, list->wraps || pen->frame->bare ? pen_room(pen) : G_MAXINT);
        more = pieces->len > 1;
        if (more) {
            size_t length = g_array_index(pieces, TextRow, 1).start;
            pen_bytes(pen, leads ? 0 : look, text, g_array_index(pieces, TextRow, 0).end);
            text += length;
        } else {
            pen_text(pen, leads ? 0 : look, text);
        }
        pen_pad(pen, 0, pen->area.width);
        pen->x = 0;
        if (more)
            pen_go(pen, MIN(indent, pen->area.width / 2), pen->y);
    }
}

static void draw_item(const List *list, unsigned index, Pen *pen)
{
    g_autoptr(GPtrArray) rows = list->item(list->data, index);
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        Pen first_line = *pen;
        draw_row(list, row, pen);
        if (!is_heard(pen))
            colour_tag(first_line, row->identity, row->text);
        pen->look &= ~LOOK(SELECTION);
    }
}

/* The first item of the fullest view that ends with item `last`. */
static unsigned top_for(const List *list, unsigned last, const Pen *pen)
{
    Pen ruler = pen_part(pen, 0, 0, pen->area.width, 0);
    draw_item(list, last, &ruler);
    for (; last > 0; last--) {
        draw_item(list, last - 1, &ruler);
        if (ruler.y > pen->area.height)
            break;
    }
    return last;
}

void list_draw(const List *list, ListView *view, Pen *box, bool focused)
{
    Pen markers = pen_part(box, 1, 1, MARKER_WIDTH, box->area.height - 2);
    Pen pen = pen_part(box, 1 + MARKER_WIDTH, 1, box->area.width - 2 - MARKER_WIDTH,
                       box->area.height - 2);
    if (focused)
        pen_place_cursor(&pen);
    if (list->count == 0) {
        draw_paragraph(&pen, LOOK(HINT), list->empty ? list->empty : "");
        return;
    }
    view->cursor = MIN(view->cursor, list->count - 1);
    unsigned earliest = top_for(list, view->cursor, &pen);
    view->top = CLAMP(view->top, earliest, view->cursor);
    if (view->top > earliest)
        view->top = MIN(view->top, top_for(list, list->count - 1, &pen));

    unsigned index = view->top;
    for (; index < list->count && pen.y < pen.area.height; index++) {
        if (index == view->cursor && !list->unmarked) {
            pen_go(&markers, 0, pen.y);
            pen_text(&markers, LOOK(KEY), ">");
            pen.look = focused ? LOOK(SELECTION) : 0;
            if (focused)
                pen_place_cursor(&pen);
        }
        int first_row = pen.y;
        draw_item(list, index, &pen);
        Pen rows = pen_part(&pen, 0, first_row, pen.area.width, pen.y - first_row);
        pen_add_spot(&rows, (Spot){.kind = SPOT_ITEM, .list = view, .index = index});
    }
    view->page = index - view->top;
    pen_box_more(box, view->top > 0, index < list->count || pen.y > pen.area.height);
}
