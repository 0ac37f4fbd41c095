#include "core/export/curves.h"

#include <math.h>

enum { LOOP_DIRECTIONS = 16, LOOPS_PER_RING = 6, MOST_NODES_AVOIDED = 200, CURVE_PIECES = 4 };
static const double LOOP_REACH = 40, LOOP_SPREAD = 0.42, PARALLEL_SPACING = 44, DETOUR = 48;

double spot_distance(Spot a, Spot b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

/* Narrows [*enter, *leave], in shares of the line, to where it is between two bounds. */
static void clip(double from, double to, double low, double high, double *enter, double *leave)
{
    if (from == to) {
        *leave = from < low || from > high ? -1 : *leave;
        return;
    }
    double first = (low - from) / (to - from), second = (high - from) / (to - from);
    *enter = MAX(*enter, MIN(first, second));
    *leave = MIN(*leave, MAX(first, second));
}

bool line_meets_frame(Spot a, Spot b, Frame frame)
{
    double enter = 0, leave = 1;
    clip(a.x, b.x, frame.left, frame.right, &enter, &leave);
    clip(a.y, b.y, frame.top, frame.bottom, &enter, &leave);
    return enter <= leave;
}

static Spot towards(Spot from, Spot to, double length)
{
    double distance = spot_distance(from, to);
    return distance > 0 ? spot_between(from, to, length / distance)
                        : (Spot){from.x + length, from.y};
}

static Spot rim(const SheetNode *node, Spot outside)
{
    Frame frame = node->frame;
    Spot centre = frame_centre(frame);
    if (node_is_round(node) || spot_distance(centre, outside) == 0)
        return towards(centre, outside, (frame.right - frame.left) / 2);
    double enter = 0, leave = 1;
    clip(centre.x, outside.x, frame.left, frame.right, &enter, &leave);
    clip(centre.y, outside.y, frame.top, frame.bottom, &enter, &leave);
    return spot_between(centre, outside, leave);
}

static void add_curve(GArray *path, Spot first, Spot second, Spot end)
{
    Spot spots[] = {first, second, end};
    g_array_append_vals(path, spots, 3);
}

static void add_line(GArray *path, Spot end)
{
    Spot start = g_array_index(path, Spot, path->len - 1);
    if (spot_distance(start, end) > 0.01 || path->len == 1)
        add_curve(path, start, end, end);
}

/* The corners of the course, without nails that lie in a node or on each other. */
static GArray *course_of(const SheetNode *source, const SheetNode *target, const GArray *nails)
{
    GArray *course = g_array_new(FALSE, FALSE, sizeof(Spot));
    Spot last = frame_centre(source->frame), end = frame_centre(target->frame);
    g_array_append_val(course, last);
    for (guint i = 0; i < nails->len; i++) {
        Spot nail = g_array_index(nails, Spot, i);
        if (spot_distance(nail, last) < 1 ||
            line_meets_frame(nail, nail, frame_grow(source->frame, 2)) ||
            line_meets_frame(nail, nail, frame_grow(target->frame, 2)))
            continue;
        g_array_append_val(course, nail);
        last = nail;
    }
    g_array_append_val(course, end);
    return course;
}

int curve_through(const Sheet *sheet, SheetEdge *edge, const GArray *nails, double radius)
{
    const SheetNode *source = &sheet->nodes[edge->source], *target = &sheet->nodes[edge->target];
    g_autoptr(GArray) course = course_of(source, target, nails);
    Spot *spots = &g_array_index(course, Spot, 0);
    guint last = course->len - 1;
    Spot start = rim(source, spots[1]);
    edge->tip = rim(target, spots[last - 1]);
    spots[last] = towards(edge->tip, spots[last - 1], ARROW_LENGTH);
    spots[0] = start;
    g_array_set_size(edge->path, 0);
    g_array_append_val(edge->path, start);
    for (guint i = 1; i < last; i++) {
        double back = spot_distance(spots[i], spots[i - 1]) / (i == 1 ? 1 : 2);
        double forth = spot_distance(spots[i], spots[i + 1]) / (i + 1 == last ? 1 : 2);
        Spot in = towards(spots[i], spots[i - 1], MIN(radius, back));
        Spot out = towards(spots[i], spots[i + 1], MIN(radius, forth));
        add_line(edge->path, in);
        add_curve(edge->path, spot_between(in, spots[i], 2.0 / 3),
                  spot_between(out, spots[i], 2.0 / 3), out);
    }
    add_line(edge->path, spots[last]);
    return (int)last - 1;
}

/* The direction farthest from all that are taken, upwards if there is a choice. */
static double free_heading(const GArray *headings)
{
    double best = 0, widest = -1;
    for (int i = 0; i < LOOP_DIRECTIONS; i++) {
        double heading = -G_PI / 2 + i * 2 * G_PI / LOOP_DIRECTIONS, nearest = G_PI / 2;
        for (guint k = headings->len - MIN(headings->len, 64); k < headings->len; k++)
            nearest = MIN(nearest,
                          fabs(remainder(heading - g_array_index(headings, double, k), 2 * G_PI)));
        if (nearest > widest + 0.01) {
            widest = nearest;
            best = heading;
        }
    }
    return best;
}

static void invent_loop(const SheetNode *node, int earlier, double spread, GArray *headings,
                        GArray *nails)
{
    double heading = free_heading(headings);
    g_array_append_val(headings, heading);
    Spot centre = frame_centre(node->frame);
    int ring = earlier / LOOPS_PER_RING;
    for (int side = -1; side <= 1; side += 2) {
        double angle = heading + side * LOOP_SPREAD / (1 + ring);
        Spot far = {centre.x + 1e4 * cos(angle), centre.y + 1e4 * sin(angle)};
        Spot nail = towards(rim(node, far), far, LOOP_REACH * spread * (1 + ring));
        g_array_append_val(nails, nail);
    }
}

static bool runs_over_node(const Sheet *sheet, const SheetEdge *edge, Spot a, Spot b)
{
    for (int i = 0; i < sheet->node_count && sheet->node_count <= MOST_NODES_AVOIDED; i++)
        if (i != edge->source && i != edge->target &&
            line_meets_frame(a, b, frame_grow(sheet->nodes[i].frame, 3)))
            return true;
    return false;
}

void curve_invent_nails(const Sheet *sheet, const SheetEdge *edge, int earlier, int parallel,
                        double spread, GArray *headings, GArray *nails)
{
    if (edge->source == edge->target) {
        invent_loop(&sheet->nodes[edge->source], earlier, spread, headings, nails);
        return;
    }
    /* Sides are counted from the same end, whichever way the edge points. */
    Spot a = frame_centre(sheet->nodes[MIN(edge->source, edge->target)].frame);
    Spot b = frame_centre(sheet->nodes[MAX(edge->source, edge->target)].frame);
    double length = MAX(spot_distance(a, b), 1);
    double offset = (earlier - (parallel - 1) / 2.0) * PARALLEL_SPACING * spread;
    if (runs_over_node(sheet, edge, a, b))
        offset += copysign(DETOUR + length / 8, offset);
    if (offset == 0)
        return;
    Spot middle = spot_between(a, b, 0.5);
    Spot nail = {middle.x + offset * (b.y - a.y) / length,
                 middle.y - offset * (b.x - a.x) / length};
    g_array_append_val(nails, nail);
}

static Spot on_curve(const Spot *spots, double share)
{
    Spot a = spot_between(spots[0], spots[1], share), b = spot_between(spots[1], spots[2], share);
    Spot c = spot_between(spots[2], spots[3], share);
    return spot_between(spot_between(a, b, share), spot_between(b, c, share), share);
}

GArray *curve_flatten(const SheetEdge *edge)
{
    GArray *line = g_array_new(FALSE, FALSE, sizeof(Spot));
    const Spot *spots = &g_array_index(edge->path, Spot, 0);
    g_array_append_vals(line, spots, 1);
    for (guint i = 0; i + 3 < edge->path->len; i += 3) {
        int pieces = spot_distance(spots[i], spots[i + 1]) == 0 ? 1 : CURVE_PIECES;
        for (int k = 1; k <= pieces; k++) {
            Spot spot = on_curve(spots + i, (double)k / pieces);
            g_array_append_val(line, spot);
        }
    }
    return g_array_append_vals(line, &edge->tip, 1);
}

void curve_arrowhead(const SheetEdge *edge, Spot corners[3])
{
    Spot base = g_array_index(edge->path, Spot, edge->path->len - 1);
    double across = (edge->tip.y - base.y) * ARROW_HALF_WIDTH / ARROW_LENGTH;
    double down = (base.x - edge->tip.x) * ARROW_HALF_WIDTH / ARROW_LENGTH;
    corners[0] = edge->tip;
    corners[1] = (Spot){base.x + across, base.y + down};
    corners[2] = (Spot){base.x - across, base.y - down};
}
