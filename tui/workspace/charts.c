#include "tui/workspace/charts.h"

#include "tui/workspace/private.h"

struct Charts {
    ShownChart shown;
    char *names[CHART_KINDS];
    uint64_t serial;    /* of the stepper that they were made for; 0 without one */
    uint64_t behaviour; /* of the model then */
};

static void clear_charts(ShownChart *shown)
{
    g_clear_pointer(&shown->sequence, chart_free);
    g_clear_pointer(&shown->timeline, timeline_free);
    g_clear_pointer(&shown->browser, browser_free);
}

Charts *charts_new(void)
{
    return g_new0(Charts, 1);
}

void charts_free(Charts *charts)
{
    clear_charts(&charts->shown);
    for (ChartKind kind = 0; kind < CHART_KINDS; kind++)
        g_free(charts->names[kind]);
    g_free(charts);
}

static bool make_browser(Model *model, GError **error)
{
    const Stepper *stepper = model_stepper(model);
    Atlas *atlas = stepper ? atlas_new(stepper_document(stepper), NULL, model_trace_formula(model),
                                       stepper_trace(stepper), error)
                           : atlas_new(model_document(model), NULL, NULL, NULL, error);
    if (!atlas)
        return false;
    model->charts->shown.browser = browser_new(atlas);
    if (stepper)
        browser_follow(model->charts->shown.browser, stepper_position(stepper));
    return true;
}

/* Replaces the one of this kind, unless that fails. */
static bool make_lanes(Model *model, ChartKind kind, const char *names, GError **error)
{
    ShownChart *shown = &model->charts->shown;
    const Document *document = stepper_document(model_stepper(model));
    const Trace *trace = stepper_trace(model_stepper(model));
    Chart *sequence = kind == CHART_SEQUENCE ? chart_new(document, trace, names, error) : NULL;
    Timeline *timeline =
        kind == CHART_TIMELINE ? timeline_new(document, trace, names, error) : NULL;
    if (sequence) {
        chart_free(shown->sequence);
        shown->sequence = sequence;
    }
    if (timeline) {
        timeline_free(shown->timeline);
        shown->timeline = timeline;
    }
    return sequence || timeline;
}

static bool make_if_missing(Model *model, ChartKind kind, GError **error)
{
    Charts *charts = model->charts;
    if (kind == CHART_STATES)
        return charts->shown.browser || make_browser(model, error);
    if (kind == CHART_NONE ||
        (kind == CHART_SEQUENCE ? charts->shown.sequence != NULL
                                : charts->shown.timeline != NULL) ||
        make_lanes(model, kind, charts->names[kind], NULL))
        return true;
    /* The names were another trace's. */
    g_clear_pointer(&charts->names[kind], g_free);
    return make_lanes(model, kind, NULL, error);
}

static void keep_views(Browser *browser, const Browser *old)
{
    for (StatesView view = STATES_PROJECTED; view < STATES_VIEW_COUNT; view++)
        if (old->atlas->subjects[view])
            atlas_define(browser->atlas, view, old->atlas->subjects[view], NULL);
    if (atlas_has_view(browser->atlas, old->focus.view))
        browser_show(browser, old->focus.view);
}

/* A graph without a trace closes at an edit, since compiling after each key would slow typing. */
static void start_over(Model *model)
{
    ShownChart *shown = &model->charts->shown;
    Browser *old = g_steal_pointer(&shown->browser);
    clear_charts(shown);
    if (!model_stepper(model) || !make_if_missing(model, shown->kind, NULL))
        shown->kind = CHART_NONE;
    if (old && shown->browser)
        keep_views(shown->browser, old);
    g_clear_pointer(&old, browser_free);
}

const ShownChart *model_chart(Model *model)
{
    Charts *charts = model->charts;
    const Stepper *stepper = model_stepper(model);
    uint64_t serial = stepper ? stepper_serial(stepper) : 0;
    if (serial != charts->serial || (!stepper && model->behaviour != charts->behaviour))
        start_over(model);
    charts->serial = serial;
    charts->behaviour = model->behaviour;
    Browser *browser = charts->shown.browser;
    if (stepper && browser && browser->position != stepper_position(stepper))
        browser_follow(browser, stepper_position(stepper));
    return &charts->shown;
}

bool model_show_chart(Model *model, ChartKind kind, GError **error)
{
    model_chart(model);
    if (!make_if_missing(model, kind, error))
        return false;
    model->charts->shown.kind = kind;
    model->charts->shown.requests++;
    model_announce(model, CHANGED_TRACE);
    return true;
}

bool model_choose_lanes(Model *model, ChartKind kind, const char *names, GError **error)
{
    model_chart(model);
    if (!make_lanes(model, kind, names, error))
        return false;
    g_free(model->charts->names[kind]);
    model->charts->names[kind] = g_strdup(names);
    return true;
}

const char *model_chosen_lanes(const Model *model, ChartKind kind)
{
    return model->charts->names[kind];
}

const RunLog *model_query_log(const Model *model, ElementId query)
{
    const Result *result = answers_result(model, query);
    return result ? result->log : NULL;
}
