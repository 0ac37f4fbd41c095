/* Keys as terminals send them, and the INI files of themes and key maps. */
#include "tests/support/files.h"
#include "tests/support/test.h"
#include "tui/screen/state.h"

static GPtrArray *problems_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

static void every_form_of_a_key_is_understood(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"\033[A", "Up"},     {"\033OA", "Up"},           {"\033[1~", "Home"},
        {"\033[7~", "Home"},  {"\033OH", "Home"},         {"\033[4~", "End"},
        {"\033[F", "End"},    {"\033OP", "F1"},           {"\033[11~", "F1"},
        {"\033[[A", "F1"},    {"\033[24~", "F12"},        {"\033[1;2D", "S-Left"},
        {"\033[d", "S-Left"}, {"\033[1;6C", "C-S-Right"}, {"\033[3;5~", "C-Del"},
        {"\033[Z", "S-Tab"},  {"\b", "Backspace"},        {"\x7f", "Backspace"},
        {"\r", "Enter"},      {"\033OM", "Enter"},        {"\x13", "C-s"},
        {"\x1f", "C-/"},      {"\033x", "M-x"},           {"é", "é"},
        {" ", "Space"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Key key;
        size_t length = strlen(cases[i][0]);
        for (size_t part = 0; part < length; part++)
            assert_int_equal(key_decode(cases[i][0], part, false, &key), 0);
        assert_int_equal(key_decode(cases[i][0], length, false, &key), length);
        g_autofree char *name = key_describe(key);
        assert_string_equal(name, cases[i][1]);
        assert_int_equal(key_parse(name), key);
    }
}

static void an_unknown_sequence_is_dropped_whole(void **state G_GNUC_UNUSED)
{
    Key key;
    assert_int_equal(key_decode("\033[99~a", 6, false, &key), 5);
    assert_int_equal(key, K_NONE);
    assert_int_equal(key_decode("\033[?1;2c", 7, false, &key), 7);
    assert_int_equal(key, K_NONE);
    assert_int_equal(key_decode("\033", 1, true, &key), 1);
    assert_int_equal(key, K_ESCAPE);
}

static void built_in_themes_have_no_mistake_and_need_no_colour(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GPtrArray) names = theme_names(scratch_path(scratch, "."));
    g_autoptr(GPtrArray) problems = problems_new();
    assert_int_equal(names->len, 5);
    for (unsigned i = 0; i < names->len; i++) {
        Theme theme = theme_load(scratch_path(scratch, "."), names->pdata[i], true, problems);
        assert_int_equal(problems->len, 0);
        assert_true(theme.styles[THEME_SELECTION].attributes & ATTRIBUTE_REVERSE);
        assert_true(theme.styles[THEME_CLOCK].attributes & ATTRIBUTE_UNDERLINE);
    }
}

static void the_users_files_override_a_theme(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GPtrArray) problems = problems_new();
    scratch_write(scratch, "theme.ini",
                  "\uFEFFversion = 1\r\n[Theme]\r\nname = \"mine\"\r\nGLYPHS =\u00A0ASCII\r\n"
                  "[roles]\r\n  Guard = #FF8800 on blue, bold # orange\r\n\tsync: 208 ; why not");
    scratch_write(scratch, "themes/mine.ini", "[roles]\nguard = red\nupdate = bright-red\n");
    Theme theme = theme_load(scratch_path(scratch, "."), NULL, true, problems);
    assert_int_equal(problems->len, 0);
    assert_true(theme.ascii);
    Style guard = theme_style(&theme, LOOK(GUARD) | LOOK(CLOCK), COLOUR_DEFAULT);
    assert_int_equal(guard.foreground, COLOUR_RGB | 0xff8800);
    assert_int_equal(guard.background, 4);
    assert_int_equal(guard.attributes, ATTRIBUTE_BOLD | ATTRIBUTE_UNDERLINE);
    assert_int_equal(theme.styles[THEME_SYNC].foreground, 208);
    assert_int_equal(theme.styles[THEME_UPDATE].foreground, 9);
}

static void assert_problems(const GPtrArray *problems, const char *const *wanted, unsigned count)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (unsigned i = 0; i < problems->len; i++)
        g_string_append_printf(all, "%s\n", (char *)problems->pdata[i]);
    for (unsigned i = 0; i < count; i++)
        assert_contains(all->str, wanted[i]);
    assert_int_equal(problems->len, count);
}

static void each_mistake_in_a_theme_names_its_line(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GPtrArray) problems = problems_new();
    g_autofree char *text =
        g_strdup_printf("version = 2\n[theme]\nname = nope\n[roles]\ngard = red\n"
                        "sync = purpel\nnonsense\nkey = %300s = 1\nupdate = red\n",
                        "a");
    scratch_write(scratch, "theme.ini", text);
    Theme theme = theme_load(scratch_path(scratch, "."), NULL, true, problems);
    static const char *const wanted[] = {"theme.ini:1: this tazone reads version 1",
                                         "theme.ini:3: there is no theme \"nope\"",
                                         "theme.ini:5: there is no role \"gard\"",
                                         "theme.ini:6: \"purpel\" is neither",
                                         "theme.ini:7: expected",
                                         "theme.ini:8: the line is longer"};
    assert_problems(problems, wanted, G_N_ELEMENTS(wanted));
    assert_int_equal(theme.styles[THEME_UPDATE].foreground, 1);
}

static void colours_fit_the_terminal(void **state G_GNUC_UNUSED)
{
    assert_int_equal(colour_on_terminal(COLOUR_RGB | 0xff8700, 256), 208);
    assert_int_equal(colour_on_terminal(COLOUR_RGB | 0x005faf, 8), 4);
    assert_int_equal(colour_on_terminal(9, 8), 1);
    assert_int_equal(colour_on_terminal(208, 1 << 24), 0xff8700);
    assert_int_equal(colour_on_terminal(1, 0), COLOUR_DEFAULT);
}

typedef struct {
    Scratch *scratch;
    Workspace *workspace;
    Screen screen;
    GPtrArray *problems;
} Keys;

static int open_commands(void **state)
{
    Keys *keys = *state = g_new0(Keys, 1);
    keys->scratch = scratch_new();
    keys->problems = problems_new();
    keys->workspace = workspace_new();
    workspace_open(keys->workspace, NULL, NULL);
    keys->screen.commands = commands_new(keys->workspace);
    add_view_commands(&keys->screen);
    add_text_commands(&keys->screen);
    add_help_commands(&keys->screen);
    add_access_commands(&keys->screen);
    return 0;
}

static int close_commands(void **state)
{
    Keys *keys = *state;
    g_clear_pointer(&keys->screen.keymap, g_array_unref);
    commands_free(keys->screen.commands);
    workspace_free(keys->workspace);
    g_ptr_array_unref(keys->problems);
    scratch_free(keys->scratch);
    g_free(keys);
    return 0;
}

static const GArray *load_keys(Keys *keys, const char *text)
{
    scratch_write(keys->scratch, "keys.ini", text);
    return keys->screen.keymap = keymap_load(
               keys->screen.commands, scratch_path(keys->scratch, "."), NULL, keys->problems);
}

static const char *line_of(const GArray *keymap, KeyScope scope, const char *key)
{
    const Binding *binding = keymap_find(keymap, scope, key_parse(key));
    return binding ? binding->line : "nothing";
}

/* A key that cannot be parsed, or that a later command takes, would be left as K_NONE. */
static void default_keys_exist_and_do_not_clash(void **state)
{
    const GArray *keymap = load_keys(*state, "");
    g_autofree char *manual = read_text(source_path("docs/keys.md"));
    for (unsigned i = 0; i < keymap->len; i++) {
        const Binding *binding = &g_array_index(keymap, Binding, i);
        if (binding->key == K_NONE || (binding->scope == KEYS_TEXT && key_is_text(binding->key)))
            fail_test("the key of \"%s\" cannot be pressed", binding->line);
        assert_ptr_equal(commands_find(((Keys *)*state)->screen.commands, binding->line),
                         binding->command);
        g_autofree char *key = key_describe(binding->key), *quoted = g_strdup_printf("`%s`", key);
        assert_contains(manual, quoted);
    }
}

static void the_users_keys_replace_the_defaults(void **state)
{
    const GArray *keymap =
        load_keys(*state, "[anywhere]\nfill = F11 Semicolon\nfold = none\n"
                          "[canvas]\nopen Train = z\n[text]\ncursor left = C-b\n");
    assert_int_equal(((Keys *)*state)->problems->len, 0);
    assert_string_equal(line_of(keymap, KEYS_QUERIES, ";"), "fill");
    assert_string_equal(line_of(keymap, KEYS_QUERIES, "z"), "nothing");
    assert_string_equal(line_of(keymap, KEYS_CANVAS, "z"), "open Train");
    assert_string_equal(line_of(keymap, KEYS_CANVAS, "Z"), "nothing");
    assert_string_equal(line_of(keymap, KEYS_TEXT, "C-b"), "cursor left");
    assert_string_equal(line_of(keymap, KEYS_TEXT, "F11"), "nothing");
}

static void each_mistake_in_a_key_map_names_its_line(void **state)
{
    const GArray *keymap =
        load_keys(*state, "fill = a\n[anywhere]\nfil = a\nfill = Ctrl+a\nfill = C-x ;\n"
                          "fill =\nfill = C-i\n[text]\nsave = s\nsave = F2\n"
                          "[canvas]\ngo lefft = Left\nundo twice = u\n");
    static const char *const wanted[] = {"keys.ini:1: keys go under",
                                         "keys.ini:3: there is no command \"fil\"",
                                         "keys.ini:4: \"Ctrl+a\" is no key",
                                         "keys.ini:5: \";\" starts a comment",
                                         "keys.ini:6: name a key",
                                         "keys.ini:7: \"C-i\" is no key",
                                         "keys.ini:9: in a text",
                                         "keys.ini:12: DIRECTION is one of",
                                         "keys.ini:13: undo takes no argument"};
    assert_problems(((Keys *)*state)->problems, wanted, G_N_ELEMENTS(wanted));
    assert_string_equal(line_of(keymap, KEYS_CANVAS, "z"), "fill");
    assert_string_equal(line_of(keymap, KEYS_TEXT, "F2"), "save");
    assert_string_equal(line_of(keymap, KEYS_CANVAS, "Left"), "go left");
}

#define keymap_test(test) cmocka_unit_test_setup_teardown(test, open_commands, close_commands)

int main(void)
{
    g_setenv("XDG_CONFIG_HOME", "/dev/null", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_a_key_is_understood),
        cmocka_unit_test(an_unknown_sequence_is_dropped_whole),
        cmocka_unit_test(built_in_themes_have_no_mistake_and_need_no_colour),
        cmocka_unit_test(the_users_files_override_a_theme),
        cmocka_unit_test(each_mistake_in_a_theme_names_its_line),
        cmocka_unit_test(colours_fit_the_terminal),
        keymap_test(default_keys_exist_and_do_not_clash),
        keymap_test(the_users_keys_replace_the_defaults),
        keymap_test(each_mistake_in_a_key_map_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
