/* One component drawn on a grid of character cells, each of which knows its element and its role.
 *
 * A Diagram is a snapshot: it borrows nothing from the document and never changes. The glyph set
 * and the status marks are chosen when cells are read, so neither needs a new layout.
 * docs/drawing.md explains the signs and the method. */
#pragma once

#include "core/model/document.h"

typedef struct Diagram Diagram;

typedef enum {
    DETAIL_NAMES, /* one-row nodes and bare edges */
    DETAIL_SYNC,  /* one-row nodes; an edge shows its synchronisation, a short label or a tag */
    DETAIL_FULL,  /* boxes with invariants, and whole labels */
    DETAIL_COUNT
} Detail;

typedef enum { HEADING_RIGHT, HEADING_DOWN, HEADING_LEFT, HEADING_UP } Heading;

typedef struct {
    int x, y, width, height;
} Area;

/* Laying out */

typedef struct {
    ElementId component;
    Detail detail;
    /* A node or an edge: draw only it and its neighbours. NO_ELEMENT draws the whole component. */
    ElementId around;
    /* Optional: the diagram that this one replaces, of which as much as possible stays in place.
     * It is ignored unless it shows the same component. */
    const Diagram *previous;
} DiagramRequest;

/* Whether the component is too large or too dense to lay out between two keys, or to read as one
 * picture. Such a component is always drawn `around` something: by default its initial location. */
bool diagram_is_huge(const Element *component);

Diagram *diagram_new(const Document *document, const DiagramRequest *request);
/* At the richest level up to request->detail that fits; if none does, at the one that is best
 * to scroll through. A large level is passed over if its first draft is far from fitting. */
Diagram *diagram_new_fitting(const Document *document, const DiagramRequest *request, int width,
                             int height);
void diagram_free(Diagram *diagram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagram, diagram_free)

ElementId diagram_component(const Diagram *diagram);
Detail diagram_detail(const Diagram *diagram);
/* The centre of a neighbourhood view, or NO_ELEMENT if the whole component is drawn. */
ElementId diagram_around(const Diagram *diagram);
int diagram_width(const Diagram *diagram);
int diagram_height(const Diagram *diagram);

/* Reading cells */

typedef enum {
    MARK_SELECTED = 1 << 0,
    MARK_CURRENT = 1 << 1, /* the stepper is here */
    MARK_ON_PATH = 1 << 2, /* on the error path */
    MARK_UNREACHABLE = 1 << 3,
    MARK_UNKNOWN = 1 << 4,
} DiagramMark;

/* A table from element to DiagramMark bits; free it with g_hash_table_unref. */
GHashTable *diagram_marks_new(void);
void diagram_marks_add(GHashTable *marks, ElementId element, unsigned bits);

typedef struct {
    bool ascii;
    GHashTable *marks; /* borrowed; may be NULL */
} DiagramLook;

typedef enum {
    CELL_BLANK,
    CELL_BORDER,
    CELL_NAME,
    CELL_STATUS, /* the cell on either side of a name, where marks appear */
    CELL_INVARIANT,
    CELL_NOTE, /* an instance's component and description */
    CELL_LINE,
    CELL_ARROW,
    CELL_SELECT,
    CELL_GUARD,
    CELL_SYNC,
    CELL_UPDATE,
    CELL_WEIGHT,
    CELL_TAG,
    CELL_ROLE_COUNT
} CellRole;

typedef struct {
    char text[16]; /* UTF-8: a printable character and its combining marks */
    int width;     /* 1 or 2; 0, with empty text, in the cell that a wide character also covers */
    CellRole role;
    ElementId element;
    unsigned marks; /* the element's DiagramMark bits */
} DiagramCell;

/* Blank outside the diagram. */
DiagramCell diagram_cell(const Diagram *diagram, const DiagramLook *look, int x, int y);
/* All rows, each ending in a newline and without trailing blanks. The caller frees it. */
char *diagram_text(const Diagram *diagram, const DiagramLook *look);

/* Finding elements. Functions that return bool give false for an element that is not drawn. */

/* A node's box; for an edge, the rectangle around its line and label. */
bool diagram_area(const Diagram *diagram, ElementId element, Area *area);
/* What to keep on screen when all of diagram_area does not fit: a node's box, an edge's label. */
bool diagram_focus_area(const Diagram *diagram, ElementId element, Area *area);
/* Where the terminal's cursor belongs: the first character of the name or label. */
bool diagram_cursor(const Diagram *diagram, ElementId element, Point *cell);
/* The nearest node that way from a node or an edge, or NO_ELEMENT. */
ElementId diagram_node_towards(const Diagram *diagram, ElementId from, Heading heading);
/* The edges into and out of a node, clockwise from its top left corner, each once; those that
 * are not drawn come last. The caller frees the array of ElementId. */
GArray *diagram_edges_around(const Diagram *diagram, ElementId node);

typedef struct {
    int left, right, above, below;
} Offscreen;

/* How many nodes lie wholly or partly beyond each side of `view`. */
Offscreen diagram_offscreen(const Diagram *diagram, Area view);

/* What the picture leaves out. The arrays are borrowed. */

typedef struct {
    ElementId element;
    int tag;    /* an edge drawn as #tag; 0 for a node */
    char *text; /* whole, on one line, and free of control characters */
} LegendEntry;

/* Of LegendEntry: the edges that carry a tag, then the nodes whose text is shortened. */
const GArray *diagram_legend(const Diagram *diagram);
/* Of ElementId: edges that found no route or lack an end, and in a neighbourhood view the
 * centre's edges for which there is no room. */
const GArray *diagram_undrawn(const Diagram *diagram);

/* The whole text of a node or an edge on one line, as the legend has it: the name and the
 * invariant, or "i : id_t [x > 3] go[i]! /x = 0". The caller frees it. */
char *diagram_element_text(const Document *document, const Element *element);
