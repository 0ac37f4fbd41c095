/* One frame, from the header to the key bar. */
#include "tui/screen/state.h"

enum { FULL_WIDTH = 80, FULL_HEIGHT = 20, ROOMY_HEIGHT = 30, TINY_HEIGHT = 10, STATUS_ROWS = 2 };

const Panel *panel_of(PanelId id)
{
    static const Panel *const panels[PANEL_COUNT] = {
        &project_panel, &canvas_panel, &declarations_panel, &queries_panel,
        &trace_panel,   &values_panel, &messages_panel,     &chart_panel,
    };
    return panels[id];
}

Pen panel_box(Pen *box, PanelId id, bool focused, const char *format, ...)
{
    g_autoptr(GString) title = g_string_new(NULL);
    pen_add_spot(box, (Spot){.kind = SPOT_PANEL, .index = id});
    g_string_printf(title, "%d ", id + 1);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(title, format, arguments);
    va_end(arguments);
    return pen_box(box, title->str, focused);
}

static int panel_height(void *screen, PanelId id, int width)
{
    const Panel *panel = panel_of(id);
    int rows = panel->rows_wanted ? panel->rows_wanted(screen, width - 3) : 0;
    return rows > 0 ? rows + 2 : 0;
}

static int open_form_height(void *data, int width)
{
    const Screen *screen = data;
    return screen->form ? form_height(screen->form, width) : 0;
}

/* Names the panels for which there is no room, on the canvas's lower edge. */
static void draw_hidden_panels(Screen *screen, const Layout *layout, Frame *frame)
{
    PanelId host =
        layout->panels[PANEL_CANVAS].height > 0 ? PANEL_CANVAS : screen->arrangement.focus;
    Pen box = pen_new(frame, layout->panels[host]);
    Pen edge = pen_part(&box, 1, box.area.height - 1, box.area.width - 2, 1);
    for (PanelId id = 0; id < PANEL_COUNT && !screen_editor(screen); id++) {
        const char *name = panel_of(id)->name;
        bool has_content = id == PANEL_CANVAS || panel_height(screen, id, box.area.width) > 0;
        if (layout->panels[id].height > 0 || !has_content ||
            pen_room(&edge) < (int)strlen(name) + 5)
            continue;
        edge.x++;
        pen_format(&edge, LOOK(KEY), " %d", id + 1);
        pen_format(&edge, LOOK(HINT), " %c%s ", g_ascii_toupper(*name), name + 1);
    }
}

static void draw_panels(Screen *screen, const Layout *layout, Frame *frame)
{
    bool covered = screen->menu || screen->prompt;
    for (PanelId id = 0; id < PANEL_COUNT; id++) {
        Pen box = pen_new(frame, layout->panels[id]);
        if (box.area.height > 0)
            panel_of(id)->draw(screen, &box,
                               id == screen->arrangement.focus && !covered && !screen->form);
    }
    draw_hidden_panels(screen, layout, frame);
    if (screen->form) {
        Pen box = pen_new(frame, layout->form);
        form_draw(screen->form, &box, &(TextLook){screen->code, screen->model, false, !covered});
    }
}

static int height_of_row(const Row *row, const Speech *speech, int width)
{
    g_autofree char *text = speech_words(speech, row->text);
    return paragraph_height(text, width);
}

int height_of_rows(const GPtrArray *rows, const Speech *speech, int width)
{
    int height = 0;
    for (unsigned i = 0; i < rows->len; i++)
        height += height_of_row(rows->pdata[i], speech, width);
    return height;
}

static void shorten(int *height, int least, int *excess)
{
    int cut = CLAMP(*excess, 0, MAX(*height - least, 0));
    *height -= cut;
    *excess -= cut;
}

/* Where there is too little room, the last rows matter most: they say what just happened. */
void draw_status(const GPtrArray *rows, unsigned said, Pen *pen)
{
    int *heights = g_new0(int, rows->len + 1);
    int excess = -pen->area.height, y = 0;
    for (unsigned i = 0; i < rows->len; i++)
        excess += heights[i] = height_of_row(rows->pdata[i], pen->frame->speech, pen->area.width);
    unsigned described = rows->len - MIN(said, rows->len);
    for (unsigned i = 0; i < described; i++)
        shorten(&heights[i], 1, &excess);
    for (unsigned i = 1; i < described; i++)
        shorten(&heights[i], 0, &excess);
    for (unsigned i = 0; i < rows->len; i++)
        shorten(&heights[i], 1, &excess);
    for (unsigned i = 0; i < rows->len; i++) {
        shorten(&heights[i], 0, &excess);
        const Row *row = rows->pdata[i];
        g_autofree char *text = speech_words(pen->frame->speech, row->text);
        Pen part = pen_part(pen, 0, y, pen->area.width, heights[i]);
        draw_paragraph(&part, look_of_tone(row->tone), text);
        y += heights[i];
    }
    g_free(heights);
}

/* An answer may take more rows than the words for the selection, since the next key ends it. */
static int most_status_rows(const Screen *screen, const Frame *frame)
{
    int height = frame->area.height;
    int answer = height_of_rows(screen->message, frame->speech, frame->area.width - 2);
    return CLAMP(answer + 1, height / 6, height / 4);
}

/* While only the selection moves, rows that it has needed are not given back: moving the frames to
 * and fro would send more than the move itself. */
static int steady_status_height(Screen *screen, int wanted)
{
    bool browsing = screen->message->len == 0 && !screen_editor(screen) && !screen->menu;
    screen->status_height_held = browsing ? MAX(screen->status_height_held, wanted) : 0;
    return MAX(screen->status_height_held, wanted);
}

static void draw_full_screen(Screen *screen, Frame *frame, bool settle)
{
    Pen all = pen_new(frame, frame->area);
    int width = frame->area.width, height = frame->area.height;
    int key_rows = height >= ROOMY_HEIGHT ? 2 : 1, prompt_rows = screen->prompt != NULL;
    int least_rows = height < TINY_HEIGHT ? 1 : STATUS_ROWS;
    g_autoptr(GPtrArray) status = status_rows(screen);
    int wanted = steady_status_height(screen, height_of_rows(status, frame->speech, width - 2));
    int status_height =
        CLAMP(wanted + prompt_rows, least_rows, MAX(most_status_rows(screen, frame), least_rows));
    int status_top = MAX(height - key_rows - status_height, 0);

    Pen lesson = pen_part(&all, 1, 1, width - 2, height / 4);
    int top = 1 + draw_lesson(screen, &lesson);
    LayoutRequest request = {
        .body = {0, top, width, MAX(height - top - least_rows - key_rows, 0)},
        .borrowed_rows = status_height - least_rows,
        .small = width < FULL_WIDTH || height < FULL_HEIGHT,
        .typing = screen->typing,
        .tracing = screen->stepper != NULL,
        .panel_height = panel_height,
        .form_height = open_form_height,
        .data = screen,
    };
    Layout layout = layout_compute(&screen->arrangement, &request);
    bool drawing_is_current =
        canvas_view_prepare(screen->canvas, layout.canvas_at_rest, !settle && screen->form);
    screen->unsettled = !code_refresh(screen->code, screen->model, !settle) || !drawing_is_current;

    Pen header = pen_part(&all, 0, 0, width, 1);
    Pen body = pen_part(&all, 0, top, width, status_top - top);
    Pen lines = pen_part(&all, 1, status_top, width - 2, status_height - prompt_rows);
    int spare = key_rows == 1 && !screen->prompt &&
                height_of_rows(status, frame->speech, width - 2) < status_height;
    Pen keys = pen_part(&all, 0, status_top + status_height - spare, width, key_rows + spare);
    draw_header(screen, &header);
    draw_panels(screen, &layout, frame);
    draw_status(status, screen->message->len, &lines);
    draw_key_bar(screen, &keys);
    if (screen->prompt) {
        Pen line = pen_part(&all, 0, status_top + status_height - 1, width, 1);
        prompt_draw_candidates(screen->prompt, &body);
        pen_pad(&line, 0, width);
        prompt_draw_line(screen->prompt, screen->code, &line);
    }
    if (screen->suggestions)
        suggestions_draw(screen->suggestions, &body, screen_field(screen)->name_at);
    if (screen->menu)
        menu_draw(screen->menu, &body);
    if (screen->prefix)
        draw_prefix_help(screen, &body);
}

static Frame compose(Screen *screen, const Speech *speech, bool settle)
{
    Frame frame = frame_begin(&screen->theme, screen->ascii || screen->reader);
    frame.speech = speech;
    frame.spots = g_array_set_size(screen->spots, 0);
    if (screen->reader) {
        screen->unsettled = !code_refresh(screen->code, screen->model, !settle);
        reader_draw(screen, &frame);
    } else {
        draw_full_screen(screen, &frame, settle);
    }
    return frame;
}

void screen_draw(Screen *screen, bool settle)
{
    g_autoptr(Speech) speech = speech_new(screen->workspace);
    g_autofree char *line = g_steal_pointer(&screen->only_line);
    Frame frame = compose(screen, speech, settle);
    uint64_t digest = frame.digest + ((uint64_t)frame.cursor_y << 16) + frame.cursor_x;
    /* No key may seem dead, whichever command it runs. */
    if (line && digest == screen->shown && screen->message->len == 0 &&
        !commands_are_waiting(screen->commands)) {
        screen_say(screen, TONE_QUIET, "%s changes nothing here", g_strchomp(line));
        frame = compose(screen, speech, settle);
    }
    screen->shown = digest;
    screen->keys_since_shown = 0;
    frame_show(&frame);
}
