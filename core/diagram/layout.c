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
    SMALL_DRAFT_EFFORT = 8000, /* below it, finishing the layout costs less than a wrong guess */
    TRIFLING_EFFORT = 20000,
    RETRYING_EFFORT = 200000, /* search steps after which no further variant is begun */
    PRICE_OF_COLUMN = 12,     /* of the picture's width and height */
    PRICE_OF_ROW = 36,
    PRICE_OF_LEAVING_NAILS = 30,
    MOST_SHRINKING_PERCENT = 20, /* by which second thoughts hardly ever reduce a first draft */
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

static bool draft(Scene *scene, const Variant *variant, int rounds)
{
    plan_scene(scene);
    apply_variant(scene, variant);
    return route_in_rounds(scene, rounds);
}

static void polish(Scene *scene)
{
    wiring_improve(scene);
    compact_scene(scene);
    if (wiring_tidy(scene))
        compact_scene(scene);
    scene_move_to(scene, (Point){0, 0});
}

/* The places and routes of a scene. It shares their captions. */
typedef struct {
    SceneNode *nodes;
    SceneEdge *edges;
} Backup;

static Backup backup_new(const Scene *scene)
{
    return (Backup){g_memdup2(scene->nodes, scene->node_count * sizeof(SceneNode)),
                    g_memdup2(scene->edges, scene->edge_count * sizeof(SceneEdge))};
}

static void backup_clear(Backup *backup)
{
    g_free(backup->nodes);
    g_free(backup->edges);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Backup, backup_clear)

static void restore(Scene *scene, const Backup *backup)
{
    for (int i = 0; i < scene->node_count; i++)
        scene->nodes[i] = backup->nodes[i];
    for (int i = 0; i < scene->edge_count; i++)
        scene->edges[i] = backup->edges[i];
}

/* A draft takes a seventh of a layout's time, and tells its size well. */
static bool draft_may_fit(Scene *scene, const Area *room)
{
    g_auto(Backup) backup = backup_new(scene);
    compact_scene(scene);
    Area size = scene_bounds(scene);
    restore(scene, &backup);
    return size.width * 100LL <= room->width * (100LL + MOST_SHRINKING_PERCENT) &&
           (size.height - 1) * 100LL <= room->height * (100LL + MOST_SHRINKING_PERCENT);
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
    g_auto(Backup) backup = backup_new(scene);
    int to_beat = price_of(scene) - variant->ignores_nails * PRICE_OF_LEAVING_NAILS;
    /* A single round leaves the captions alone, which the backup shares. */
    bool complete = draft(scene, variant, 1);
    if (complete)
        polish(scene);
    if (!complete || price_of(scene) >= to_beat)
        restore(scene, &backup);
}

bool layout_afresh(Scene *scene, const Area *room)
{
    if (!scene->node_count)
        return true;
    scene->effort = 0;
    if (star_place(scene) && !wiring_route(scene, WIRE_ANYHOW)) {
        compact_scene(scene);
        scene_move_to(scene, (Point){0, 0});
        return true;
    }
    if (scene->around)
        ranks_assign(scene); /* the star changed them */
    draft(scene, &variants[0], ROUNDS);
    if (room && scene->effort > SMALL_DRAFT_EFFORT && !draft_may_fit(scene, room))
        return false;
    polish(scene);
    for (size_t i = 1; i < G_N_ELEMENTS(variants); i++)
        if (scene->effort < (variants[i].roomy ? RETRYING_EFFORT : TRIFLING_EFFORT) &&
            !is_plain(scene))
            try_variant(scene, &variants[i]);
    return true;
}
