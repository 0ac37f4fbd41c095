/* The text editor's core. In these texts | is the cursor and ^ the selection's other end. */
#include "tests/support/test.h"
#include "tui/editor/editor.h"
#include "tui/editor/glyph.h"

#include <locale.h>

static Editor *editor_of(const char *marked)
{
    g_autoptr(GString) text = g_string_new(NULL);
    size_t cursor = 0, anchor = SIZE_MAX;
    for (; *marked; marked++) {
        if (*marked == '|')
            cursor = text->len;
        else if (*marked == '^')
            anchor = text->len;
        else
            g_string_append_c(text, *marked);
    }
    Editor *editor = editor_new(text->str);
    editor_select(editor, anchor == SIZE_MAX ? cursor : anchor, cursor);
    return editor;
}

#define assert_editor(editor, marked) check_editor(editor, marked, __LINE__)
static void check_editor(const Editor *editor, const char *marked, int line)
{
    g_autoptr(GString) text = g_string_new(editor->text->str);
    g_string_insert_c(text, editor->cursor, '|');
    if (editor->anchor != editor->cursor)
        g_string_insert_c(text, editor->anchor + (editor->anchor > editor->cursor), '^');
    _assert_string_equal(text->str, marked, __FILE__, line);
}

static void motions_go_where_they_say(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *before;
        Motion motion;
        const char *after;
    } cases[] = {
        {"a|é", MOTION_RIGHT, "aé|"},
        {"e\u0301|x", MOTION_LEFT, "|e\u0301x"},
        {"|a", MOTION_LEFT, "|a"},
        {"^ab|c", MOTION_LEFT, "|abc"},
        {"|ab^c", MOTION_RIGHT, "ab|c"},
        {"x_1 >= |3", MOTION_WORD_LEFT, "x_1 |>= 3"},
        {"x_1 |>= 3", MOTION_WORD_LEFT, "|x_1 >= 3"},
        {"a|\n  größe;", MOTION_WORD_RIGHT, "a\n  größe|;"},
        {"a\n  b|c", MOTION_LINE_START, "a\n  |bc"},
        {"a\n  |bc", MOTION_LINE_START, "a\n|  bc"},
        {"|ab\nc", MOTION_LINE_END, "ab|\nc"},
        {"\ta\nabcd|e", MOTION_UP, "\t|a\nabcde"},
        {"ab|c\n日本語", MOTION_DOWN, "abc\n日|本語"},
        {"a|b", MOTION_DOWN, "a|b"},
        {"a|\nb", MOTION_TEXT_END, "a\nb|"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Editor) editor = editor_of(cases[i].before);
        bool moved = editor_move(editor, cases[i].motion, false);
        assert_editor(editor, cases[i].after);
        assert_int_equal(moved, !g_str_equal(cases[i].before, cases[i].after));
    }
}

static void a_short_line_does_not_make_the_cursor_forget_its_column(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_of("abc|d\n\nabcd\n3\n4\n5");
    editor_move(editor, MOTION_DOWN, false);
    editor_move(editor, MOTION_DOWN, false);
    assert_editor(editor, "abcd\n\nabc|d\n3\n4\n5");
    editor_resize(editor, 20, 3);
    editor_move(editor, MOTION_PAGE_DOWN, false);
    assert_editor(editor, "abcd\n\nabcd\n3\n4|\n5");
}

static void long_lines_wrap_at_blanks_and_the_cursor_follows_rows(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_of("c|lock x, y, z;\nint n;");
    editor_resize(editor, 10, 5);
    const GArray *rows = editor_rows(editor);
    assert_int_equal(rows->len, 3);
    assert_int_equal(g_array_index(rows, TextRow, 1).line, 0);
    assert_int_equal(g_array_index(rows, TextRow, 2).line, 2);
    editor_move(editor, MOTION_DOWN, false);
    assert_editor(editor, "clock x, y|, z;\nint n;");
}

static void the_mark_selects_with_plain_keys(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_of("int |abc;");
    editor_toggle_mark(editor);
    editor_move(editor, MOTION_WORD_RIGHT, false);
    assert_editor(editor, "int ^abc|;");
    g_autofree char *cut = editor_cut(editor);
    assert_string_equal(cut, "abc");
    editor_move(editor, MOTION_RIGHT, false);
    assert_editor(editor, "int ;|");
}

static void without_a_selection_the_line_is_cut(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_of("a\nb|c\nd");
    g_autofree char *copied = editor_copy(editor), *cut = editor_cut(editor);
    assert_string_equal(copied, "bc\n");
    assert_string_equal(cut, "bc\n");
    assert_editor(editor, "a\n|d");
}

static void erasing_takes_the_selection_or_a_whole_character(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_of("日本^ab|c");
    editor_erase(editor, MOTION_RIGHT);
    editor_erase(editor, MOTION_LEFT);
    assert_editor(editor, "日|c");
}

static void pasted_bytes_become_text_that_a_model_file_can_hold(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_of("^old|");
    editor_insert(editor, "\uFEFFa\r\nb\rc\033\a\t\xff");
    assert_editor(editor, "a\nb\nc\t\uFFFD|");
}

static void lines_are_indented_as_the_text_already_is(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *before;
        void (*edit)(Editor *editor);
        const char *after;
    } cases[] = {
        {"  a; | b;", editor_break_line, "  a;\n  |b;"},
        {"f() {|", editor_break_line, "f() {\n    |"},
        {"\tif (a) {|}", editor_break_line, "\tif (a) {\n\t\t|\n\t}"},
        {"f() {\n  if (a) {|", editor_break_line, "f() {\n  if (a) {\n    |"},
        {"a|b", editor_indent, "    a|b"},
        {"^a\n\nb\n|c", editor_indent, "^    a\n\n    b|\nc"},
        {"^      a\n\tb\nc|", editor_unindent, "^  a\nb\nc|"},
        {"  |  a", editor_unindent, "|a"},
        {"^a\n// b|", editor_toggle_comment, "^// a\n// // b|"},
        {"^// a\n  //b|", editor_toggle_comment, "^a\n  b|"},
        {"|", editor_toggle_comment, "// |"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Editor) editor = editor_of(cases[i].before);
        cases[i].edit(editor);
        assert_editor(editor, cases[i].after);
    }
}

static void a_closing_brace_lines_up_with_its_opening_one(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_of("  f() {\n      { }\n      |");
    editor_type(editor, '}');
    assert_editor(editor, "  f() {\n      { }\n  }|");
}

static void search_goes_round_and_minds_only_upper_case(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_of("Go go| GO");
    assert_true(editor_find(editor, "go", editor->cursor, false));
    assert_editor(editor, "Go go ^GO|");
    assert_true(editor_find(editor, "Go", editor->cursor, false));
    assert_editor(editor, "^Go| go GO");
    assert_true(editor_find(editor, "go", editor->anchor, true));
    assert_editor(editor, "Go go ^GO|");
    assert_false(editor_find(editor, "stop", 0, false));
}

static void after_an_undo_the_cursor_is_at_the_change(void **state G_GNUC_UNUSED)
{
    g_autoptr(Editor) editor = editor_of("|int é, b;");
    editor_follow(editor, "int è, b;");
    assert_editor(editor, "int è|, b;");
    editor_follow(editor, "int è;");
    assert_editor(editor, "int è|;");
}

static void control_characters_are_shown_as_signs(void **state G_GNUC_UNUSED)
{
    assert_true(glyph_at("\033", 0).control);
    assert_int_equal(glyph_at("\033", 0).shown, '[');
    assert_int_equal(glyph_at("\xc2\x9b", 0).shown, '?');
    assert_int_equal(glyph_at("\u202e", 0).shown, '?');
    assert_int_equal(glyphs_width("a\t日\033", -1), 8);
}

static void random_edits_keep_the_text_valid(void **state G_GNUC_UNUSED)
{
    static const char *const pieces[] = {"a", " ", "\n", "\t", "{", "}", "é", "日", "\u0301", "//"};
    static void (*const edits[])(Editor *) = {editor_break_line, editor_indent, editor_unindent,
                                              editor_toggle_comment, editor_toggle_mark};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Editor) editor = editor_new("");
    for (int step = 0; step < 20000; step++) {
        int choice = g_rand_int_range(random, 0, 10), which = g_rand_int_range(random, 0, 600);
        editor_resize(editor, 1 + which % 12, 4);
        if (choice < 5)
            editor_type(editor, g_utf8_get_char(pieces[which % G_N_ELEMENTS(pieces)]));
        else if (choice < 8)
            editor_move(editor, which % (MOTION_TEXT_END + 1), choice == 7);
        else if (choice == 8)
            editor_erase(editor, which % (MOTION_TEXT_END + 1));
        else
            edits[which % G_N_ELEMENTS(edits)](editor);
        assert_true(editor_selection_end(editor) <= editor->text->len);
        assert_true(g_utf8_validate(editor->text->str, -1, NULL));
        assert_true(g_utf8_validate(editor->text->str, editor->cursor, NULL));
        assert_true(g_utf8_validate(editor->text->str, editor->anchor, NULL));
    }
}

int main(void)
{
    setlocale(LC_ALL, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motions_go_where_they_say),
        cmocka_unit_test(a_short_line_does_not_make_the_cursor_forget_its_column),
        cmocka_unit_test(long_lines_wrap_at_blanks_and_the_cursor_follows_rows),
        cmocka_unit_test(the_mark_selects_with_plain_keys),
        cmocka_unit_test(without_a_selection_the_line_is_cut),
        cmocka_unit_test(erasing_takes_the_selection_or_a_whole_character),
        cmocka_unit_test(pasted_bytes_become_text_that_a_model_file_can_hold),
        cmocka_unit_test(lines_are_indented_as_the_text_already_is),
        cmocka_unit_test(a_closing_brace_lines_up_with_its_opening_one),
        cmocka_unit_test(search_goes_round_and_minds_only_upper_case),
        cmocka_unit_test(after_an_undo_the_cursor_is_at_the_change),
        cmocka_unit_test(control_characters_are_shown_as_signs),
        cmocka_unit_test(random_edits_keep_the_text_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
