#include "core/export/sheet.h"

#include "core/diagram/arrange.h"
#include "core/diagram/caption.h"
#include "core/diagram/id_index.h"
#include "core/export/clocks.h"
#include "core/export/curves.h"
#include "core/export/lettering.h"
#include "core/model/names.h"

#include <math.h>

enum { WRAP_WIDTH = 28, FOOTER_WIDTH = 90, TAB_WIDTH = 4, MOST_ELEMENTS_SPREAD = 400 };
enum { WHITE = 0xffffff, BLACK = 0 };
static const double BORDER = 8, BOX_PADDING = 10, BAR_WIDTH = 60, BAR_HEIGHT = 6;
static const double NAIL_RADIUS = 12, FARTHEST = 1e6;

/* What the document says about places, from which the sheet can be laid out at any spread. */
typedef struct {
    Sheet *sheet;
    GArray *placements;
    GPtrArray *edges; /* of Element, as on the sheet */
} Draft;

static void add_field(SheetText *text, const Element *element, const LabelPart *part)
{
    g_autofree char *line = caption_part_text(element, part);
    block_add_wrapped(&text->block, line, part->role, WRAP_WIDTH);
}

/* Pale, so that what is drawn on it stays legible in black and white. */
static uint32_t pale_colour(const Element *node)
{
    const char *text = element_text(node, FIELD_COLOUR);
    guint64 colour = WHITE;
    if (strlen(text) == strlen("#rrggbb"))
        g_ascii_string_to_unsigned(text + 1, 16, 0, WHITE, &colour, NULL);
    return WHITE - ((WHITE - colour) >> 2 & 0x3f3f3f);
}

static void write_node_text(SheetNode *node, const Document *document, const Element *element)
{
    g_autofree char *name = element_name(document, element);
    bool unnamed = !*element_text(element, FIELD_NAME) && *name == '_';
    TextBlock *block = &node->text.block;
    if (node->kind != ELEMENT_BRANCHPOINT && !unnamed) {
        g_autofree char *title = caption_node_name(document, element, G_MAXINT, false);
        block_add(block, title, CELL_NAME);
    }
    caption_add_whole_body(block, document, element);
}

static SheetNode node_new(const Document *document, const Element *element)
{
    bool solid = element->kind != ELEMENT_LOCATION && element->kind != ELEMENT_INSTANCE;
    SheetNode node = {
        .kind = element->kind,
        .initial = element_reference(element->parent, FIELD_INITIAL) == element->id,
        .final = element_reference(element->parent, FIELD_FINAL) == element->id,
        .letter = caption_urgency_letter(element),
        .fill = solid ? BLACK : pale_colour(element),
    };
    write_node_text(&node, document, element);
    return node;
}

static void add_stray_edge(Sheet *sheet, const Document *document, const Element *edge)
{
    g_autofree char *name = element_name(document, edge);
    g_autofree char *label = diagram_element_text(document, edge);
    g_autofree char *raw = g_strdup_printf("Not drawn: %s %s", name, label);
    g_autofree char *line = text_clean(raw);
    block_add_wrapped(&sheet->footer.block, line, CELL_NOTE, FOOTER_WIDTH);
}

static void add_elements(Draft *draft, const Document *document, const Element *component)
{
    Sheet *sheet = draft->sheet;
    g_autoptr(GHashTable) index = g_hash_table_new(NULL, NULL);
    sheet->nodes = g_new(SheetNode, draft->placements->len);
    for (guint i = 0; i < draft->placements->len; i++) {
        ElementId id = g_array_index(draft->placements, Placement, i).node;
        sheet->nodes[sheet->node_count++] = node_new(document, document_find(document, id));
        id_index_set(index, id, (int)i);
    }
    g_autoptr(GPtrArray) edges = element_children(component, ELEMENT_EDGE);
    sheet->edges = g_new(SheetEdge, edges->len);
    for (guint i = 0; i < edges->len; i++) {
        const Element *element = edges->pdata[i];
        SheetEdge edge = {.source = id_index_get(index, element_reference(element, FIELD_SOURCE)),
                          .target = id_index_get(index, element_reference(element, FIELD_TARGET)),
                          .dashed = element_flag(element, FIELD_UNCONTROLLED)};
        if (edge.source < 0 || edge.target < 0) {
            add_stray_edge(sheet, document, element);
            continue;
        }
        edge.path = g_array_new(FALSE, FALSE, sizeof(Spot));
        for (int part = 0; part < LABEL_PART_COUNT; part++)
            add_field(&edge.text, element, &label_parts[part]);
        sheet->edges[sheet->edge_count++] = edge;
        g_ptr_array_add(draft->edges, edges->pdata[i]);
    }
}

static void add_declarations(Sheet *sheet, const Element *component)
{
    g_autofree char *text = g_strchomp(g_strdup(element_text(component, FIELD_DECLARATIONS)));
    g_auto(GStrv) lines = g_strsplit(text + strspn(text, "\n"), "\n", -1);
    for (char **line = lines; *line; line++) {
        int indent = 0;
        for (const char *at = *line; *at == ' ' || *at == '\t'; at++)
            indent += *at == ' ' ? 1 : TAB_WIDTH - indent % TAB_WIDTH;
        g_autofree char *clean = text_clean(*line);
        TextBlock wrapped = {0};
        block_add_wrapped(&wrapped, clean, CELL_UPDATE, FOOTER_WIDTH);
        for (int i = 0; i < MAX(wrapped.height, 1); i++) {
            g_autofree char *indented =
                g_strdup_printf("%*s%s", MIN(indent, FOOTER_WIDTH) + (i ? TAB_WIDTH : 0), "",
                                wrapped.height ? wrapped.lines[i].text : "");
            block_add(&sheet->footer.block, g_strchomp(indented), CELL_UPDATE);
        }
        block_clear(&wrapped);
    }
}

/* Laying out */

static Spot spread_out(Point point, double spread)
{
    return (Spot){CLAMP(point.x, -FARTHEST, FARTHEST) * spread,
                  CLAMP(point.y, -FARTHEST, FARTHEST) * spread};
}

static Frame node_frame(const SheetNode *node, Spot centre)
{
    if (node->kind == ELEMENT_INSTANCE)
        return frame_grow(text_around(&node->text, centre), BOX_PADDING);
    double size = 2 * (node->kind == ELEMENT_LOCATION ? LOCATION_RADIUS : BRANCH_RADIUS);
    return node_is_round(node) ? frame_around(centre, size, size)
                               : frame_around(centre, BAR_WIDTH, BAR_HEIGHT);
}

static GArray *nails_of(const Draft *draft, int edge, double spread)
{
    g_autoptr(GArray) points = element_nails(draft->edges->pdata[edge]);
    GArray *nails = g_array_new(FALSE, FALSE, sizeof(Spot));
    for (guint i = 0; i < points->len; i++) {
        Spot nail = spread_out(g_array_index(points, Point, i), spread);
        g_array_append_val(nails, nail);
    }
    return nails;
}

/* Counts an edge among those between its two nodes, and returns how many came before it. */
static int count_between(GHashTable *counts, const Sheet *sheet, const SheetEdge *edge, int add)
{
    gpointer pair = GSIZE_TO_POINTER((gsize)MIN(edge->source, edge->target) * sheet->node_count +
                                     MAX(edge->source, edge->target));
    int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, pair));
    g_hash_table_insert(counts, pair, GINT_TO_POINTER(count + add));
    return count;
}

static void note_headings(const Sheet *sheet, const SheetEdge *edge, GPtrArray *headings)
{
    Spot rims[] = {g_array_index(edge->path, Spot, 0), edge->tip};
    for (int end = 0; end < 2; end++) {
        int node = end ? edge->target : edge->source;
        Spot centre = frame_centre(sheet->nodes[node].frame);
        double heading = atan2(rims[end].y - centre.y, rims[end].x - centre.x);
        g_array_append_val(headings->pdata[node], heading);
    }
}

static void draw_edges(const Draft *draft, double spread)
{
    Sheet *sheet = draft->sheet;
    g_autoptr(GHashTable) parallel = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) earlier = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int i = 0; i < sheet->node_count; i++)
        g_ptr_array_add(headings, g_array_new(FALSE, FALSE, sizeof(double)));
    g_autofree bool *is_bare = g_new(bool, sheet->edge_count);
    for (int i = 0; i < sheet->edge_count; i++) {
        SheetEdge *edge = &sheet->edges[i];
        g_autoptr(GArray) nails = nails_of(draft, i, spread);
        /* A loop needs two nails to be more than a stroke. */
        is_bare[i] =
            curve_through(sheet, edge, nails, NAIL_RADIUS) <= (edge->source == edge->target);
        count_between(parallel, sheet, edge, is_bare[i]);
        if (!is_bare[i] || edge->source != edge->target)
            note_headings(sheet, edge, headings);
    }
    for (int i = 0; i < sheet->edge_count; i++) {
        SheetEdge *edge = &sheet->edges[i];
        if (!is_bare[i])
            continue;
        g_autoptr(GArray) nails = g_array_new(FALSE, FALSE, sizeof(Spot));
        curve_invent_nails(sheet, edge, count_between(earlier, sheet, edge, 1),
                           count_between(parallel, sheet, edge, 0), spread,
                           headings->pdata[edge->source], nails);
        curve_through(sheet, edge, nails, G_MAXDOUBLE);
    }
}

static int lay_out(const Draft *draft, double spread)
{
    Sheet *sheet = draft->sheet;
    for (int i = 0; i < sheet->node_count; i++)
        sheet->nodes[i].frame =
            node_frame(&sheet->nodes[i],
                       spread_out(g_array_index(draft->placements, Placement, i).position, spread));
    draw_edges(draft, spread);
    return lettering_place(sheet);
}

/* The author's picture, enlarged evenly where that stops texts from colliding. */
static void lay_out_clearly(const Draft *draft)
{
    static const double spreads[] = {1, 1.2, 1.45, 1.75, 2.1, 2.6, 3.2};
    int least = lay_out(draft, spreads[0]);
    if (!least || draft->sheet->node_count + draft->sheet->edge_count > MOST_ELEMENTS_SPREAD)
        return;
    double best = spreads[0];
    for (size_t i = 1; i < G_N_ELEMENTS(spreads); i++) {
        int collisions = lay_out(draft, spreads[i]);
        if (!collisions)
            return;
        best = collisions < least ? spreads[i] : best;
        least = MIN(least, collisions);
    }
    lay_out(draft, best);
}

/* Framing */

typedef struct {
    Frame bounds;
    Spot shift;
} Survey;

static void visit_spot(Survey *survey, double *x, double *y)
{
    *x += survey->shift.x;
    *y += survey->shift.y;
    Frame *bounds = &survey->bounds;
    *bounds = (Frame){MIN(bounds->left, *x), MIN(bounds->top, *y), MAX(bounds->right, *x),
                      MAX(bounds->bottom, *y)};
}

static void visit_frame(Survey *survey, Frame *frame)
{
    visit_spot(survey, &frame->left, &frame->top);
    visit_spot(survey, &frame->right, &frame->bottom);
}

/* Moves the automaton and returns its bounds. */
static Frame shift_automaton(Sheet *sheet, Spot shift)
{
    if (!sheet->node_count)
        return frame_around(shift, 0, 0);
    Survey survey = {{G_MAXDOUBLE, G_MAXDOUBLE, -G_MAXDOUBLE, -G_MAXDOUBLE}, shift};
    for (SheetNode *node = sheet->nodes; node < sheet->nodes + sheet->node_count; node++) {
        visit_frame(&survey, &node->frame);
        visit_frame(&survey, &node->text.frame);
    }
    for (SheetEdge *edge = sheet->edges; edge < sheet->edges + sheet->edge_count; edge++) {
        visit_frame(&survey, &edge->text.frame);
        visit_spot(&survey, &edge->tip.x, &edge->tip.y);
        for (guint i = 0; i < edge->path->len; i++) {
            Spot *spot = &g_array_index(edge->path, Spot, i);
            visit_spot(&survey, &spot->x, &spot->y);
        }
    }
    return survey.bounds;
}

static void set_at_margin(SheetText *text, double top)
{
    text->flush_left = true;
    text->frame = (Frame){BORDER, top, BORDER + text->block.width * COLUMN_WIDTH,
                          top + text->block.height * LINE_HEIGHT};
}

static void frame_sheet(Sheet *sheet)
{
    set_at_margin(&sheet->title, BORDER);
    Frame bounds = shift_automaton(sheet, (Spot){0, 0});
    bounds = shift_automaton(
        sheet, (Spot){BORDER - bounds.left, sheet->title.frame.bottom + LINE_HEIGHT - bounds.top});
    set_at_margin(&sheet->footer, bounds.bottom + (sheet->footer.block.height ? LINE_HEIGHT : 0));
    sheet->width =
        BORDER + MAX(bounds.right, MAX(sheet->title.frame.right, sheet->footer.frame.right));
    sheet->height = BORDER + sheet->footer.frame.bottom;
}

Sheet *sheet_new(const Document *document, const Element *component, bool declarations)
{
    Sheet *sheet = g_new0(Sheet, 1);
    g_autoptr(GArray) placements = arrange_missing(component);
    g_autoptr(GPtrArray) edges = g_ptr_array_new();
    Draft draft = {sheet, placements, edges};
    g_autofree char *title = caption_component_title(component);
    block_add_wrapped(&sheet->title.block, title, CELL_NAME, FOOTER_WIDTH);
    sheet->name = text_clean(element_text(component, FIELD_NAME));
    sheet->clocks = clocks_in_scope(document, component);
    add_elements(&draft, document, component);
    if (declarations)
        add_declarations(sheet, component);
    lay_out_clearly(&draft);
    frame_sheet(sheet);
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    for (int i = 0; i < sheet->node_count; i++)
        block_clear(&sheet->nodes[i].text.block);
    for (int i = 0; i < sheet->edge_count; i++) {
        block_clear(&sheet->edges[i].text.block);
        g_array_unref(sheet->edges[i].path);
    }
    block_clear(&sheet->title.block);
    block_clear(&sheet->footer.block);
    g_hash_table_unref(sheet->clocks);
    g_free(sheet->name);
    g_free(sheet->nodes);
    g_free(sheet->edges);
    g_free(sheet);
}
