/* Which drawing of the open component is shown, and which part of it. Layouts are kept for each
 * component and level of detail until what they show changes. */
#pragma once

#include "core/diagram/diagram.h"
#include "tui/workspace/model.h"

typedef struct Drawings Drawings;

typedef struct {
    const Model *model;
    bool listed; /* the user wants the list and the neighbours rather than one picture */

    /* Set by canvas_view_prepare. */
    const Diagram *diagram; /* NULL if there is no component */
    Area room;              /* the size that it was fitted to */

    /* Private. */
    GHashTable *drawings; /* component -> Drawings */
    Diagram *neighbours;
    uint64_t neighbours_hash;
    Area window;                /* the part of the diagram that was last shown */
    Area followed;              /* where the selection was then */
    ElementId component, focus; /* what was shown and selected then */
} CanvasView;

CanvasView *canvas_view_new(const Model *model);
void canvas_view_free(CanvasView *view);

/* Whether the open component is shown as a list. */
bool canvas_view_is_list(const CanvasView *view);
/* The columns that the list takes in a canvas whose inside is this wide. */
int canvas_view_list_width(int width);
/* Chooses and lays out the drawing for a canvas of this size, frame included. When `hurried`, an
 * outdated drawing will do; the result is then false. */
bool canvas_view_prepare(CanvasView *view, Area canvas, bool hurried);
/* The part of the diagram to show at this size. It scrolls as little as keeps `focus` in view. */
Area canvas_view_window(CanvasView *view, int width, int height, ElementId focus);
/* If what was last shown as selected is gone, the node that was nearest to it; else NO_ELEMENT. */
ElementId canvas_view_heir(const CanvasView *view);
/* Whether a wider canvas might show more. */
bool canvas_view_is_cramped(const CanvasView *view);

/* Has the next window centred on its focus. */
void canvas_view_centre(CanvasView *view);

/* By one level. False if there is no further one. */
bool canvas_view_zoom(CanvasView *view, int direction);
/* Lays the component out afresh, at the richest level that fits. */
void canvas_view_fit(CanvasView *view);
/* By half a window. False if it is at that edge already. */
bool canvas_view_pan(CanvasView *view, Heading heading);
