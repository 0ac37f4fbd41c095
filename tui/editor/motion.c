/* Where the cursor goes: by character, word, row and page, and to a match. */
#include "tui/editor/editor.h"
#include "tui/editor/glyph.h"

size_t editor_line_start(const Editor *editor, size_t offset)
{
    const char *line_end = memrchr(editor->text->str, '\n', offset);
    return line_end ? (size_t)(line_end - editor->text->str) + 1 : 0;
}

size_t editor_line_end(const Editor *editor, size_t offset)
{
    return offset + strcspn(editor->text->str + offset, "\n");
}

size_t editor_indentation_end(const Editor *editor, size_t offset)
{
    size_t start = editor_line_start(editor, offset);
    return start + strspn(editor->text->str + start, " \t");
}

size_t editor_name_start(const Editor *editor)
{
    const char *text = editor->text->str;
    size_t start = editor->cursor;
    while (start > 0 && (g_ascii_isalnum(text[start - 1]) || text[start - 1] == '_'))
        start--;
    return start;
}

/* A letter and its combining marks are one step. */
static size_t step_left(const char *text, size_t at)
{
    while (at > 0) {
        at = g_utf8_prev_char(text + at) - text;
        if (!g_unichar_ismark(g_utf8_get_char(text + at)))
            break;
    }
    return at;
}

static size_t step_right(const char *text, size_t at)
{
    while (text[at]) {
        at = g_utf8_next_char(text + at) - text;
        if (!g_unichar_ismark(g_utf8_get_char(text + at)))
            break;
    }
    return at;
}

typedef enum { CLASS_BLANK, CLASS_WORD, CLASS_SIGN } CharacterClass;

static CharacterClass class_at(const char *text, size_t at)
{
    gunichar character = g_utf8_get_char(text + at);
    if (g_unichar_isspace(character))
        return CLASS_BLANK;
    return g_unichar_isalnum(character) || character == '_' ? CLASS_WORD : CLASS_SIGN;
}

static size_t word_left(const char *text, size_t at)
{
    while (at > 0 && class_at(text, step_left(text, at)) == CLASS_BLANK)
        at = step_left(text, at);
    CharacterClass class = class_at(text, step_left(text, at));
    while (at > 0 && class_at(text, step_left(text, at)) == class)
        at = step_left(text, at);
    return at;
}

static size_t word_right(const char *text, size_t at)
{
    while (text[at] && class_at(text, at) == CLASS_BLANK)
        at = step_right(text, at);
    CharacterClass class = class_at(text, at);
    while (text[at] && class_at(text, at) == class)
        at = step_right(text, at);
    return at;
}

static size_t rows_away(Editor *editor, int distance)
{
    const char *text = editor->text->str;
    const GArray *rows = editor_rows(editor);
    int from = text_row_of(rows, editor->cursor);
    int to = CLAMP(from + distance, 0, (int)rows->len - 1);
    if (to == from)
        return editor->cursor;
    size_t start = g_array_index(rows, TextRow, from).start;
    if (editor->goal_column < 0)
        editor->goal_column = glyphs_width(text + start, editor->cursor - start);

    TextRow row = g_array_index(rows, TextRow, to);
    bool wraps = text[row.end] && text[row.end] != '\n';
    size_t last = wraps ? step_left(text, row.end) : row.end, at = row.start;
    for (int column = 0; at < last; at = step_right(text, at)) {
        column += glyph_at(text + at, column).width;
        if (column > editor->goal_column)
            break;
    }
    return at;
}

static size_t destination(Editor *editor, Motion motion)
{
    const char *text = editor->text->str;
    size_t at = editor->cursor;
    int page = MAX(editor->height - 1, 1);
    switch (motion) {
    case MOTION_LEFT:
        return step_left(text, at);
    case MOTION_RIGHT:
        return step_right(text, at);
    case MOTION_WORD_LEFT:
        return word_left(text, at);
    case MOTION_WORD_RIGHT:
        return word_right(text, at);
    case MOTION_LINE_START:
        return at == editor_indentation_end(editor, at) ? editor_line_start(editor, at)
                                                        : editor_indentation_end(editor, at);
    case MOTION_LINE_END:
        return editor_line_end(editor, at);
    case MOTION_UP:
        return rows_away(editor, -1);
    case MOTION_DOWN:
        return rows_away(editor, 1);
    case MOTION_PAGE_UP:
        return rows_away(editor, -page);
    case MOTION_PAGE_DOWN:
        return rows_away(editor, page);
    case MOTION_TEXT_START:
        return 0;
    case MOTION_TEXT_END:
        break;
    }
    return editor->text->len;
}

bool editor_move(Editor *editor, Motion motion, bool extend)
{
    size_t from = editor->cursor;
    extend = extend || editor->marking;
    bool leaves_selection = !extend && editor->anchor != from;
    if (leaves_selection && motion == MOTION_LEFT)
        editor->cursor = editor_selection_start(editor);
    else if (leaves_selection && motion == MOTION_RIGHT)
        editor->cursor = editor_selection_end(editor);
    else
        editor->cursor = destination(editor, motion);
    if (!extend)
        editor->anchor = editor->cursor;
    if (motion < MOTION_UP || motion > MOTION_PAGE_DOWN)
        editor->goal_column = -1;
    return editor->cursor != from;
}

bool editor_find(Editor *editor, const char *wanted, size_t from, bool backwards)
{
    size_t length = strlen(wanted), places = editor->text->len + 1;
    g_autofree char *lower = g_ascii_strdown(wanted, -1);
    bool any_case = g_str_equal(lower, wanted);
    from = MIN(from, editor->text->len);
    for (size_t tried = 0; length > 0 && tried < places; tried++) {
        size_t at = (backwards ? from + places - 1 - tried : from + tried) % places;
        const char *here = editor->text->str + at;
        if ((any_case ? g_ascii_strncasecmp(here, wanted, length)
                      : strncmp(here, wanted, length)) == 0) {
            editor_select(editor, at, at + length);
            return true;
        }
    }
    return false;
}
