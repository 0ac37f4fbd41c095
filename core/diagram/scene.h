/* The graph that is being drawn: what the document says about each node and edge, and the cells
 * that the stages of layout give it. Private to core/diagram. */
#pragma once

#include "core/diagram/caption.h"
#include "core/diagram/geometry.h"

enum { SOURCE, TARGET };

typedef struct {
    ElementId id;
    ElementKind kind;
    bool initial, final, dead_end;
    Caption caption;
    Point origin;    /* in the author's pixels */
    bool own_origin; /* the document stores it */
    int degree;      /* edge ends */

    int rank[2];   /* its column and row, by Axis */
    int margin[4]; /* cells kept free for edges, by Heading */
    Area box;      /* one row high, or framed and at least three */
} SceneNode;

enum { ROUTE_POINTS = 20 };

/* How a label's lines stand in its area. A vertical line meets them where they all have text. */
typedef enum { ALIGN_CENTRE, ALIGN_LEFT, ALIGN_RIGHT } Alignment;

typedef struct {
    int count;                  /* 0 while the edge has no route */
    Point points[ROUTE_POINTS]; /* the cell beside the source, the bends, the arrowhead */
    Area label;                 /* with a blank column on either side; no width if there is none */
    int label_segment;          /* the label interrupts the line that starts at this point */
    Alignment alignment;
    int cost; /* what the router paid, crossings apart */
} Route;

/* Where an edge would like to meet a node. */
typedef struct {
    Point leaning; /* the direction in which the author's line leaves it, or zero */
    bool has_lane; /* one of several that share a side, each in a row of its own */
    Heading side;
    int lane; /* rows below the node's centre */
} PortWish;

typedef struct {
    ElementId id;
    int number;
    int ends[2]; /* indices of nodes */
    bool dashed;
    Caption caption;
    GArray *nails; /* of Point, in the author's pixels */

    PortWish wish[2];
    int priority;  /* grows each time it finds no route */
    int allowance; /* a cost that counts as neat, because its last route was no better */
    Route route;
} SceneEdge;

typedef struct {
    ElementId component, around;
    Detail detail;
    SceneNode *nodes;
    SceneEdge *edges;
    int node_count, edge_count;
    GHashTable *index; /* element to its index among the nodes or the edges */
    GArray *left_out;  /* of LeftOut */
    int rank_count[2];
    long effort; /* search steps so far: a measure of time that is the same on every run */
} Scene;

/* An edge that concerns the view but is not drawn. */
typedef struct {
    ElementId edge, ends[2];
} LeftOut;

Scene *scene_new(const Document *document, const DiagramRequest *request);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* NULL if there is none. */
SceneNode *scene_node(const Scene *scene, ElementId id);
SceneEdge *scene_edge(const Scene *scene, ElementId id);

static inline bool edge_is_loop(const SceneEdge *edge)
{
    return edge->ends[SOURCE] == edge->ends[TARGET];
}

/* The cells that a label takes; both 0 if there is none. */
static inline int label_width(const SceneEdge *edge)
{
    return edge->caption.block.height ? edge->caption.block.width + 2 : 0;
}

static inline int label_height(const SceneEdge *edge)
{
    return edge->caption.block.height;
}

static inline Point *route_port(Route *route, int end)
{
    return &route->points[end == SOURCE ? 0 : route->count - 1];
}

/* The smallest box that holds the node's text, at the origin. */
Area node_least_box(const SceneNode *node, bool framed);
bool node_needs_frame(const SceneNode *node, Detail detail);

Area route_bounds(const Route *route);
/* Whether the line or the label has a cell in the area. */
bool route_touches(const Route *route, Area area);
/* How often two routes cross. */
int route_crossings(const Route *a, const Route *b);
/* How often the edge crosses others. */
int scene_crossings(const Scene *scene, const SceneEdge *edge);
/* Of all nodes that have a box, and all routes. */
Area scene_bounds(const Scene *scene);
/* Moves everything so that the bounds start at this cell. */
void scene_move_to(Scene *scene, Point corner);
