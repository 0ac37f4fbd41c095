/* Where the panels go at any size of screen. */
#pragma once

#include "core/diagram/diagram.h"

/* In the order of their number keys. */
typedef enum {
    PANEL_PROJECT,
    PANEL_CANVAS,
    PANEL_DECLARATIONS,
    PANEL_QUERIES,
    PANEL_TRACE,
    PANEL_VALUES,
    PANEL_MESSAGES,
    PANEL_CHART,
    PANEL_COUNT
} PanelId;

/* Whether all that it shows comes from a trace or a search, rather than from the model. */
static inline bool panel_shows_a_run(PanelId panel)
{
    return panel == PANEL_TRACE || panel == PANEL_VALUES || panel == PANEL_CHART;
}

/* What the user has asked for. */
typedef struct {
    PanelId focus;
    bool filled; /* the focused panel has the whole screen */
    bool folded[PANEL_COUNT];
    unsigned shown_at[PANEL_COUNT]; /* where there is no room for all, the latest win */
    unsigned clock;
} Arrangement;

void arrangement_raise(Arrangement *arrangement, PanelId panel);

typedef struct {
    Area body;
    int borrowed_rows; /* at the bottom of the body, by a long message */
    bool small;        /* the terminal has room for one panel only */
    bool typing;       /* in the declarations panel, which then needs width */
    bool tracing;
    /* With the frame; 0 for a panel that has nothing to show. */
    int (*panel_height)(void *data, PanelId panel, int width);
    /* 0 without a form. */
    int (*form_height)(void *data, int width);
    void *data;
} LayoutRequest;

/* What is not shown has no height. */
typedef struct {
    Area panels[PANEL_COUNT];
    Area form;
    /* The canvas as it is without a form, a long message or a widened editor. A drawing is fitted
     * to this, so that it does not change as those come and go. */
    Area canvas_at_rest;
} Layout;

Layout layout_compute(const Arrangement *arrangement, const LayoutRequest *request);
