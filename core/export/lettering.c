#include "core/export/lettering.h"

#include "core/export/curves.h"

#include <math.h>

enum {
    TILE = 96, /* pixels; obstacles are filed by the tiles that they touch */
    MOST_TILES_ALONG = 256,
    COST_OVER_TEXT = 3000,
    COST_OVER_LINE = 1000,
    COST_NEAR_LINE = 60, /* it might be taken for that line's label */
    COST_NEAR_TEXT = 25,
    COST_ON_OWN_LINE = 90,
    COST_OFF_MIDDLE = 100,
    COLLISION = COST_OVER_LINE,
    PASSES = 3,
    MOST_TEXTS_REVISED = 1000,
};
static const double GAP = 4, NEAR = 13;

/* A node, a text, or a piece of a line from one corner of `frame` to the opposite one. */
typedef struct {
    Frame frame;
    bool is_line, lifted;
    const SheetText *owner; /* the text of the node or edge that it is part of */
    guint seen;
} Obstacle;

typedef struct {
    GArray *obstacles;
    GHashTable *tiles; /* to a GArray of indices */
    guint query;
} Terrain;

typedef struct {
    Terrain *terrain;
    SheetText *text;
    Frame best;
    double least;
    int collisions;
} Choice;

static gpointer tile_key(int column, int row)
{
    return GUINT_TO_POINTER((guint)column * 40503U + (guint)row);
}

static int tile_of(double coordinate)
{
    return (int)floor(coordinate / TILE);
}

static void file_under(Terrain *terrain, Frame frame, guint index)
{
    for (int row = tile_of(frame.top); row <= tile_of(frame.bottom); row++)
        for (int column = tile_of(frame.left); column <= tile_of(frame.right); column++) {
            GArray *tile = g_hash_table_lookup(terrain->tiles, tile_key(column, row));
            if (!tile) {
                tile = g_array_new(FALSE, FALSE, sizeof(guint));
                g_hash_table_insert(terrain->tiles, tile_key(column, row), tile);
            }
            if (!tile->len || g_array_index(tile, guint, tile->len - 1) != index)
                g_array_append_val(tile, index);
        }
}

static guint add_area(Terrain *terrain, Obstacle obstacle)
{
    g_array_append_val(terrain->obstacles, obstacle);
    file_under(terrain, obstacle.frame, terrain->obstacles->len - 1);
    return terrain->obstacles->len - 1;
}

static void add_line(Terrain *terrain, Spot a, Spot b, const SheetText *owner)
{
    Obstacle line = {{a.x, a.y, b.x, b.y}, .is_line = true, .owner = owner};
    g_array_append_val(terrain->obstacles, line);
    int pieces = (int)MIN(spot_distance(a, b) / TILE + 1, MOST_TILES_ALONG);
    for (int i = 0; i < pieces; i++)
        file_under(terrain, frame_around(spot_between(a, b, (i + 0.5) / pieces), TILE, TILE),
                   terrain->obstacles->len - 1);
}

static bool meets(const Obstacle *obstacle, Frame frame)
{
    Frame at = obstacle->frame;
    return obstacle->is_line
               ? line_meets_frame((Spot){at.left, at.top}, (Spot){at.right, at.bottom}, frame)
               : frames_overlap(at, frame);
}

static int obstacle_cost(const Obstacle *obstacle, const SheetText *text, Frame frame)
{
    if (obstacle->lifted || !meets(obstacle, frame_grow(frame, NEAR)))
        return 0;
    bool own = obstacle->owner == text;
    if (!meets(obstacle, frame_grow(frame, GAP - 1.5)))
        return own ? 0 : obstacle->is_line ? COST_NEAR_LINE : COST_NEAR_TEXT;
    if (!obstacle->is_line)
        return COST_OVER_TEXT;
    return own ? COST_ON_OWN_LINE : COST_OVER_LINE;
}

static void consider(Choice *choice, Spot centre, double cost)
{
    Terrain *terrain = choice->terrain;
    Frame frame = text_around(choice->text, centre), reach = frame_grow(frame, NEAR);
    int collisions = 0;
    terrain->query++;
    for (int row = tile_of(reach.top); row <= tile_of(reach.bottom); row++)
        for (int column = tile_of(reach.left); column <= tile_of(reach.right); column++) {
            const GArray *tile = g_hash_table_lookup(terrain->tiles, tile_key(column, row));
            for (guint i = 0; tile && i < tile->len && cost < choice->least; i++) {
                Obstacle *obstacle =
                    &g_array_index(terrain->obstacles, Obstacle, g_array_index(tile, guint, i));
                int own = obstacle->seen == terrain->query
                              ? 0
                              : obstacle_cost(obstacle, choice->text, frame);
                obstacle->seen = terrain->query;
                cost += own;
                collisions += own / COLLISION;
            }
        }
    if (cost < choice->least)
        *choice = (Choice){terrain, choice->text, frame, cost, collisions};
}

/* The text's centre when it stands clear of a line through `from`, in the direction `away`. */
static Spot set_off(const SheetText *text, Spot from, Spot away, double gap)
{
    Frame size = text_around(text, (Spot){0, 0});
    double reach = fabs(away.x) * size.right + fabs(away.y) * size.bottom;
    /* The corner or the side that is nearest to the line comes next to `from`. */
    Spot corner = {fabs(away.x) > 0.2 ? copysign(size.right, away.x) : 0,
                   fabs(away.y) > 0.2 ? copysign(size.bottom, away.y) : 0};
    double rest = gap + reach - corner.x * away.x - corner.y * away.y;
    return (Spot){from.x + corner.x + away.x * rest, from.y + corner.y + away.y * rest};
}

static void choose_for_node(Choice *choice, const SheetNode *node)
{
    static const int eighths[] = {6, 2, 0, 4, 7, 5, 1, 3};
    Spot centre = frame_centre(node->frame);
    for (int far = 0; far < 2; far++)
        for (int i = 0; i < 8; i++) {
            Spot away = {cos(eighths[i] * G_PI / 4), sin(eighths[i] * G_PI / 4)};
            double stretch = i < 4 ? 1 : G_SQRT2;
            Spot rim = {centre.x + stretch * away.x * (node->frame.right - centre.x),
                        centre.y + stretch * away.y * (node->frame.bottom - centre.y)};
            consider(choice, set_off(choice->text, rim, away, GAP + far * NEAR), 4 * i + 120 * far);
        }
}

static void consider_beside(Choice *choice, Spot a, Spot b, Spot at, double cost)
{
    double length = spot_distance(a, b);
    Spot normal = {(b.y - a.y) / length, (a.x - b.x) / length};
    for (int side = 0; side < 2; side++) {
        bool above_or_right = normal.y < -0.5 || (normal.y < 0.5 && normal.x > 0);
        consider(choice, set_off(choice->text, at, normal, GAP), cost + (above_or_right ? 0 : 6));
        normal = (Spot){-normal.x, -normal.y};
    }
    consider(choice, at, cost);
}

/* Places along the line, from its middle outwards. */
static void choose_for_edge(Choice *choice, const SheetEdge *edge)
{
    enum { PLACES = 17 };
    g_autoptr(GArray) line = curve_flatten(edge);
    const Spot *spots = &g_array_index(line, Spot, 0);
    double total = 0;
    for (guint i = 1; i < line->len; i++)
        total += spot_distance(spots[i - 1], spots[i]);
    for (int place = 0; place < PLACES; place++) {
        int steps = (place + 1) / 2;
        double aside = steps * 0.9 / PLACES, left = total * (place % 2 ? 0.5 - aside : 0.5 + aside);
        for (guint i = 1; i < line->len && left >= 0; i++) {
            double length = spot_distance(spots[i - 1], spots[i]);
            if (left < length)
                consider_beside(choice, spots[i - 1], spots[i],
                                spot_between(spots[i - 1], spots[i], left / length),
                                COST_OFF_MIDDLE * aside);
            left -= length;
        }
    }
}

static void add_shapes(Terrain *terrain, const Sheet *sheet)
{
    for (const SheetNode *node = sheet->nodes; node < sheet->nodes + sheet->node_count; node++)
        add_area(terrain, (Obstacle){node->frame, .owner = &node->text});
    for (const SheetEdge *edge = sheet->edges; edge < sheet->edges + sheet->edge_count; edge++) {
        g_autoptr(GArray) line = curve_flatten(edge);
        const Spot *spots = &g_array_index(line, Spot, 0);
        for (guint i = 1; i < line->len; i++)
            add_line(terrain, spots[i - 1], spots[i], &edge->text);
        Spot arrow = spot_between(spots[line->len - 2], edge->tip, 0.5);
        add_area(terrain, (Obstacle){frame_around(arrow, 3, 3), .owner = &edge->text});
    }
}

/* Texts are numbered with the nodes' first. `entry` is 1 + the obstacle that it last became. */
static int place_text(Terrain *terrain, Sheet *sheet, int index, guint *entry)
{
    SheetNode *node = index < sheet->node_count ? &sheet->nodes[index] : NULL;
    SheetEdge *edge = node ? NULL : &sheet->edges[index - sheet->node_count];
    SheetText *text = node ? &node->text : &edge->text;
    text->frame = text_around(text, node ? frame_centre(node->frame) : edge->tip);
    if (!text->block.height || (node && node->kind == ELEMENT_INSTANCE))
        return 0;
    if (*entry)
        g_array_index(terrain->obstacles, Obstacle, *entry - 1).lifted = true;
    Choice choice = {terrain, text, text->frame, G_MAXDOUBLE, 0};
    if (node)
        choose_for_node(&choice, node);
    else
        choose_for_edge(&choice, edge);
    text->frame = choice.best;
    *entry = 1 + add_area(terrain, (Obstacle){text->frame, .owner = text});
    return choice.collisions;
}

int lettering_place(Sheet *sheet)
{
    g_autoptr(GArray) obstacles = g_array_new(FALSE, FALSE, sizeof(Obstacle));
    g_autoptr(GHashTable) tiles =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Terrain terrain = {obstacles, tiles, 0};
    add_shapes(&terrain, sheet);
    int count = sheet->node_count + sheet->edge_count, collisions = 0;
    guint *entries = g_new0(guint, count);
    for (int pass = 0; pass < (count > MOST_TEXTS_REVISED ? 1 : PASSES); pass++) {
        collisions = 0;
        for (int i = 0; i < count; i++)
            collisions += place_text(&terrain, sheet, i, &entries[i]);
    }
    g_free(entries);
    return collisions;
}
