/* Which cells are taken, in the form that the router asks about. */
#pragma once

#include "core/diagram/scene.h"

enum {
    TAKEN_NODE = 1 << 0, /* also the rim of the board */
    TAKEN_RING = 1 << 1, /* next to a node: only for the first and last cell of a route */
    TAKEN_LABEL = 1 << 2,
    TAKEN_ACROSS = 1 << 3,
    TAKEN_DOWN = 1 << 4,
    TAKEN_BEND = 1 << 5,
    TAKEN_STUB = 1 << 6, /* where a line meets its label; nothing may cross it */
    TAKEN_LINE = TAKEN_ACROSS | TAKEN_DOWN | TAKEN_BEND,
};

enum { WIDEST_LABEL = 63 };

typedef struct {
    int width, height;
    uint8_t *taken;
    uint8_t *shunned; /* how many labels and bends are too near for a label to come here */
    uint8_t *room;    /* cells fit for a label from here rightwards, up to WIDEST_LABEL */
} Board;

/* Moves the scene into the middle of a new board, and puts its nodes and routes on it. */
Board *board_new(Scene *scene, int margin_columns, int margin_rows);
void board_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)

void board_add(Board *board, const Route *route);
void board_lift(Board *board, const Route *route);

static inline int board_index(const Board *board, Point cell)
{
    return cell.y * board->width + cell.x;
}

static inline bool board_fits_label(const Board *board, Area label)
{
    if (label.x < 0 || label.y < 0 || label.x >= board->width ||
        label.y + label.height > board->height)
        return false;
    const uint8_t *room = board->room + board_index(board, (Point){label.x, label.y});
    for (int row = 0; row < label.height; row++, room += board->width)
        if (*room < label.width)
            return false;
    return true;
}

/* How many lines a route that is not on the board would cross. */
int board_crossings(const Board *board, const Route *route);
