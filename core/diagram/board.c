#include "core/diagram/board.h"

#include <string.h>

static void update_room(Board *board, Area changed)
{
    for (int y = changed.y; y < changed.y + changed.height; y++)
        for (int x = changed.x + changed.width - 1; x >= 0; x--) {
            int i = board_index(board, (Point){x, y});
            int room = board->taken[i] || board->shunned[i]
                           ? 0
                           : MIN(board->room[i + 1] + 1, (int)WIDEST_LABEL);
            if (x < changed.x && room == board->room[i])
                break;
            board->room[i] = room;
        }
}

static void take(Board *board, Area area, unsigned flags, bool taken)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        uint8_t *cell = board->taken + board_index(board, (Point){area.x, y});
        for (int x = 0; x < area.width; x++)
            cell[x] = taken ? cell[x] | flags : cell[x] & ~flags;
    }
    update_room(board, area);
}

static void shun(Board *board, Area area, bool shunned)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            board->shunned[board_index(board, (Point){x, y})] += shunned ? 1 : -1;
    update_room(board, area);
}

static void mark_label(Board *board, const Route *route, bool taken)
{
    Area label = route->label;
    Point on_line = route->points[route->label_segment];
    bool across = on_line.y == route->points[route->label_segment + 1].y;
    take(board,
         across ? (Area){label.x - 1, on_line.y, label.width + 2, 1}
                : (Area){on_line.x, label.y - 1, 1, label.height + 2},
         TAKEN_STUB, taken);
    take(board, label, TAKEN_LABEL, taken);
    shun(board, area_grow(label, 1, 1), taken);
}

static void mark_route(Board *board, const Route *route, bool taken)
{
    for (int i = 1; i < route->count; i++) {
        Point from = route->points[i - 1], to = route->points[i];
        take(board, area_spanning(from, to), from.y == to.y ? TAKEN_ACROSS : TAKEN_DOWN, taken);
        if (i == 1)
            continue;
        Area bend = area_spanning(from, from);
        take(board, bend, TAKEN_BEND, taken);
        shun(board, area_grow(bend, 1, 0), taken);
        shun(board, area_grow(bend, 0, 1), taken);
    }
    if (route->count && route->label.width)
        mark_label(board, route, taken);
}

void board_add(Board *board, const Route *route)
{
    mark_route(board, route, true);
}

void board_lift(Board *board, const Route *route)
{
    mark_route(board, route, false);
}

Board *board_new(Scene *scene, int margin_columns, int margin_rows)
{
    scene_move_to(scene, (Point){margin_columns, margin_rows});
    Area all = area_grow(scene_bounds(scene), margin_columns, margin_rows);
    gsize cells = (gsize)all.width * all.height;
    Board *board = g_new(Board, 1);
    *board = (Board){all.width, all.height, g_malloc0(cells), g_malloc0(cells), g_malloc(cells)};
    memset(board->room, WIDEST_LABEL, cells);
    take(board, (Area){all.width - 1, 0, 1, all.height}, TAKEN_NODE, true);
    take(board, (Area){0, 0, 1, all.height}, TAKEN_NODE, true);
    take(board, (Area){0, 0, all.width, 1}, TAKEN_NODE, true);
    take(board, (Area){0, all.height - 1, all.width, 1}, TAKEN_NODE, true);
    for (const SceneNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++)
        if (node->box.width) {
            take(board, area_grow(node->box, 1, 1), TAKEN_RING, true);
            take(board, node->box, TAKEN_NODE, true);
        }
    for (int i = 0; i < scene->edge_count; i++)
        board_add(board, &scene->edges[i].route);
    return board;
}

void board_free(Board *board)
{
    if (!board)
        return;
    g_free(board->taken);
    g_free(board->shunned);
    g_free(board->room);
    g_free(board);
}

int board_crossings(const Board *board, const Route *route)
{
    int crossings = 0;
    for (int i = 1; i < route->count; i++) {
        Point at = route->points[i - 1], end = route->points[i];
        for (Heading heading = heading_between(at, end); !point_equal(at, end);
             at = point_step(at, heading, 1))
            crossings += !!(board->taken[board_index(board, at)] & TAKEN_LINE);
    }
    return crossings;
}
