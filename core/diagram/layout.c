#include "core/diagram/layout.h"

#include "core/diagram/compact.h"
#include "core/diagram/place.h"
#include "core/diagram/plan.h"
#include "core/diagram/wiring.h"

enum { ROUNDS = 4 };

/* More ports and more room at both ends, and first choice next time. */
static void favour(Scene *scene, SceneEdge *edge)
{
    edge->priority++;
    for (int end = SOURCE; end <= TARGET; end++) {
        SceneNode *node = &scene->nodes[edge->ends[end]];
        node->box = area_grow(node->box, 2, node->box.height > 1);
        for (Heading side = HEADING_RIGHT; side <= HEADING_UP; side++)
            node->margin[side] += heading_axis(side) == AXIS_X ? 3 : 1;
    }
}

static void clear_routes(Scene *scene)
{
    for (int i = 0; i < scene->edge_count; i++)
        scene->edges[i].route = (Route){0};
}

void layout_afresh(Scene *scene)
{
    if (!scene->node_count)
        return;
    plan_scene(scene);
    for (int round = 1;; round++) {
        clear_routes(scene);
        place_nodes(scene);
        if (!wiring_route(scene, round < ROUNDS ? WIRE_ANYHOW : WIRE_WITH_TAGS) || round == ROUNDS)
            break;
        for (int i = 0; i < scene->edge_count; i++)
            if (!scene->edges[i].route.count)
                favour(scene, &scene->edges[i]);
    }
    wiring_improve(scene);
    compact_scene(scene);
    if (wiring_tidy(scene))
        compact_scene(scene);
    scene_move_to(scene, (Point){0, 0});
}
