/* The edits that know about lines of code: indentation and comments. */
#include "tui/editor/editor.h"
#include "tui/editor/glyph.h"

/* One level, written as the text already writes it. */
static const char *indent_unit(const Editor *editor)
{
    const char *text = editor->text->str;
    if (text[0] == '\t' || strstr(text, "\n\t"))
        return "\t";
    return strstr(text, "{\n  ") && !strstr(text, "{\n   ") ? "  " : "    ";
}

static char *indentation_at(const Editor *editor, size_t offset)
{
    size_t start = editor_line_start(editor, offset);
    size_t end = MIN(editor_indentation_end(editor, offset), offset);
    return g_strndup(editor->text->str + start, end - start);
}

void editor_break_line(Editor *editor)
{
    editor_insert(editor, "");
    const char *text = editor->text->str;
    size_t start = editor->cursor, end = start + strspn(text + start, " \t");
    g_autofree char *indentation = indentation_at(editor, start);
    while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t'))
        start--;
    bool opens = start > 0 && text[start - 1] == '{', closes = opens && text[end] == '}';
    g_autofree char *line = g_strconcat("\n", indentation, opens ? indent_unit(editor) : "", NULL);
    g_autofree char *all = g_strconcat(line, closes ? "\n" : NULL, indentation, NULL);
    editor_replace(editor, start, end, all);
    editor_select(editor, start + strlen(line), start + strlen(line));
}

static void align_with_opening_brace(Editor *editor)
{
    int depth = 1;
    for (size_t at = editor->cursor; at-- > 0;) {
        depth += (editor->text->str[at] == '}') - (editor->text->str[at] == '{');
        if (depth == 0) {
            g_autofree char *indentation = indentation_at(editor, at);
            editor_replace(editor, editor_line_start(editor, editor->cursor), editor->cursor,
                           indentation);
            return;
        }
    }
}

void editor_type(Editor *editor, gunichar character)
{
    editor_insert(editor, "");
    if (character == '}' && editor->cursor <= editor_indentation_end(editor, editor->cursor))
        align_with_opening_brace(editor);
    char bytes[8] = {0};
    g_unichar_to_utf8(character, bytes);
    editor_insert(editor, bytes);
}

typedef void LineEdit(GString *line, const char *argument);

static char **selected_lines(const Editor *editor, size_t *start, size_t *end)
{
    size_t first = editor_selection_start(editor), last = editor_selection_end(editor);
    if (last > first && editor->text->str[last - 1] == '\n')
        last--;
    *start = editor_line_start(editor, first);
    *end = editor_line_end(editor, last);
    g_autofree char *block = g_strndup(editor->text->str + *start, *end - *start);
    return *block ? g_strsplit(block, "\n", -1) : g_strdupv((char *[]){"", NULL});
}

static void edit_lines(Editor *editor, LineEdit *edit, const char *argument)
{
    size_t start, end;
    g_auto(GStrv) lines = selected_lines(editor, &start, &end);
    bool selected = editor->anchor != editor->cursor;
    size_t from_end = selected ? 0 : end - editor->cursor;
    g_autoptr(GString) block = g_string_new(NULL);
    for (unsigned i = 0; lines[i]; i++) {
        g_autoptr(GString) line = g_string_new(lines[i]);
        if (line->len > 0 || !selected)
            edit(line, argument);
        g_string_append_printf(block, "%s%s", i ? "\n" : "", line->str);
    }
    editor_replace(editor, start, end, block->str);
    size_t cursor = editor->cursor - MIN(from_end, block->len);
    editor_select(editor, selected ? start : cursor, cursor);
}

static void add_prefix(GString *line, const char *prefix)
{
    g_string_prepend(line, prefix);
}

static void remove_indentation(GString *line, const char *unit)
{
    size_t level = *unit == '\t' ? TAB_WIDTH : strlen(unit);
    g_string_erase(line, 0, *line->str == '\t' ? 1 : MIN(strspn(line->str, " "), level));
}

static void remove_comment_sign(GString *line, const char *sign)
{
    const char *at = strstr(line->str, sign);
    if (at)
        g_string_erase(line, at - line->str, strlen(sign) + (at[strlen(sign)] == ' '));
}

void editor_indent(Editor *editor)
{
    edit_lines(editor, add_prefix, indent_unit(editor));
}

void editor_unindent(Editor *editor)
{
    edit_lines(editor, remove_indentation, indent_unit(editor));
}

void editor_toggle_comment(Editor *editor)
{
    size_t start, end;
    g_auto(GStrv) lines = selected_lines(editor, &start, &end);
    bool commented = end > start;
    for (char **line = lines; *line; line++)
        commented = commented && (!**line || g_str_has_prefix(g_strchug(*line), "//"));
    if (commented)
        edit_lines(editor, remove_comment_sign, "//");
    else
        edit_lines(editor, add_prefix, "// ");
}
