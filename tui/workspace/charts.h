/* The chart that a model shows: its trace as a sequence chart or a timeline, or its state graph.
 * Each follows the stepper and is made anew for another trace. What is returned is borrowed until
 * the next command or dispatch. */
#pragma once

#include "tui/views/browser.h"
#include "tui/views/chart.h"
#include "tui/views/run_log.h"
#include "tui/views/timeline.h"
#include "tui/workspace/model.h"

typedef enum { CHART_NONE, CHART_SEQUENCE, CHART_TIMELINE, CHART_STATES, CHART_KINDS } ChartKind;

typedef struct {
    ChartKind kind;
    unsigned requests; /* grows whenever one is asked for, so that a screen can bring it forward */
    /* The one of that kind is set; the others may be NULL. */
    Chart *sequence;
    Timeline *timeline;
    Browser *browser;
} ShownChart;

const ShownChart *model_chart(Model *model);
/* Only the state graph can do without a trace. */
bool model_show_chart(Model *model, ChartKind kind, GError **error);
/* Sets what the sequence chart or the timeline holds, as for lanes_new. */
bool model_choose_lanes(Model *model, ChartKind kind, const char *names, GError **error);
/* What was set so, or NULL. */
const char *model_chosen_lanes(const Model *model, ChartKind kind);

/* Of the run that gave the query's answer, or NULL. */
const RunLog *model_query_log(const Model *model, ElementId query);
