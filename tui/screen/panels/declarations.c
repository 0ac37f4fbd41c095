/* The declarations panel. It takes text only after Enter, so that passing through it with Tab
 * leaves every other key working. */
#include "tui/editor/glyph.h"
#include "tui/screen/state.h"

static char *title_of(const Screen *screen)
{
    const TextField *text = screen->text;
    const Element *element = document_find(model_document(screen->model), text->element);
    if (element->kind == ELEMENT_COMPONENT)
        return g_strconcat("Declarations: ", element_text(element, FIELD_NAME), NULL);
    return g_strdup(text->field == FIELD_DECLARATIONS ? "Globals" : field_label(text->field));
}

static void draw(Screen *screen, Pen *box, bool focused)
{
    enum { NUMBERED_FROM_WIDTH = 44 };
    g_autofree char *title = title_of(screen);
    bool fits = screen->typing || glyphs_width(title, -1) + 8 <= box->area.width;
    Pen inside = panel_box(box, PANEL_DECLARATIONS, focused, "%s%s", fits ? title : "Declarations",
                           screen->typing ? " [editing]" : "");
    g_autoptr(GArray) marks = trace_links_marks(screen, screen->text);
    TextLook look = {.code = screen->code,
                     .model = screen->model,
                     .numbered = inside.area.width >= NUMBERED_FROM_WIDTH,
                     .focused = focused,
                     .marks = screen->stepper ? marks : NULL,
                     .cuts_lines = screen->arrangement.focus != PANEL_DECLARATIONS};
    bool more = text_field_draw(screen->text, &inside, &look);
    pen_box_more(box, screen->text->top > 0, more);
}

static int rows_wanted(Screen *screen, int width)
{
    enum { ROWS_OF_PLACEHOLDER = 4, LONG_TEXT_BYTES = 8000 };
    const GString *text = screen->text->editor->text;
    if (screen->arrangement.focus != PANEL_DECLARATIONS)
        width = G_MAXINT16;
    if (text->len > LONG_TEXT_BYTES)
        return G_MAXINT16;
    return text->len > 0 ? paragraph_height(text->str, width) + 1 : ROWS_OF_PLACEHOLDER;
}

static bool move(Screen *screen, Motion motion)
{
    return editor_move(screen->text->editor, motion, false);
}

static void choose(Screen *screen)
{
    screen->typing = true;
}

static void describe(Screen *screen, GPtrArray *rows)
{
    g_autofree char *title = title_of(screen);
    rows_add(rows, TONE_PLAIN, "%s", title);
    const Diagnostic *problem = code_problem(screen->model, text_field_caret(screen->text));
    if (problem)
        describe_problem(problem, rows);
}

const Panel declarations_panel = {.name = "declarations",
                                  .scope = KEYS_ANYWHERE,
                                  .choice = "edit",
                                  .draw = draw,
                                  .rows_wanted = rows_wanted,
                                  .move = move,
                                  .choose = choose,
                                  .describe = describe};
