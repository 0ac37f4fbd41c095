#include "tests/diagram/walk.h"

#include "core/diagram/geometry.h"

#include <string.h>

typedef struct {
    const Document *document;
    const Diagram *diagram;
    WalkCounts *counts;
    bool *visited;

    Point at;
    Heading heading;  /* against the arrow */
    GPtrArray *lines; /* of the label, as far as the walk went through them */
} Walk;

static DiagramCell cell_at(const Walk *walk, Point point)
{
    return diagram_cell(walk->diagram, &(DiagramLook){.ascii = true}, point.x, point.y);
}

static bool is_glyph(const Walk *walk, Point point, const char *glyphs)
{
    return strchr(glyphs, cell_at(walk, point).text[0]);
}

static bool is_label(const Walk *walk, Point point)
{
    return cell_at(walk, point).role >= CELL_SELECT;
}

static const char *straight_glyphs(Heading heading)
{
    return heading_axis(heading) == AXIS_X ? "-~" : "|:";
}

static void advance(Walk *walk)
{
    walk->at = point_step(walk->at, walk->heading, 1);
}

/* A bend has a line on exactly one side, and none straight ahead. */
static const char *take_bend(Walk *walk)
{
    Heading way = walk->heading;
    int ways = 0;
    for (int turn = 1; turn < 4; turn += 2) {
        Heading heading = (walk->heading + turn) % 4;
        Point next = point_step(walk->at, heading, 1);
        if (is_glyph(walk, next, heading_axis(heading) == AXIS_X ? "-~|:+" : "|:+")) {
            way = heading;
            ways++;
        }
    }
    if (is_glyph(walk, point_step(walk->at, walk->heading, 1),
                 heading_axis(walk->heading) == AXIS_X ? "-~+" : "|:+"))
        return "a line goes on past a bend";
    walk->heading = way;
    walk->counts->bends++;
    return ways == 1 ? NULL : "a bend has no clear way on";
}

/* Notes the run of label text at `point`, and returns its cells. */
static Area read_line(Walk *walk, Point point)
{
    while (is_label(walk, point_step(point, HEADING_LEFT, 1)))
        point.x--;
    GString *line = g_string_new(NULL);
    Area run = {point.x, point.y, 0, 1};
    for (; is_label(walk, point); point.x++, run.width++)
        g_string_append(line,
                        diagram_cell(walk->diagram, &(DiagramLook){0}, point.x, point.y).text);
    g_ptr_array_add(walk->lines, g_string_free(line, FALSE));
    return run;
}

static const char *pass_label(Walk *walk)
{
    if (walk->lines->len)
        return "a line goes through two labels";
    if (heading_axis(walk->heading) == AXIS_Y) {
        for (; is_label(walk, walk->at); advance(walk))
            read_line(walk, walk->at);
    } else {
        advance(walk);
        walk->at = point_step(walk->at, walk->heading, read_line(walk, walk->at).width + 1);
    }
    return is_glyph(walk, walk->at, straight_glyphs(walk->heading)) ? NULL
                                                                    : "no line beyond a label";
}

static bool meets_label(const Walk *walk)
{
    if (heading_axis(walk->heading) == AXIS_Y)
        return is_label(walk, walk->at);
    return is_glyph(walk, walk->at, " ") && is_label(walk, point_step(walk->at, walk->heading, 1));
}

static const char *pass_line(Walk *walk)
{
    if (cell_at(walk, walk->at).role != CELL_LINE)
        return "a line ends in the open";
    walk->visited[walk->at.y * diagram_width(walk->diagram) + walk->at.x] = true;
    walk->counts->length++;
    const char *fault = NULL;
    if (is_glyph(walk, walk->at, "+"))
        fault = take_bend(walk);
    else if (heading_axis(walk->heading) == AXIS_X && is_glyph(walk, walk->at, "|:"))
        walk->counts->crossings++;
    else if (!is_glyph(walk, walk->at, straight_glyphs(walk->heading)))
        fault = "a line runs into another";
    advance(walk);
    return fault;
}

static bool label_is_right(const Walk *walk, const Element *edge)
{
    g_autofree char *whole = diagram_element_text(walk->document, edge);
    if (!*whole || diagram_detail(walk->diagram) == DETAIL_NAMES)
        return !walk->lines->len;
    g_autofree char *tag = NULL;
    const GArray *legend = diagram_legend(walk->diagram);
    for (guint i = 0; i < legend->len; i++)
        if (g_array_index(legend, LegendEntry, i).element == edge->id && !tag)
            tag = g_strdup_printf("#%d", g_array_index(legend, LegendEntry, i).tag);
    for (guint i = 0; i < walk->lines->len; i++)
        if (!strstr(whole, walk->lines->pdata[i]) &&
            !(tag && g_str_has_suffix(walk->lines->pdata[i], tag)))
            return false;
    return walk->lines->len > 0;
}

static bool is_border_of(const Walk *walk, Point point, ElementId node)
{
    Area box;
    return diagram_area(walk->diagram, node, &box) && area_contains(box, point) &&
           cell_at(walk, point).element == node;
}

static bool is_in_node(const Walk *walk)
{
    const Element *element = document_find(walk->document, cell_at(walk, walk->at).element);
    return element && element_is_node(element);
}

static const char *walk_back(Walk *walk)
{
    static const char arrowheads[] = ">v<^";
    DiagramCell arrow = cell_at(walk, walk->at);
    const Element *edge = document_find(walk->document, arrow.element);
    Heading forwards = strchr(arrowheads, arrow.text[0]) - arrowheads;
    if (!is_border_of(walk, point_step(walk->at, forwards, 1),
                      element_reference(edge, FIELD_TARGET)))
        return "an arrowhead does not touch its target";
    walk->heading = heading_reverse(forwards);
    g_ptr_array_set_size(walk->lines, 0);
    advance(walk);
    int steps_left = diagram_width(walk->diagram) * diagram_height(walk->diagram);
    while (!is_in_node(walk)) {
        const char *fault = meets_label(walk) ? pass_label(walk) : pass_line(walk);
        if (fault || !steps_left--)
            return fault ? fault : "a line runs in a circle";
    }
    if (!is_border_of(walk, walk->at, element_reference(edge, FIELD_SOURCE)))
        return "a line leads to the wrong source";
    return label_is_right(walk, edge) ? NULL : "a line goes through the wrong label";
}

static const char *visit_cells(Walk *walk, CellRole role)
{
    for (int y = 0; y < diagram_height(walk->diagram); y++)
        for (int x = 0; x < diagram_width(walk->diagram); x++) {
            walk->at = (Point){x, y};
            if (cell_at(walk, walk->at).role != role)
                continue;
            if (role == CELL_LINE && !walk->visited[y * diagram_width(walk->diagram) + x])
                return "a line belongs to no arrowhead";
            walk->counts->arrows += role == CELL_ARROW;
            const char *fault = role == CELL_ARROW ? walk_back(walk) : NULL;
            if (fault)
                return fault;
        }
    return NULL;
}

static int count_drawn_edges(const Document *document, const Diagram *diagram)
{
    g_autoptr(GPtrArray) edges =
        element_children(document_find(document, diagram_component(diagram)), ELEMENT_EDGE);
    int drawn = 0;
    for (guint i = 0; i < edges->len; i++)
        drawn += diagram_area(diagram, ((Element *)edges->pdata[i])->id, &(Area){0});
    return drawn;
}

char *walk_diagram(const Document *document, const Diagram *diagram, WalkCounts *counts)
{
    bool *visited = g_new0(bool, (gsize)diagram_width(diagram) * diagram_height(diagram));
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    Walk walk = {document, diagram, counts, visited, .lines = lines};
    int arrows_before = counts->arrows;
    const char *fault = visit_cells(&walk, CELL_ARROW);
    if (!fault)
        fault = visit_cells(&walk, CELL_LINE);
    if (!fault && counts->arrows - arrows_before != count_drawn_edges(document, diagram))
        fault = "an edge has no arrowhead";
    g_free(visited);
    return fault ? g_strdup_printf("%s, at column %d of row %d", fault, walk.at.x, walk.at.y)
                 : NULL;
}

const char *detail_name(Detail detail)
{
    static const char *const names[DETAIL_COUNT] = {"names", "sync", "full"};
    return names[detail];
}
