/* The sequence chart and the timeline as figures, in the formats of core/export. */
#pragma once

#include "core/export/figure.h"
#include "tui/views/chart.h"
#include "tui/views/timeline.h"

typedef struct {
    FigureFormat format; /* SVG or TikZ */
    unsigned most;       /* if not 0, only this many items or events are drawn: the last ones */
    bool tagged;         /* as in Sheet; a shape's element is its position in the trace, plus 1 */
} TraceFigure;

/* One whole file each. The caller frees the text. */
char *chart_figure(const Chart *chart, TraceFigure figure);
char *timeline_figure(const Timeline *timeline, TraceFigure figure);
