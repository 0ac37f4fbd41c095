#include "core/diagram/layout.h"

#include "core/diagram/compact.h"
#include "core/diagram/place.h"
#include "core/diagram/plan.h"
#include "core/diagram/ranks.h"
#include "core/diagram/router.h"
#include "core/diagram/star.h"
#include "core/diagram/wiring.h"

enum {
    ROUNDS = 4,
    TRIFLING_EFFORT = 20000,
    RETRYING_EFFORT = 200000, /* search steps after which no further variant is begun */
    PRICE_OF_COLUMN = 12,     /* of the picture's width and height */
    PRICE_OF_ROW = 36,
    PRICE_OF_LEAVING_NAILS = 30,
};

/* Ways to lay the same scene out, of which the cheapest is kept. */
typedef struct {
    bool roomy;
    bool long_edges_first;
    bool ignores_nails;
} Variant;

static const Variant variants[] = {
    {0},
    {.ignores_nails = true},
    {.roomy = true, .ignores_nails = true},
    {.roomy = true, .long_edges_first = true},
};

static void enlarge(SceneNode *node)
{
    node->box = area_grow(node->box, 2, node->box.height > 1);
    for (Heading side = HEADING_RIGHT; side <= HEADING_UP; side++)
        node->margin[side] += heading_axis(side) == AXIS_X ? 3 : 1;
}

static void apply_variant(Scene *scene, const Variant *variant)
{
    for (SceneNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++)
        if (variant->roomy && node->degree > 2)
            enlarge(node);
    for (SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++) {
        SceneNode *source = &scene->nodes[edge->ends[SOURCE]];
        SceneNode *target = &scene->nodes[edge->ends[TARGET]];
        bool in_line = source->rank[AXIS_X] == target->rank[AXIS_X] ||
                       source->rank[AXIS_Y] == target->rank[AXIS_Y];
        edge->priority = variant->long_edges_first && !in_line ? 1 : 0;
        edge->priority += edge->wish[SOURCE].has_lane;
        if (variant->ignores_nails)
            edge->wish[SOURCE].leaning = edge->wish[TARGET].leaning = (Point){0, 0};
        if (variant->roomy && !in_line) {
            bool downwards = source->rank[AXIS_Y] < target->rank[AXIS_Y];
            source->margin[downwards ? HEADING_DOWN : HEADING_UP] += (label_height(edge) + 2) / 2;
            target->margin[downwards ? HEADING_UP : HEADING_DOWN] += (label_height(edge) + 2) / 2;
        }
    }
}

/* An edge that finds no route gets more ports and room at both ends, and first choice next time.
 * Returns whether all found one. */
static bool route_in_rounds(Scene *scene, int rounds)
{
    for (int round = 1; round <= rounds; round++) {
        for (SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++) {
            if (round > 1 && !edge->route.count) {
                edge->priority += 2;
                enlarge(&scene->nodes[edge->ends[SOURCE]]);
                enlarge(&scene->nodes[edge->ends[TARGET]]);
            }
            edge->route = (Route){0};
        }
        place_nodes(scene);
        if (!wiring_route(scene, round < ROUNDS ? WIRE_ANYHOW : WIRE_WITH_TAGS))
            return true;
        if (scene->effort > MOST_EFFORT / 2)
            break; /* another round might end with fewer routes */
    }
    return false;
}

static bool lay_out_variant(Scene *scene, const Variant *variant, int rounds)
{
    plan_scene(scene);
    apply_variant(scene, variant);
    bool complete = route_in_rounds(scene, rounds);
    wiring_improve(scene);
    compact_scene(scene);
    if (wiring_tidy(scene))
        compact_scene(scene);
    scene_move_to(scene, (Point){0, 0});
    return complete;
}

static int price_of(const Scene *scene)
{
    Area bounds = scene_bounds(scene);
    int price = PRICE_OF_COLUMN * bounds.width + PRICE_OF_ROW * bounds.height;
    for (int i = 0; i < scene->edge_count; i++)
        price += scene->edges[i].route.count ? wiring_price(scene, &scene->edges[i])
                                             : 100 * COST_CROSSING;
    return price;
}

/* Whether no variant is likely to repay its time. While they are cheap, any zigzag is a reason. */
static bool is_plain(const Scene *scene)
{
    int bends = scene->effort < TRIFLING_EFFORT ? 1 : 2;
    for (const SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++)
        if (edge->route.count - 2 > (edge_is_loop(edge) ? 3 : bends) ||
            scene_crossings(scene, edge))
            return false;
    return true;
}

static void try_variant(Scene *scene, const Variant *variant)
{
    gsize node_bytes = scene->node_count * sizeof(SceneNode);
    gsize edge_bytes = scene->edge_count * sizeof(SceneEdge);
    g_autofree SceneNode *nodes = g_memdup2(scene->nodes, node_bytes);
    g_autofree SceneEdge *edges = g_memdup2(scene->edges, edge_bytes);
    int to_beat = price_of(scene) - variant->ignores_nails * PRICE_OF_LEAVING_NAILS;
    /* A single round leaves the captions alone, which the copies share. */
    if (lay_out_variant(scene, variant, 1) && price_of(scene) < to_beat)
        return;
    memcpy(scene->nodes, nodes, node_bytes);
    memcpy(scene->edges, edges, edge_bytes);
}

void layout_afresh(Scene *scene)
{
    if (!scene->node_count)
        return;
    scene->effort = 0;
    if (star_place(scene) && !wiring_route(scene, WIRE_ANYHOW)) {
        compact_scene(scene);
        scene_move_to(scene, (Point){0, 0});
        return;
    }
    if (scene->around)
        ranks_assign(scene); /* the star changed them */
    lay_out_variant(scene, &variants[0], ROUNDS);
    for (size_t i = 1; i < G_N_ELEMENTS(variants); i++)
        if (scene->effort < (variants[i].roomy ? RETRYING_EFFORT : TRIFLING_EFFORT) &&
            !is_plain(scene))
            try_variant(scene, &variants[i]);
}
