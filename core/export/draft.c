#include "core/export/draft.h"

#include "core/diagram/arrange.h"
#include "core/export/curves.h"
#include "core/export/footnotes.h"
#include "core/export/lettering.h"

#include <math.h>

enum { MOST_ELEMENTS_SPREAD = 400 };
static const double BORDER = 8, BOX_PADDING = 10, BAR_WIDTH = 60, BAR_HEIGHT = 6;
static const double NAIL_RADIUS = 12, FARTHEST = 1e6;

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
    bool *is_bare = g_new(bool, sheet->edge_count);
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
    g_free(is_bare);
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

void draft_lay_out(const Draft *draft)
{
    lay_out_clearly(draft);
    footnotes_relieve(draft);
    frame_sheet(draft->sheet);
}
