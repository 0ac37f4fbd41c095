/* A routed scene seen along one axis, as rigid groups that can slide. A group holds nodes, labels
 * and the lines across the axis; the lines along the axis stretch between groups. Whatever shifts
 * respect the limits keep the shape of every route and the router's rules. */
#pragma once

#include "core/diagram/scene.h"

typedef enum { PIECE_NODE, PIECE_LABEL, PIECE_LINE, PIECE_EXIT, PIECE_ARROW } PieceKind;

typedef struct {
    PieceKind kind;
    Area area;
    int *coordinates[2]; /* in the scene; the second may be NULL */
    int group;
} Piece;

typedef struct {
    int start, end; /* before shifting; both 0 if the group was merged into another */
    int shift;
    int pull;       /* stretching lines that leave it forwards, less those that leave backwards */
    int between[2]; /* for a label that slides along its line: the pieces at its ends, else -1 */
    int first_limit[2]; /* of those that hold it back from moving backwards, forwards; or -1 */
} Group;

enum { BACKWARDS, FORWARDS };

/* Group `groups[FORWARDS]` may come at most `slack` cells nearer to `groups[BACKWARDS]`. */
typedef struct {
    int groups[2];
    int slack;
    int next[2];
} Limit;

typedef struct {
    Axis axis;
    int count;
    Piece *pieces;
    Group *groups;  /* as many as pieces */
    GArray *limits; /* of Limit */
} Pieces;

Pieces *pieces_new(Scene *scene, Axis axis);
/* Applies the shifts to the scene and frees the pieces. */
void pieces_finish(Pieces *pieces);
