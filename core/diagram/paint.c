#include "core/diagram/paint.h"

#include <string.h>

typedef struct {
    ElementId element;
    uint32_t text; /* offset of its UTF-8 among the painting's texts */
    char ascii;
    uint8_t role;
    uint8_t width;
    uint8_t shape; /* of a line: a LineShape; of a status cell: whether it follows the name */
} Cell;

struct Painting {
    Area area;
    Cell *cells;
    GString *texts;
};

/* A row of glyphs, as ASCII and as the same number of Unicode characters. */
typedef struct {
    const char *ascii, *unicode;
} Glyphs;

typedef enum {
    LINE_ACROSS,
    LINE_DOWN,
    LINE_TOP_LEFT,
    LINE_TOP_RIGHT,
    LINE_BOTTOM_LEFT,
    LINE_BOTTOM_RIGHT,
    FRAME_EXIT, /* frames only: four more, by Heading */
} LineShape;

static const Glyphs plain_line = {"-|++++", "─│┌┐└┘"}, dashed_line = {"~:++++", "╌╎┌┐└┘"};
static const Glyphs arrowheads = {">v<^", "►▼◄▲"};
static const Glyphs location_frame = {"-|..''|-|-", "─│╭╮╰╯├┬┤┴"};
static const Glyphs initial_frame = {"=|..''|=|=", "═║╔╗╚╝╟╤╢╧"};
static const Glyphs instance_frame = {"-|..''|-|-", "─║╓╖╙╜╟┬╢┴"};

/* The first entry whose mark applies wins. A status cell has a glyph before or after the name. */
typedef struct {
    unsigned mark;
    Glyphs glyphs;
} MarkGlyphs;

static const MarkGlyphs marked_lines[] = {
    {MARK_SELECTED, {"=#####", "═║╔╗╚╝"}},
    {MARK_CURRENT, {"@@@@@@", "●●●●●●"}},
    {MARK_ON_PATH, {"******", "━┃┏┓┗┛"}},
    {0},
};
static const MarkGlyphs status_marks[2][4] = {
    {{MARK_CURRENT, {"@", "●"}}, {MARK_ON_PATH, {"*", "*"}}, {MARK_SELECTED, {">", ">"}}},
    {{MARK_UNREACHABLE, {"#", "×"}}, {MARK_UNKNOWN, {"?", "?"}}, {MARK_SELECTED, {"<", "<"}}},
};

typedef struct {
    Painting *painting;
    ElementId element;
} Brush;

static Cell *cell_at(const Painting *painting, Point point)
{
    return &painting->cells[(size_t)point.y * painting->area.width + point.x];
}

static Cell *put(const Brush *brush, Point point, CellRole role, char ascii, const char *text,
                 size_t length)
{
    GString *texts = brush->painting->texts;
    Cell *cell = cell_at(brush->painting, point);
    *cell = (Cell){brush->element, texts->len, ascii, role, 1, 0};
    g_string_append_len(texts, text, (gssize)length);
    g_string_append_c(texts, '\0');
    return cell;
}

static Cell *put_ascii(const Brush *brush, Point point, CellRole role, char ascii)
{
    return put(brush, point, role, ascii, &ascii, 1);
}

static void put_glyph(const Brush *brush, Point point, CellRole role, const Glyphs *glyphs,
                      int index)
{
    const char *text = g_utf8_offset_to_pointer(glyphs->unicode, index);
    put(brush, point, role, glyphs->ascii[index], text, g_utf8_next_char(text) - text)->shape =
        index;
}

static void put_text(const Brush *brush, Point point, const TextLine *line)
{
    for (const char *at = line->text, *next; *at; at = next) {
        int width;
        next = text_next(at, &width);
        char ascii = *at & 0x80 || next > at + 1 ? '?' : *at;
        put(brush, point, line->role, ascii, at, next - at)->width = width;
        if (width == 2)
            put(brush, point_step(point, HEADING_RIGHT, 1), line->role, '?', "", 0)->width = 0;
        point.x += width;
    }
}

/* Nodes */

static const Glyphs *frame_of(const SceneNode *node)
{
    if (node->kind == ELEMENT_INSTANCE)
        return &instance_frame;
    return node->initial ? &initial_frame : &location_frame;
}

static Point node_line_start(const SceneNode *node, int line)
{
    const TextBlock *text = &node->caption.block;
    return (Point){node->box.x + (node->box.width - text->lines[line].width) / 2,
                   node->box.y + (node->box.height - text->height) / 2 + line};
}

Point paint_name_start(const SceneNode *node)
{
    return node_line_start(node, 0);
}

static void paint_frame(const Brush *brush, const SceneNode *node)
{
    Area box = node->box;
    int right = box.x + box.width - 1, bottom = box.y + box.height - 1;
    for (int y = box.y; y <= bottom; y++)
        for (int x = box.x; x <= right; x++) {
            bool at_side = x == box.x || x == right, at_end = y == box.y || y == bottom;
            LineShape corner = LINE_TOP_LEFT + (x == right) + 2 * (y == bottom);
            if (at_side || at_end)
                put_glyph(brush, (Point){x, y}, CELL_BORDER, frame_of(node),
                          at_side && at_end ? corner : at_side);
        }
}

/* What stands at the left end of a row of the node, outermost first; NULL for a frame's side. */
static const char *opening_of(const SceneNode *node)
{
    bool framed = node->box.height > 1, initial = node->initial && !framed;
    if (node->final)
        return initial ? "({" : "{{";
    if (node->kind == ELEMENT_INSTANCE)
        return "[";
    if (node->dead_end)
        return initial ? "({" : "{";
    return framed ? NULL : initial ? "((" : "(";
}

static void paint_brackets(const Brush *brush, const SceneNode *node, int y)
{
    const char *opening = opening_of(node);
    for (int i = 0; opening && opening[i]; i++)
        for (int closing = 0; closing < 2; closing++) {
            Point point = {closing ? area_end(node->box, AXIS_X) - 1 - i : node->box.x + i, y};
            char bracket = closing ? strchr("(){}[]", opening[i])[1] : opening[i];
            if (node->kind == ELEMENT_INSTANCE && node->box.height > 1)
                cell_at(brush->painting, point)->ascii = bracket;
            else
                put_ascii(brush, point, CELL_BORDER, bracket);
        }
}

static void paint_node(Painting *painting, const SceneNode *node)
{
    static const Glyphs bar = {"=", "█"}, blank = {" ", " "};
    Brush brush = {painting, node->id};
    Area box = node->box;
    bool is_bar = node->kind == ELEMENT_FORK || node->kind == ELEMENT_JOIN;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            put_glyph(&brush, (Point){x, y}, is_bar ? CELL_BORDER : CELL_BLANK,
                      is_bar ? &bar : &blank, 0);
    int inset = box.height > 1;
    if (inset)
        paint_frame(&brush, node);
    for (int y = box.y + inset; y < box.y + box.height - inset && !is_bar; y++)
        paint_brackets(&brush, node, y);
    const TextBlock *text = &node->caption.block;
    for (int i = 0; i < text->height; i++)
        put_text(&brush, node_line_start(node, i), &text->lines[i]);
    Point name = paint_name_start(node);
    put_ascii(&brush, point_step(name, HEADING_LEFT, 1), CELL_STATUS, ' ');
    put_ascii(&brush, point_step(name, HEADING_RIGHT, text->lines[0].width), CELL_STATUS, ' ')
        ->shape = 1;
}

/* Edges */

static Point label_line_start(const SceneEdge *edge, int line)
{
    const Route *route = &edge->route;
    int width = edge->caption.block.lines[line].width, spare = route->label.width - 2 - width;
    int indent = route->alignment == ALIGN_LEFT    ? 0
                 : route->alignment == ALIGN_RIGHT ? spare
                                                   : route->label.width / 2 - width / 2 - 1;
    return (Point){route->label.x + 1 + indent, route->label.y + line};
}

Point paint_label_start(const SceneEdge *edge)
{
    return label_line_start(edge, 0);
}

static LineShape bend_shape(Heading in, Heading out)
{
    bool at_right = in == HEADING_RIGHT || out == HEADING_LEFT;
    bool at_bottom = in == HEADING_DOWN || out == HEADING_UP;
    return LINE_TOP_LEFT + at_right + 2 * at_bottom;
}

/* Where two lines cross, the vertical one is seen. */
static void paint_line(const Brush *brush, const SceneEdge *edge)
{
    const Route *route = &edge->route;
    const Glyphs *glyphs = edge->dashed ? &dashed_line : &plain_line;
    Heading heading = HEADING_RIGHT;
    for (int i = 1; i < route->count; i++) {
        Heading before = heading;
        Point at = route->points[i - 1];
        heading = heading_between(at, route->points[i]);
        for (; !point_equal(at, route->points[i]); at = point_step(at, heading, 1))
            if (heading_axis(heading) == AXIS_Y || !cell_at(brush->painting, at)->element)
                put_glyph(brush, at, CELL_LINE, glyphs,
                          heading_axis(heading) == AXIS_X ? LINE_ACROSS : LINE_DOWN);
        if (i > 1)
            put_glyph(brush, route->points[i - 1], CELL_LINE, glyphs, bend_shape(before, heading));
    }
    put_glyph(brush, route->points[route->count - 1], CELL_ARROW, &arrowheads, heading);
}

static void paint_exit(Painting *painting, const SceneNode *source, Point port)
{
    Heading side = area_side(source->box, port);
    if (source->box.height == 1 || (source->final && heading_axis(side) == AXIS_X))
        return;
    Point border = point_step(port, side, -1);
    char ascii = cell_at(painting, border)->ascii;
    put_glyph(&(Brush){painting, source->id}, border, CELL_BORDER, frame_of(source),
              FRAME_EXIT + (int)side);
    cell_at(painting, border)->ascii = ascii;
}

static void paint_edge(Painting *painting, const Scene *scene, const SceneEdge *edge)
{
    Brush brush = {painting, edge->id};
    paint_line(&brush, edge);
    paint_exit(painting, &scene->nodes[edge->ends[SOURCE]], edge->route.points[0]);
    for (int i = 0; i < edge->caption.block.height; i++) {
        const TextLine *line = &edge->caption.block.lines[i];
        Point start = label_line_start(edge, i);
        put_ascii(&brush, point_step(start, HEADING_LEFT, 1), CELL_BLANK, ' ');
        put_text(&brush, start, line);
        put_ascii(&brush, point_step(start, HEADING_RIGHT, line->width), CELL_BLANK, ' ');
    }
}

Painting *painting_new(const Scene *scene)
{
    Painting *painting = g_new(Painting, 1);
    painting->area = scene_bounds(scene);
    painting->cells = g_new0(Cell, (gsize)painting->area.width * painting->area.height);
    painting->texts = g_string_new(NULL);
    for (int i = 0; i < scene->node_count; i++)
        paint_node(painting, &scene->nodes[i]);
    for (int i = 0; i < scene->edge_count; i++)
        if (scene->edges[i].route.count)
            paint_edge(painting, scene, &scene->edges[i]);
    return painting;
}

void painting_free(Painting *painting)
{
    g_string_free(painting->texts, TRUE);
    g_free(painting->cells);
    g_free(painting);
}

Area painting_area(const Painting *painting)
{
    return painting->area;
}

/* Reading */

/* Whole characters only, so a long run of combining marks is cut between two of them. */
static void set_text(DiagramCell *cell, const char *text, size_t length)
{
    if (length >= sizeof cell->text)
        length = g_utf8_find_prev_char(text, text + sizeof cell->text) - text;
    memcpy(cell->text, text, length);
    cell->text[length] = '\0';
}

static void apply_marks(DiagramCell *cell, const MarkGlyphs *table, int index, bool ascii)
{
    while (table->mark && !(table->mark & cell->marks))
        table++;
    if (!table->mark)
        return;
    const char *text =
        g_utf8_offset_to_pointer(ascii ? table->glyphs.ascii : table->glyphs.unicode, index);
    set_text(cell, text, g_utf8_next_char(text) - text);
}

DiagramCell painting_cell(const Painting *painting, const DiagramLook *look, Point cell)
{
    const Cell *stored = area_contains(painting->area, cell) ? cell_at(painting, cell) : NULL;
    if (!stored || !stored->element)
        return (DiagramCell){.text = " ", .width = 1};
    DiagramCell result = {{stored->ascii}, 1, stored->role, stored->element, 0};
    if (!look->ascii) {
        const char *text = painting->texts->str + stored->text;
        set_text(&result, text, strlen(text));
        result.width = stored->width;
    }
    if (look->marks)
        result.marks =
            GPOINTER_TO_UINT(g_hash_table_lookup(look->marks, GUINT_TO_POINTER(stored->element)));
    if (stored->role == CELL_LINE)
        apply_marks(&result, marked_lines, stored->shape, look->ascii);
    else if (stored->role == CELL_STATUS)
        apply_marks(&result, status_marks[stored->shape], 0, look->ascii);
    return result;
}
