/* The words around the panels: the header, the detail line and the message. */
#include "tui/editor/glyph.h"
#include "tui/screen/state.h"

enum { SHORTEST_TITLE = 8 };

static Look look_of_status(const Model *model)
{
    g_autoptr(GPtrArray) rows = model_status_rows(model, true);
    Look look = 0;
    for (unsigned i = 0; i < rows->len; i++) {
        Tone tone = ((const Row *)rows->pdata[i])->tone;
        if (tone == TONE_BAD)
            return LOOK(BAD);
        look = tone == TONE_WARNING ? LOOK(WARNING) : look;
    }
    return look;
}

/* Each part with the key that follows it up. */
static char *status_text(const Screen *screen, bool brief)
{
    g_autoptr(GPtrArray) rows = model_status_rows(screen->model, brief);
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        g_autofree char *key =
            row->command ? keymap_key_for(screen->keymap, KEYS_ANYWHERE, row->command) : NULL;
        g_string_append_printf(text, "%s%s", i ? " | " : "", row->text);
        if (key)
            g_string_append_printf(text, " (%s)", key);
    }
    return g_string_free(text, FALSE);
}

/* What is fine goes unsaid before what is wrong loses any word. */
static char *status_within(const Screen *screen, int width)
{
    static const char fine[] = "0 errors, ";
    g_autofree char *whole = status_text(screen, false);
    if (glyphs_width(whole, -1) <= width)
        return g_steal_pointer(&whole);
    const char *rest = whole + (g_str_has_prefix(whole, fine) ? strlen(fine) : 0);
    return glyphs_width(rest, -1) <= width ? g_strdup(rest) : status_text(screen, true);
}

void draw_header(const Screen *screen, Pen *pen)
{
    const Model *model = screen->model;
    const GPtrArray *models = workspace_models(screen->workspace);
    g_autoptr(GString) state = g_string_new(model_is_modified(model) ? " [modified]" : "");
    unsigned index;
    if (models->len > 1 && g_ptr_array_find((GPtrArray *)models, model, &index))
        g_string_append_printf(state, " (%u of %u)", index + 1, models->len);
    g_autofree char *status =
        status_within(screen, pen->area.width - (int)state->len - SHORTEST_TITLE - 4);

    /* The program's name gives way first, then the end of the file's. */
    int room = pen->area.width - glyphs_width(status, -1) - 3 - (int)state->len;
    const char *title = model_title(model);
    pen_text(pen, LOOK(HINT), room >= glyphs_width(title, -1) + 9 ? " tazone  " : " ");
    Pen name = pen_part(pen, pen->x, 0,
                        MIN(MAX(room - pen->x, SHORTEST_TITLE), glyphs_width(title, -1)), 1);
    pen_text(&name, LOOK(HEADER), title);
    pen->x += name.area.width;
    pen_text(pen, LOOK(HEADER), state->str);
    pen->x = MAX(pen->x + 2, pen->area.width - glyphs_width(status, -1) - 1);
    pen_text(pen, look_of_status(model), status);
}

void describe_problem(const Diagnostic *problem, GPtrArray *rows)
{
    bool error = problem->severity == SEVERITY_ERROR;
    rows_add(rows, error ? TONE_BAD : TONE_WARNING, "%s: %s", severity_name(problem->severity),
             problem->message);
}

static void describe_field(const Screen *screen, const TextField *field, GPtrArray *rows)
{
    const Diagnostic *problem = code_problem(screen->model, text_field_caret(field));
    const char *placeholder = field_placeholder(field->field);
    if (problem)
        describe_problem(problem, rows);
    else if (screen->form && field->editor->text->len > 0 && *placeholder)
        rows_add(rows, TONE_QUIET, "%s: %s", field_label(field->field), placeholder);
}

/* With nothing else to say, the way to the first error. */
static void point_to_errors(const Screen *screen, GPtrArray *rows)
{
    g_autofree char *key = keymap_key_for(screen->keymap, screen_scope(screen), "panel messages");
    unsigned errors = model_tally(screen->model, NO_ELEMENT).errors;
    if (key && errors > 0 && screen->arrangement.focus != PANEL_MESSAGES)
        rows_add(rows, TONE_QUIET, "nothing is checked while there are errors: %s lists them", key);
}

GPtrArray *status_rows(Screen *screen)
{
    GPtrArray *rows = rows_new();
    const Panel *panel = panel_of(screen->arrangement.focus);
    if (screen->prompt) {
        g_autofree char *help = prompt_help(screen->prompt);
        rows_add(rows, TONE_QUIET, "%s", help);
    } else if (screen_field(screen)) {
        describe_field(screen, screen_field(screen), rows);
    } else if (panel->describe) {
        panel->describe(screen, rows);
    }
    for (unsigned i = 0; i < screen->message->len; i++) {
        const Row *row = screen->message->pdata[i];
        rows_add(rows, row->tone, "%s", row->text);
    }
    if (rows->len < 2 && !screen->prompt && !screen->menu)
        point_to_errors(screen, rows);
    return rows;
}
