#include "core/diagram/compact.h"

#include "core/diagram/pieces.h"

enum { SHORTENING_PASSES = 12, EVENING_PASSES = 4, COMPACTING_PASSES = 2 };

typedef struct {
    Pieces *pieces;
    int walls[2];
    int *members; /* of the block that is being moved */
    bool *is_member;
} Squeeze;

static bool is_group(const Group *group)
{
    return group->start != group->end;
}

static const Limit *limit_at(const Pieces *pieces, int index)
{
    return index < 0 ? NULL : &g_array_index(pieces->limits, Limit, index);
}

static int slack_left(const Pieces *pieces, const Limit *limit)
{
    return limit->slack + pieces->groups[limit->groups[FORWARDS]].shift -
           pieces->groups[limit->groups[BACKWARDS]].shift;
}

/* Pushes groups forwards until every limit holds. It ends, as no slack is negative. */
static void enforce_limits(Pieces *pieces)
{
    for (bool moved = true; moved;) {
        moved = false;
        for (int i = 0; i < (int)pieces->limits->len; i++) {
            const Limit *limit = limit_at(pieces, i);
            int slack = slack_left(pieces, limit);
            if (slack < 0) {
                pieces->groups[limit->groups[FORWARDS]].shift -= slack;
                moved = true;
            }
        }
    }
}

static int room_to_wall(const Squeeze *squeeze, const Group *group, int way)
{
    return way == FORWARDS ? squeeze->walls[FORWARDS] - group->end - group->shift
                           : group->start + group->shift - squeeze->walls[BACKWARDS];
}

/* How far a group can go before it meets a wall or a group outside the block. */
static int free_room(const Squeeze *squeeze, int index, int way)
{
    const Pieces *pieces = squeeze->pieces;
    int room = room_to_wall(squeeze, &pieces->groups[index], way);
    for (const Limit *limit = limit_at(pieces, pieces->groups[index].first_limit[way]); limit;
         limit = limit_at(pieces, limit->next[way]))
        if (!squeeze->is_member[limit->groups[way]])
            room = MIN(room, slack_left(pieces, limit));
    return room;
}

/* The group and all that it would push at once. Returns their number. */
static int collect_block(Squeeze *squeeze, int seed, int way)
{
    const Pieces *pieces = squeeze->pieces;
    int count = 0;
    squeeze->members[count++] = seed;
    squeeze->is_member[seed] = true;
    for (int i = 0; i < count; i++)
        for (const Limit *limit =
                 limit_at(pieces, pieces->groups[squeeze->members[i]].first_limit[way]);
             limit; limit = limit_at(pieces, limit->next[way]))
            if (!squeeze->is_member[limit->groups[way]] && !slack_left(pieces, limit)) {
                squeeze->members[count++] = limit->groups[way];
                squeeze->is_member[limit->groups[way]] = true;
            }
    return count;
}

/* Lets a group follow its lines' pull if that shortens the lines in total. */
static bool yield_to_pull(Squeeze *squeeze, int seed)
{
    Group *groups = squeeze->pieces->groups;
    int sign = groups[seed].pull > 0 ? 1 : -1, way = sign > 0 ? FORWARDS : BACKWARDS;
    if (!room_to_wall(squeeze, &groups[seed], way))
        return false;
    int count = collect_block(squeeze, seed, way), pull = 0;
    for (int i = 0; i < count; i++)
        pull += sign * groups[squeeze->members[i]].pull;
    int room = pull > 0 ? G_MAXINT : 0;
    for (int i = 0; i < count && room; i++) {
        int own = free_room(squeeze, squeeze->members[i], way);
        room = MIN(room, own);
    }
    for (int i = 0; i < count; i++) {
        groups[squeeze->members[i]].shift += sign * room;
        squeeze->is_member[squeeze->members[i]] = false;
    }
    return room > 0;
}

static void shorten_lines(Squeeze *squeeze)
{
    bool moved = true;
    for (int pass = 0; moved && pass < SHORTENING_PASSES; pass++) {
        moved = false;
        for (int i = 0; i < squeeze->pieces->count; i++)
            while (squeeze->pieces->groups[i].pull && yield_to_pull(squeeze, i))
                moved = true;
    }
}

static int doubled_centre(const Pieces *pieces, int index)
{
    const Piece *piece = &pieces->pieces[index];
    return area_start(piece->area, pieces->axis) + area_end(piece->area, pieces->axis) +
           2 * pieces->groups[piece->group].shift;
}

/* What no line pulls goes to the middle of its room, and a label to the middle of its line. */
static void even_out(Squeeze *squeeze, bool labels_only)
{
    const Pieces *pieces = squeeze->pieces;
    for (int i = 0; i < pieces->count; i++) {
        Group *group = &pieces->groups[i];
        if (!is_group(group) || group->pull || (labels_only && group->between[0] < 0))
            continue;
        int back = free_room(squeeze, i, BACKWARDS), forth = free_room(squeeze, i, FORWARDS);
        int move = (forth - back) / 2;
        if (labels_only)
            move = (doubled_centre(pieces, group->between[0]) +
                    doubled_centre(pieces, group->between[1]) - 2 * doubled_centre(pieces, i)) /
                   4;
        group->shift += CLAMP(move, -back, forth);
    }
}

static void squeeze_along(Scene *scene, Axis axis)
{
    Pieces *pieces = pieces_new(scene, axis);
    Squeeze squeeze = {pieces, {0, 0}, g_new(int, pieces->count), g_new0(bool, pieces->count)};
    for (int i = 0; i < pieces->count; i++)
        pieces->groups[i].shift = -pieces->groups[i].start;
    enforce_limits(pieces);
    for (const Group *group = pieces->groups; group < pieces->groups + pieces->count; group++)
        squeeze.walls[FORWARDS] = MAX(squeeze.walls[FORWARDS], group->end + group->shift);
    shorten_lines(&squeeze);
    for (int pass = 0; pass <= EVENING_PASSES; pass++)
        even_out(&squeeze, pass == EVENING_PASSES);
    g_free(squeeze.members);
    g_free(squeeze.is_member);
    pieces_finish(pieces);
}

/* The part of the node's box that its text and its ports need. The columns stay symmetric. */
static Area needed_box(Scene *scene, int index)
{
    const SceneNode *node = &scene->nodes[index];
    Area box = node->box, least = node_least_box(node, box.height > 1);
    Area needed = area_around(area_centre(box), least.width, least.height);
    for (SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++)
        for (int end = SOURCE; end <= TARGET && edge->route.count; end++) {
            Point port = *route_port(&edge->route, end);
            if (edge->ends[end] != index)
                continue;
            if (heading_axis(area_side(box, port)) == AXIS_Y)
                needed = area_grow(
                    needed,
                    MAX(0, MAX(needed.x + 1 - port.x, port.x + 2 - area_end(needed, AXIS_X))), 0);
            else if (box.height > 1)
                needed = area_union(needed, (Area){needed.x, port.y - 1, 1, 3});
        }
    return needed;
}

static void trim_box(Scene *scene, int index)
{
    Area old = scene->nodes[index].box, box = needed_box(scene, index);
    if (box.width > old.width) {
        box.x = old.x;
        box.width = old.width;
    }
    for (SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++)
        for (int end = SOURCE; end <= TARGET && edge->route.count; end++) {
            Point *port = route_port(&edge->route, end);
            if (edge->ends[end] != index)
                continue;
            Heading side = area_side(old, *port);
            Axis axis = heading_axis(side);
            *point_coordinate(port, axis) =
                side <= HEADING_DOWN ? area_end(box, axis) : area_start(box, axis) - 1;
        }
    scene->nodes[index].box = box;
}

void compact_scene(Scene *scene)
{
    for (int i = 0; i < scene->node_count; i++)
        trim_box(scene, i);
    for (int pass = 0; pass < COMPACTING_PASSES; pass++) {
        squeeze_along(scene, AXIS_Y);
        squeeze_along(scene, AXIS_X);
    }
}

void compact_make_room(Scene *scene, Axis axis, int cut, int cells)
{
    Pieces *pieces = pieces_new(scene, axis);
    for (Group *group = pieces->groups; group < pieces->groups + pieces->count; group++)
        group->shift = group->start + group->end > 2 * cut ? cells : 0;
    for (int i = 0; i < scene->node_count; i++)
        pieces->groups[pieces->pieces[i].group].shift =
            point_on(area_centre(scene->nodes[i].box), axis) >= cut ? cells : 0;
    enforce_limits(pieces);
    pieces_finish(pieces);
}
