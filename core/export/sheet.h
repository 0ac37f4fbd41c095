/* A figure as shapes and text at their places, in pixels with y downwards. Each format only writes
 * a sheet down, so they all show the same picture. */
#pragma once

#include "core/diagram/text.h"

typedef struct {
    double x, y;
} Spot;

typedef struct {
    double left, top, right, bottom;
} Frame;

/* All text is monospaced, so that its size is known without a font. */
#define FONT_SIZE 11.0
#define COLUMN_WIDTH 6.6
#define LINE_HEIGHT 13.0
#define BASELINE 10.0 /* below the top of a line */

#define LOCATION_RADIUS 12.0
#define INNER_RADIUS 9.0 /* the second circle of an initial location */
#define FINAL_RADIUS 6.0 /* the dot in a final location */
#define LETTER_DROP 4.0  /* from the centre to the baseline of the letter in a location */
#define BRANCH_RADIUS 4.0
#define ARROW_LENGTH 8.0
#define ARROW_HALF_WIDTH 3.0

typedef struct {
    TextBlock block;
    Frame frame;
    bool flush_left; /* otherwise each line is centred */
} SheetText;

typedef struct {
    ElementKind kind;
    ElementId element;
    Frame frame; /* a circle for a location or a branch point, otherwise a rectangle */
    bool initial, final;
    const char *letter; /* "U", "C" or "" */
    uint32_t fill;      /* 0xRRGGBB */
    SheetText text;
} SheetNode;

typedef struct {
    int source, target; /* indices of nodes */
    GArray *path;       /* of Spot: the start, then three for each cubic curve */
    Spot tip;           /* of the arrowhead, whose base is the end of the path */
    bool dashed;
    ElementId element;
    SheetText text;
} SheetEdge;

typedef struct {
    char *name;
    SheetText title, footer; /* the footer holds declarations, footnotes and stray edges */
    SheetNode *nodes;
    SheetEdge *edges;
    int node_count, edge_count;
    double width, height;
    struct Clocks *clocks; /* the names to underline, or NULL; its writer sets them */
    bool tagged;           /* as in FigureOptions */
} Sheet;

Sheet *sheet_new(const Document *document, const Element *component, bool declarations);
void sheet_free(Sheet *sheet);

static inline Spot frame_centre(Frame frame)
{
    return (Spot){(frame.left + frame.right) / 2, (frame.top + frame.bottom) / 2};
}

static inline Frame frame_around(Spot centre, double width, double height)
{
    return (Frame){centre.x - width / 2, centre.y - height / 2, centre.x + width / 2,
                   centre.y + height / 2};
}

static inline Frame frame_grow(Frame frame, double by)
{
    return (Frame){frame.left - by, frame.top - by, frame.right + by, frame.bottom + by};
}

static inline bool frames_overlap(Frame a, Frame b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline Spot spot_between(Spot a, Spot b, double share)
{
    return (Spot){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static inline Frame text_around(const SheetText *text, Spot centre)
{
    return frame_around(centre, text->block.width * COLUMN_WIDTH, text->block.height * LINE_HEIGHT);
}

static inline bool node_is_round(const SheetNode *node)
{
    return node->kind == ELEMENT_LOCATION || node->kind == ELEMENT_BRANCHPOINT;
}
