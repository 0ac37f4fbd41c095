#include "tui/screen/widgets/suggestions.h"

#include "tui/editor/glyph.h"

enum { MOST_ROWS = 6, WIDEST = 50 };

static const Completion *completion_at(const GPtrArray *completions, unsigned index)
{
    return completions->pdata[index];
}

static bool is_in_the_way(const GPtrArray *completions, const Editor *editor, uint32_t start)
{
    const char *text = editor->text->str;
    g_autofree char *typed = g_strndup(text + start, editor->cursor - start);
    if (g_ascii_isalnum(text[editor->cursor]) ||
        (!*typed && (start == 0 || text[start - 1] != '.')))
        return true;
    for (unsigned i = 0; i < completions->len; i++)
        if (g_str_equal(completion_at(completions, i)->text, typed))
            return true;
    return false;
}

/* Unasked, only names that go on from what was typed, and no keyword for a single letter. */
static void keep_likely(GPtrArray *completions, const Editor *editor, uint32_t start)
{
    size_t length = editor->cursor - start;
    for (unsigned i = completions->len; i-- > 0;) {
        const Completion *completion = completion_at(completions, i);
        if (strncmp(completion->text, editor->text->str + start, length) != 0 ||
            (length < 2 && completion->kind == SYMBOL_KEYWORD))
            g_ptr_array_remove_index(completions, i);
    }
}

Suggestions *suggestions_new(const Code *code, const TextField *field, bool asked)
{
    uint32_t start = 0;
    g_autoptr(GPtrArray) completions =
        code_complete(code, text_field_caret(field), field->editor->text->str, &start);
    if (!asked)
        keep_likely(completions, field->editor, start);
    if (completions->len == 0 || (!asked && is_in_the_way(completions, field->editor, start)))
        return NULL;
    Suggestions *suggestions = g_new(Suggestions, 1);
    *suggestions = (Suggestions){
        .completions = g_steal_pointer(&completions), .start = start, .browsed = asked};
    return suggestions;
}

void suggestions_free(Suggestions *suggestions)
{
    g_ptr_array_unref(suggestions->completions);
    g_free(suggestions);
}

void suggestions_accept(const Suggestions *suggestions, Editor *editor)
{
    editor_replace(editor, suggestions->start, editor->cursor,
                   completion_at(suggestions->completions, suggestions->view.cursor)->text);
}

void suggestions_draw(Suggestions *suggestions, Pen *room, Point name_at)
{
    const GPtrArray *completions = suggestions->completions;
    int name_width = 0, width = 0;
    for (unsigned i = 0; i < completions->len; i++)
        name_width = MAX(name_width, glyphs_width(completion_at(completions, i)->text, -1));
    g_autoptr(GPtrArray) rows = rows_new();
    for (unsigned i = 0; i < completions->len; i++) {
        const Completion *completion = completion_at(completions, i);
        const char *kind = symbol_kind_name(completion->kind);
        Row *row = rows_add(rows, TONE_PLAIN, "%-*s  %s %s", name_width, completion->text, kind,
                            g_str_equal(kind, completion->detail) ? "" : completion->detail);
        width = MAX(width, glyphs_width(row->text, -1) + 3);
    }
    width = MIN(width, WIDEST);
    int x = MIN(name_at.x - room->area.x - 2, room->area.width - width),
        y = name_at.y - room->area.y;
    int below = room->area.height - y - 1, height = MIN(rows->len, MOST_ROWS) + 2;
    bool above = height > below && y > below;
    height = MIN(height, above ? y : below);
    Pen box = pen_part(room, x, above ? y - height : y + 1, width, height);
    pen_box(&box, "", false);
    List list = {.count = rows->len, .item = list_row_item, .data = rows, .lead = name_width};
    list_draw(&list, &suggestions->view, &box, false);
}
