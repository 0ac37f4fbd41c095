#include "tui/screen/panels/legend.h"

#include "core/model/names.h"
#include "tui/editor/glyph.h"
#include "tui/screen/widgets/list.h"

enum { LEAST_HEIGHT_TO_SHARE = 16, SHARE_WHEN_SCROLLING = 5, ROWS_PER_ENTRY = 2 };

static const Element *element_of(const Picture *picture, ElementId id)
{
    return document_find(model_document(picture->model), id);
}

static bool has_label(const Element *edge)
{
    static const Field labels[] = {FIELD_SELECT, FIELD_GUARD, FIELD_SYNC, FIELD_UPDATE,
                                   FIELD_PROBABILITY};
    for (size_t i = 0; edge->kind == ELEMENT_EDGE && i < G_N_ELEMENTS(labels); i++)
        if (*element_text(edge, labels[i]))
            return true;
    return false;
}

static bool is_whole(const Diagram *diagram)
{
    return diagram_detail(diagram) == DETAIL_FULL;
}

/* At least as many as any selection has. */
static int most_entries(const Picture *picture)
{
    const GArray *legend = diagram_legend(picture->diagram);
    const Element *component = element_of(picture, diagram_component(picture->diagram));
    int count = 0;
    for (unsigned i = 0; is_whole(picture->diagram) && i < legend->len; i++)
        count += g_array_index(legend, LegendEntry, i).tag > 0;
    for (unsigned i = 0; !is_whole(picture->diagram) && i < component->children->len; i++)
        count += has_label(component->children->pdata[i]);
    return count;
}

int legend_height(const Picture *picture, int height, int resting_height)
{
    int entries = most_entries(picture), drawn = diagram_height(picture->diagram);
    bool shares = drawn > resting_height && height >= LEAST_HEIGHT_TO_SHARE;
    int room = shares ? height / SHARE_WHEN_SCROLLING + 1 : height - drawn;
    return entries > 0 && room > 1 ? MIN(room, entries * ROWS_PER_ENTRY + 1) : 0;
}

static int tag_of(const Diagram *diagram, ElementId edge)
{
    const GArray *legend = diagram_legend(diagram);
    for (unsigned i = 0; i < legend->len; i++)
        if (g_array_index(legend, LegendEntry, i).element == edge)
            return g_array_index(legend, LegendEntry, i).tag;
    return 0;
}

static void add_entry(const Picture *picture, const Element *edge, bool from_selection,
                      GPtrArray *rows)
{
    const Document *document = model_document(picture->model);
    const Element *target = element_of(picture, element_reference(edge, FIELD_TARGET));
    g_autoptr(GString) text = g_string_new(NULL);
    int tag = tag_of(picture->diagram, edge->id);
    if (tag > 0)
        g_string_printf(text, "#%-2d ", tag);
    if (target && (from_selection || tag == 0)) {
        g_autofree char *name = element_name(document, from_selection ? target : edge);
        g_string_append_printf(text, "%s%s  ", from_selection ? "-> " : "", name);
    }
    g_autofree char *label = diagram_element_text(document, edge);
    Tone tone = from_selection ? TONE_PLAIN : TONE_QUIET;
    rows_add(rows, edge->id == picture->focus ? TONE_HEADING : tone, "%s%s", text->str, label);
}

static bool is_in_view(const Picture *picture, ElementId edge)
{
    Area window = picture->window;
    Point tag;
    return diagram_cursor(picture->diagram, edge, &tag) && tag.x >= window.x &&
           tag.x < window.x + window.width && tag.y >= window.y && tag.y < window.y + window.height;
}

static GPtrArray *entries_of(const Picture *picture)
{
    GPtrArray *rows = rows_new();
    const Element *component = element_of(picture, diagram_component(picture->diagram));
    const Element *focus = element_of(picture, picture->focus);
    ElementId source = focus && focus->kind == ELEMENT_EDGE ? element_reference(focus, FIELD_SOURCE)
                                                            : picture->focus;
    for (unsigned i = 0; i < component->children->len; i++) {
        const Element *edge = component->children->pdata[i];
        if (has_label(edge) && element_reference(edge, FIELD_SOURCE) == source &&
            (!is_whole(picture->diagram) || tag_of(picture->diagram, edge->id) > 0))
            add_entry(picture, edge, true, rows);
    }
    bool bare = diagram_detail(picture->diagram) == DETAIL_NAMES;
    for (unsigned i = 0; i < component->children->len; i++) {
        const Element *edge = component->children->pdata[i];
        if (has_label(edge) && element_reference(edge, FIELD_SOURCE) != source &&
            (bare || tag_of(picture->diagram, edge->id) > 0) && is_in_view(picture, edge->id))
            add_entry(picture, edge, false, rows);
    }
    return rows;
}

static void draw_rule(Pen *pen, int hidden)
{
    while (pen_room(pen) > 0)
        pen_sign(pen, LOOK(FRAME), SIGN_HORIZONTAL);
    pen_go(pen, 1, 0);
    if (hidden > 0)
        pen_format(pen, LOOK(HINT), " %d more ", hidden);
}

/* On as many rows as it needs, up to `most`; returns how many that are. */
static int draw_entry(const Row *row, const Pen *pen, int y, int most)
{
    enum { MARGIN = 1, HANGING_MARGIN = 5 };
    Look look = look_of_tone(row->tone);
    Pen first = pen_part(pen, MARGIN, y, pen->area.width, 1);
    g_autoptr(GArray) lines = text_wrap(row->text, first.area.width);
    if (most == 1 || lines->len < 2) {
        pen_text(&first, look, row->text);
        return 1;
    }
    const TextRow *wrapped = &g_array_index(lines, TextRow, 0);
    pen_bytes(&first, look, row->text, wrapped[0].end);
    Pen rest = pen_part(pen, HANGING_MARGIN, y + 1, pen->area.width, most - 1);
    draw_paragraph(&rest, look, row->text + wrapped[1].start);
    return 1 + rest.y;
}

void legend_draw(const Picture *picture, Pen *pen)
{
    if (pen->area.height == 0)
        return;
    g_autoptr(GPtrArray) rows = entries_of(picture);
    draw_rule(pen, (int)rows->len - (pen->area.height - 1));
    for (int i = 0, y = 1; i < (int)rows->len && y < pen->area.height; i++) {
        int later = (int)rows->len - 1 - i;
        y += draw_entry(rows->pdata[i], pen, y, MAX(pen->area.height - y - later, 1));
    }
}
