/* Speech, the topics of the help, the examples, and the [access] settings. */
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"
#include "tui/access/speech.h"

static void signs_are_said_and_prose_is_left_alone(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"sync go[id]!; guard x>=3", "sends go[id]; guard x at least 3"},
        {"near[id+1] ?", "receives near[id plus 1]"},
        {"Far -> Near #2", "Far to Near number 2"},
        {"x-id<2 && !(x==1||x!=-4)",
         "x minus id less than 2 and not (x equals 1 or x is not minus 4)"},
        {"update x=0, id++, x := id%2", "update x becomes 0, id plus plus, x becomes id modulo 2"},
        {"t=2  id = x > 1 ? 2 : 3", "t is 2  id is x more than 1 then 2 else 3"},
        {"A[] p --> E<> q", "always p leads to possibly q"},
        {"0 errors | checking", "0 errors; checking"},
        {"Overwrite it? quit! or add-edge", NULL},
        {"saved /home/x/train-gate.xml, 2026-01-02", NULL},
        {"type `set guard x >= 10`", NULL},
    };
    g_autoptr(Desk) desk = desk_new("examples/train-gate.xml");
    assert_null(speech_new(desk->workspace));
    desk_do(desk, "speech on");
    g_autoptr(Speech) speech = speech_new(desk->workspace);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = speech_words(speech, cases[i][0]);
        assert_string_equal(words, cases[i][1] ? cases[i][1] : cases[i][0]);
    }
}

/* Calls `use` for the example that starts each line of the topic. */
static unsigned each_example(Desk *desk, const char *topic, void (*use)(Desk *, const char *))
{
    desk_do_format(desk, "help %s", topic);
    g_auto(GStrv) lines = g_strsplit(desk->said->str, "\n", -1);
    unsigned count = 0;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, "`", 3);
        if (**line == '`') {
            use(desk, parts[1]);
            count++;
        }
    }
    return count;
}

static void run_as_query(Desk *desk, const char *formula)
{
    desk_do_format(desk, "add-query %s", formula);
    desk_do(desk, "run-current");
    assert_lacks(desk->said->str, "unsupported");
}

static void declare(Desk *desk, const char *text)
{
    if (strchr(";}", text[strlen(text) - 1]) && !strstr(text, "First"))
        desk_do_format(desk, "declare-global %s", text);
}

static void the_examples_in_the_help_are_valid(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) gate = desk_new("examples/train-gate.xml");
    assert_true(each_example(gate, "formulas", run_as_query) >= 9);
    g_autoptr(Desk) blank = desk_new(NULL);
    assert_true(each_example(blank, "language", declare) >= 10);
    assert_lacks(desk_do(blank, "messages"), "error:");
    assert_contains(desk_do(blank, "help signs"), "unreachable");
}

static void every_example_opens_from_the_program_alone(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    g_autofree char *listed = g_strdup(desk_do(desk, "example"));
    g_autoptr(GDir) names = g_dir_open(source_path("examples"), 0, NULL);
    for (const char *name; (name = g_dir_read_name(names));) {
        if (!g_regex_match_simple("^[^.]+(\\.xml|\\.xta)?$", name, 0, 0))
            continue;
        assert_contains(listed, name);
        assert_int_equal(desk_try(desk, "example %s", name), REPLY_DONE);
        assert_lacks(desk_do(desk, "messages"), "error:");
    }
    desk_do(desk, "example lamp");
    g_autofree char *copy = read_text(model_path(desk_model(desk)));
    g_autofree char *original = read_text(source_path("examples/lamp.xml"));
    assert_string_equal(copy, original);
    desk_do(desk, "add-location Mine\nsave\nclose\nexample lamp\nselect Mine");
    assert_contains(desk_do(desk, "start"), "recent: lamp.xml");
}

static void a_mistake_in_the_settings_names_its_line(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    scratch_write(
        scratch, "tazone/settings.ini",
        "\uFEFF[Access]\r\nMode = Plain\r\nspeech = yes\r\nmouse = maybe\r\nnonsense\r\n");
    g_autofree char *home = g_strconcat("XDG_CONFIG_HOME=", scratch_path(scratch, "."), NULL);
    g_autoptr(Run) run = run_tazone_with("add-edge Start Start\n", (const char *[]){NULL},
                                         (const char *[]){home, NULL});
    assert_int_equal(run->status, 0);
    assert_contains(run->out, "settings.ini:4: mouse is yes or no");
    assert_contains(run->out, "settings.ini:5:");
    assert_ptr_equal(strstr(run->out, "settings.ini:5:"), g_strrstr(run->out, "settings.ini:5:"));
    assert_contains(run->out, "Start -> Start");
    g_autoptr(Run) spoken = run_tazone("add-edge Start Start\n", "--plain", "--speech", NULL);
    assert_contains(spoken->out, "Start to Start");
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signs_are_said_and_prose_is_left_alone),
        cmocka_unit_test(the_examples_in_the_help_are_valid),
        cmocka_unit_test(every_example_opens_from_the_program_alone),
        cmocka_unit_test(a_mistake_in_the_settings_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
