/* Reader mode: one thing at a time at full width, with no frames and no drawings. Rows stay where
 * they are, so that a screen reader hears only what has changed. */
#include "tui/screen/panels/outline.h"
#include "tui/screen/panels/picture.h"
#include "tui/screen/state.h"

enum { STATUS_ROWS = 3 };

typedef struct {
    const Model *model;
    GPtrArray *elements;
} Graph;

static GPtrArray *element_item(void *data, unsigned index)
{
    const Graph *graph = data;
    const Element *element = graph->elements->pdata[index];
    const Stepper *stepper = model_stepper(graph->model);
    PathMark mark = stepper ? stepper_mark(stepper, element->id) : PATH_OFF;
    const Diagnostic *problem = element_problem(graph->model, element->id);
    g_autofree char *text = describe_in_a_line(graph->model, element);
    GPtrArray *rows = rows_new();
    rows_add(rows, TONE_PLAIN, "%s%s%s%s", mark == PATH_CURRENT ? "now: " : "",
             problem && problem->severity == SEVERITY_ERROR ? "error: " : "", text,
             mark == PATH_ON ? "; on the trace" : "");
    return rows;
}

static void draw_graph(Screen *screen, Pen *box)
{
    const Element *component = model_component(screen->model);
    g_autoptr(GPtrArray) elements = outline_elements(component);
    ListView *view = &screen->lists[PANEL_CANVAS];
    g_autofree char *title = describe_in_a_line(screen->model, component);
    panel_box(box, PANEL_CANVAS, true, "%s", title);
    List list = {.count = elements->len,
                 .item = element_item,
                 .data = &(Graph){screen->model, elements},
                 .wraps = true,
                 .unmarked =
                     !g_ptr_array_find(elements, model_selected(screen->model), &view->cursor),
                 .empty = "No locations yet."};
    list_draw(&list, view, box, true);
}

static GPtrArray *sentence_item(void *chart, unsigned index)
{
    return chart_item_sentence(chart, index);
}

/* The same items as in the picture, so that the panel's keys work unchanged. */
static void draw_chart_in_words(Screen *screen, const ShownChart *shown, Pen *box)
{
    static const char *const titles[] = {[CHART_SEQUENCE] = "Sequence chart",
                                         [CHART_TIMELINE] = "Timeline; Left and Right move in time",
                                         [CHART_STATES] = "State graph"};
    ListView *view = &screen->lists[PANEL_CHART];
    g_autoptr(GPtrArray) rows = shown->kind == CHART_STATES
                                    ? browser_rows(shown->browser, BRANCHES_NONE, NULL)
                                    : rows_new();
    unsigned position = screen->stepper ? stepper_position(screen->stepper) : 0;
    for (unsigned lane = 0;
         shown->kind == CHART_TIMELINE && lane < shown->timeline->lanes->cells->len; lane++)
        timeline_describe(shown->timeline, lane,
                          positions_find(shown->timeline->positions, position), rows);
    List list = {rows->len, list_row_item, rows};
    if (shown->kind == CHART_SEQUENCE) {
        list = (List){shown->sequence->positions->len, sentence_item, shown->sequence};
        view->cursor = positions_find(shown->sequence->positions, position);
    }
    panel_box(box, PANEL_CHART, true, "%s", titles[shown->kind]);
    list_draw(&list, view, box, true);
}

static void draw_body(Screen *screen, Pen *box)
{
    PanelId focus = screen->arrangement.focus;
    if (screen->prefix)
        draw_prefix_help(screen, box);
    else if (screen->menu)
        menu_draw(screen->menu, box);
    else if (screen->prompt)
        prompt_draw_candidates(screen->prompt, box);
    else if (screen->form)
        form_draw(screen->form, box, &(TextLook){screen->code, screen->model, false, true});
    else if (focus == PANEL_CANVAS && model_component(screen->model))
        draw_graph(screen, box);
    else if (focus == PANEL_CHART && model_chart(screen->model)->kind != CHART_NONE)
        draw_chart_in_words(screen, model_chart(screen->model), box);
    else
        panel_of(focus)->draw(screen, box, true);
}

/* Whether the panel's first line of detail is what the list's own row says already. */
static bool repeats_the_row(const Screen *screen)
{
    PanelId focus = screen->arrangement.focus;
    const Element *selected = model_selected(screen->model);
    if (focus == PANEL_CANVAS)
        return selected && !(screen->stepper && !model_trace_is_outdated(screen->model) &&
                             stepper_focus(screen->stepper) == selected->id);
    return panel_shows_a_run(focus);
}

static GPtrArray *status_of(Screen *screen)
{
    if (screen->suggestions) {
        const Suggestions *names = screen->suggestions;
        const Completion *name = names->completions->pdata[names->view.cursor];
        GPtrArray *rows = rows_new();
        rows_add(rows, TONE_PLAIN, "%s, %s, %u of %u", name->text, symbol_kind_name(name->kind),
                 names->view.cursor + 1, names->completions->len);
        return rows;
    }
    if (screen->menu)
        return g_ptr_array_ref(screen->message);
    GPtrArray *rows = status_rows(screen);
    if (!screen_editor(screen) && rows->len > screen->message->len && repeats_the_row(screen))
        g_ptr_array_remove_index(rows, 0);
    return rows;
}

void reader_draw(Screen *screen, Frame *frame)
{
    Pen all = pen_new(frame, frame->area);
    int width = frame->area.width, height = frame->area.height;
    frame->bare = true;
    screen->canvas->listed = true;
    canvas_view_prepare(screen->canvas, frame->area, true);

    g_autofree char *status = speech_words(frame->speech, news_status(screen->news));
    pen_format(&all, LOOK(HEADER), "%s%s%s%s", model_title(screen->model),
               model_is_modified(screen->model) ? ", modified" : "", *status ? ": " : "", status);
    Pen lesson = pen_part(&all, 0, 1, width, height / 4);
    int top = 1 + draw_lesson(screen, &lesson);

    g_autoptr(GPtrArray) rows = status_of(screen);
    int wanted = MAX(height_of_rows(rows, frame->speech, width), STATUS_ROWS);
    int status_top = height - 1 - MIN(wanted, MAX(height / 3, 1));
    /* The box's sides fall off the screen, so that each row starts at the left edge. */
    Pen box = pen_new(frame, (Area){-1, top, width + 2, MAX(status_top - top, 0)});
    draw_body(screen, &box);

    Pen lines =
        pen_part(&all, 0, status_top, width, height - 1 - status_top - (screen->prompt != NULL));
    Pen keys = pen_new(frame, (Area){-1, height - 1, width + 1, 1});
    draw_status(rows, screen->message->len, &lines);
    draw_key_bar(screen, &keys);
    if (screen->prompt) {
        Pen line = pen_part(&all, 0, height - 2, width, 1);
        Frame before = *frame;
        prompt_draw_line(screen->prompt, screen->code, &line);
        if (screen->prompt->chosen && screen->prompt->view.cursor > 0)
            *frame = before;
    }
}

bool reader_announce(Screen *screen)
{
    if (!screen->reader || screen_editor(screen))
        return false;
    g_autoptr(GPtrArray) rows = news_take(screen->news, screen->model);
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        if (!g_str_equal(row->text, news_status(screen->news)))
            workspace_say(screen->workspace, row->tone, "%s", row->text);
    }
    return rows->len > 0;
}
