#include "tui/screen/widgets/text_field.h"

#include "tui/editor/glyph.h"
#include "tui/screen/widgets/list.h"

static const struct {
    const char *label, *placeholder;
} field_words[FIELD_COUNT] = {
    [FIELD_NAME] = {"Name", "letters, digits and _"},
    [FIELD_DECLARATIONS] = {"Declarations", "declare here: clock x; int[0,3] n; chan go;"},
    [FIELD_INSTANTIATION] = {"Instantiation", "processes with arguments: P1 = P(1);"},
    [FIELD_SYSTEM] = {"System", "what runs together: system Train, Gate;"},
    [FIELD_PARAMETERS] = {"Parameters", "such as: const int id, chan &go"},
    [FIELD_INVARIANT] = {"Invariant", "how long it may stay: x <= 5"},
    [FIELD_RATE] = {"Rate", "for statistical models: 2"},
    [FIELD_URGENCY] = {"Urgency", NULL},
    [FIELD_FORBIDDEN] = {"Forbidden", NULL},
    [FIELD_COMPONENT] = {"Component", "the component that it runs"},
    [FIELD_ARGUMENTS] = {"Arguments", "one for each parameter: 1, go"},
    [FIELD_SELECT] = {"Select", "a free choice: i : int[0,3]"},
    [FIELD_GUARD] = {"Guard", "when it may be taken: x >= 3 && n == 0"},
    [FIELD_SYNC] = {"Sync", "send with go! or receive with go?"},
    [FIELD_UPDATE] = {"Update", "what it changes: x = 0, n++"},
    [FIELD_PROBABILITY] = {"Weight", "its share among the branches: 3"},
    [FIELD_FORMULA] = {"Formula", "such as: A[] not deadlock, or E<> Main.Start"},
    [FIELD_SETTINGS] = {"Settings", "such as: order=dfs trace=shortest"},
    [FIELD_COMMENT] = {"Comment", "a note for readers"},
    [FIELD_COLOUR] = {"Colour", "a name from the list, or #rrggbb"},
};

const char *field_label(Field field)
{
    return field_words[field].label ? field_words[field].label : field_name(field);
}

const char *field_placeholder(Field field)
{
    return field_words[field].placeholder ? field_words[field].placeholder : "";
}

TextField *text_field_new(const Model *model, ElementId element, Field field)
{
    const char *text = element_text(document_find(model_document(model), element), field);
    TextField *text_field = g_new(TextField, 1);
    *text_field = (TextField){
        .element = element, .field = field, .editor = editor_new(text), .stored = g_strdup(text)};
    return text_field;
}

void text_field_free(TextField *field)
{
    editor_free(field->editor);
    g_free(field->stored);
    g_free(field);
}

bool text_field_read(TextField *field, const Model *model)
{
    const Element *element = document_find(model_document(model), field->element);
    if (element && !g_str_equal(element_text(element, field->field), field->stored)) {
        g_free(field->stored);
        field->stored = g_strdup(element_text(element, field->field));
        editor_follow(field->editor, field->stored);
    }
    return element != NULL;
}

bool text_field_differs(const TextField *field)
{
    return !g_str_equal(field->editor->text->str, field->stored);
}

bool text_field_store(TextField *field, Model *model, bool continues, GError **error)
{
    TextChange change = {field->element, field->field, field->editor->text->str};
    if (!model_set_texts(model, &change, 1, continues, error))
        return false;
    text_field_read(field, model);
    editor_follow(field->editor, field->stored);
    return true;
}

Span text_field_caret(const TextField *field)
{
    return (Span){field->element, field->field, field->editor->cursor, field->editor->cursor};
}

/* `looks` starts at the row's first byte, and may be NULL. */
static void draw_text_row(const Editor *editor, TextRow row, const Look *looks, bool focused,
                          Pen *pen)
{
    const char *text = editor->text->str;
    size_t from = editor_selection_start(editor), to = editor_selection_end(editor);
    for (size_t at = row.start; at < row.end && pen_room(pen) >= 0;) {
        int bytes = glyph_at(text + at, 0).bytes;
        Look look = looks ? looks[at - row.start] : 0;
        pen_bytes(pen, focused && at >= from && at < to ? LOOK(SELECTION) : look, text + at, bytes);
        at += bytes;
    }
    if (focused && row.end >= from && row.end < to && text[row.end] == '\n')
        pen_text(pen, LOOK(SELECTION), " ");
}

static void draw_gutter(TextRow row, const Look *looks, int width, Pen *pen)
{
    Look all = 0;
    for (size_t i = 0; i < row.end - row.start; i++)
        all |= looks[i];
    if (row.line > 0)
        pen_format(pen, LOOK(HINT), "%*u", width - 1, row.line);
    pen->x = width - 1;
    if (all & (LOOK(MISTAKE) | LOOK(WARNING)))
        pen_text(pen, all & LOOK(MISTAKE) ? LOOK(BAD) : LOOK(WARNING), "!");
}

static void draw_mark(TextRow row, const GArray *marks, int width, Pen *pen)
{
    bool marked = false;
    for (unsigned i = 0; i < marks->len; i++)
        marked |= g_array_index(marks, uint32_t, i) >= row.start &&
                  g_array_index(marks, uint32_t, i) < row.end;
    pen->x = width - 1;
    if (marked)
        pen_text(pen, LOOK(CURRENT), "@");
}

static int gutter_width(const GString *text)
{
    unsigned lines = 1;
    for (const char *at = text->str; (at = strchr(at, '\n')); at++)
        lines++;
    return MAX(g_snprintf(NULL, 0, "%u ", lines), 3);
}

static void place_cursor(TextField *field, Pen *pen, unsigned row_number)
{
    Editor *editor = field->editor;
    size_t start = g_array_index(editor_rows(editor), TextRow, row_number).start;
    pen_go(pen, glyphs_width(editor->text->str + start, editor->cursor - start),
           row_number - field->top);
    pen_place_cursor(pen);
    int name_width = editor->cursor - editor_name_start(editor);
    field->name_at = (Point){pen->area.x + MAX(pen->x - name_width, 0), pen->area.y + pen->y};
}

bool text_field_draw(TextField *field, Pen *pen, const TextLook *look)
{
    Editor *editor = field->editor;
    int gutter = look->numbered ? gutter_width(editor->text) : look->marks != NULL;
    int height = MAX(pen->area.height, 1);
    Pen body = pen_part(pen, gutter, 0, pen->area.width - gutter, height);
    /* The last column is for the cursor at the end of a row. */
    editor_resize(editor, look->cuts_lines ? G_MAXINT16 : MAX(body.area.width - 1, 1), height);
    const GArray *rows = editor_rows(editor);
    int cursor_row = text_row_of(rows, editor->cursor);
    if (field->wants_centring)
        field->top = MAX(cursor_row - height / 2, 0);
    field->wants_centring = false;
    int top = MIN((int)field->top, MAX((int)rows->len - height, 0));
    field->top = CLAMP(top, cursor_row - height + 1, cursor_row);
    unsigned end = MIN(field->top + height, rows->len);

    Span part = {field->element, field->field, g_array_index(rows, TextRow, field->top).start,
                 g_array_index(rows, TextRow, end - 1).end};
    g_autofree Look *looks = code_looks(look->code, look->model, part, editor->text->str);
    for (unsigned i = field->top; i < end; i++) {
        TextRow row = g_array_index(rows, TextRow, i);
        pen_go(pen, 0, i - field->top);
        pen_go(&body, 0, i - field->top);
        if (look->numbered)
            draw_gutter(row, looks + (row.start - part.start), gutter, pen);
        if (look->marks)
            draw_mark(row, look->marks, gutter, pen);
        draw_text_row(editor, row, looks + (row.start - part.start), look->focused, &body);
        if (pen_room(&body) < 0) {
            body.x = body.area.width - 1;
            pen_sign(&body, LOOK(HINT), SIGN_CUT);
        }
    }
    if (editor->text->len == 0) {
        g_autofree char *hint = g_strconcat("(empty) ", field_placeholder(field->field), NULL);
        draw_paragraph(&body, LOOK(HINT), hint);
    }
    if (look->focused)
        place_cursor(field, &body, cursor_row);
    return end < rows->len;
}

void draw_input_line(const Editor *editor, const Look *looks, Pen *pen)
{
    Pen line = pen_part(pen, pen->x, pen->y, pen_room(pen), 1);
    int cursor = glyphs_width(editor->text->str, editor->cursor);
    int hidden = MAX(cursor - line.area.width + 2, 0);
    pen_go(&line, -hidden, 0);
    draw_text_row(editor, (TextRow){.end = editor->text->len}, looks, true, &line);
    pen->x += line.x;
    pen_go(&line, 0, 0);
    if (hidden > 0)
        pen_sign(&line, LOOK(KEY), SIGN_MORE_LEFT);
    pen_go(&line, cursor - hidden, 0);
    pen_place_cursor(&line);
}
