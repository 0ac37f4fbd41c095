/* The text and its selection. */
#include "tui/editor/editor.h"

Editor *editor_new(const char *text)
{
    Editor *editor = g_new(Editor, 1);
    *editor =
        (Editor){.text = g_string_new(text), .goal_column = -1, .width = G_MAXINT / 2, .height = 1};
    return editor;
}

void editor_free(Editor *editor)
{
    if (!editor)
        return;
    g_string_free(editor->text, true);
    g_clear_pointer(&editor->rows, g_array_unref);
    g_free(editor);
}

void editor_resize(Editor *editor, int width, int height)
{
    if (width != editor->width)
        g_clear_pointer(&editor->rows, g_array_unref);
    editor->width = width;
    editor->height = height;
}

const GArray *editor_rows(Editor *editor)
{
    if (!editor->rows)
        editor->rows = text_wrap(editor->text->str, editor->width);
    return editor->rows;
}

static size_t character_start(const GString *text, size_t offset)
{
    offset = MIN(offset, text->len);
    while (offset > 0 && (text->str[offset] & 0xc0) == 0x80)
        offset--;
    return offset;
}

void editor_select(Editor *editor, size_t anchor, size_t cursor)
{
    editor->anchor = character_start(editor->text, anchor);
    editor->cursor = character_start(editor->text, cursor);
    editor->marking = false;
    editor->goal_column = -1;
}

void editor_toggle_mark(Editor *editor)
{
    editor->marking = !editor->marking;
    editor->anchor = editor->cursor;
}

size_t editor_selection_start(const Editor *editor)
{
    return MIN(editor->anchor, editor->cursor);
}

size_t editor_selection_end(const Editor *editor)
{
    return MAX(editor->anchor, editor->cursor);
}

void editor_replace(Editor *editor, size_t start, size_t end, const char *text)
{
    g_string_erase(editor->text, start, end - start);
    g_string_insert(editor->text, start, text);
    g_clear_pointer(&editor->rows, g_array_unref);
    editor_select(editor, start + strlen(text), start + strlen(text));
}

void editor_follow(Editor *editor, const char *text)
{
    const char *old = editor->text->str;
    if (g_str_equal(old, text))
        return;
    size_t start = 0, old_end = editor->text->len, new_end = strlen(text);
    while (old[start] == text[start])
        start++;
    while (old_end > start && new_end > start && old[old_end - 1] == text[new_end - 1]) {
        old_end--;
        new_end--;
    }
    g_autofree char *difference = g_strndup(text + start, new_end - start);
    editor_replace(editor, start, old_end, difference);
}

static bool can_be_stored(gunichar character)
{
    if (character == '\n' || character == '\t')
        return true;
    return !g_unichar_iscntrl(character) && character != 0xfeff && character != 0xfffe &&
           character != 0xffff;
}

void editor_insert(Editor *editor, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) clean = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = at[0] == '\r' && at[1] != '\n' ? '\n' : g_utf8_get_char(at);
        if (can_be_stored(character))
            g_string_append_unichar(clean, character);
    }
    editor_replace(editor, editor_selection_start(editor), editor_selection_end(editor),
                   clean->str);
}

void editor_erase(Editor *editor, Motion motion)
{
    if (editor->anchor == editor->cursor)
        editor_move(editor, motion, true);
    editor_insert(editor, "");
}

static char *take(Editor *editor, bool erase)
{
    size_t start = editor_selection_start(editor), end = editor_selection_end(editor);
    if (start == end) {
        start = editor_line_start(editor, start);
        end = MIN(editor_line_end(editor, end) + 1, editor->text->len);
    }
    char *taken = g_strndup(editor->text->str + start, end - start);
    if (erase)
        editor_replace(editor, start, end, "");
    else
        editor_select(editor, editor->cursor, editor->cursor);
    return taken;
}

char *editor_copy(Editor *editor)
{
    return take(editor, false);
}

char *editor_cut(Editor *editor)
{
    return take(editor, true);
}
