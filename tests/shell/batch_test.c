/* The sub-commands, as scripts see them. */
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <string.h>
#include <unistd.h>

static const char MODEL[] =
    "const int N = 2;\n"
    "int[0,3] n;\n"
    "process P() { clock x; state A { x <= 5 }, B, C; init A;\n"
    "  trans A -> B { guard x >= 3; assign n = N; }, A -> C { guard x > 9; }; }\n"
    "process Idle() { state Z; init Z; }\n"
    "system P;\n";
static const char QUERIES[] = "E<> P.B\nE<> P.C\nsup: n\n";

static Scratch *folder;
static const char *model;

static unsigned count_of(const char *text, const char *part)
{
    unsigned count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void assert_exits(const Run *run, int status)
{
    if (run->status != status)
        fail_test("exit status %d, not %d:\n%s%s", run->status, status, run->out, run->err);
}

/* Each line must be an object. Returns the values of one key, separated by blanks. */
static char *column(const Run *run, const char *key)
{
    g_auto(GStrv) lines = g_strsplit(run->out, "\n", -1);
    GString *values = g_string_new(NULL);
    for (char **line = lines; *line && **line; line++) {
        json_t *object = json_loads(*line, 0, NULL);
        assert_true(json_is_object(object));
        char *value = json_dumps(json_object_get(object, key), JSON_ENCODE_ANY | JSON_COMPACT);
        g_string_append_printf(values, "%s%s", values->len ? " " : "", value ? value : "-");
        free(value);
        json_decref(object);
    }
    g_string_replace(values, "\"", "", 0);
    return g_string_free(values, FALSE);
}

static void assert_column(const Run *run, const char *key, const char *wanted)
{
    g_autofree char *values = column(run, key);
    assert_string_equal(values, wanted);
}

static void unreadable_input_gives_one_message_and_status_2(G_GNUC_UNUSED void **state)
{
    static const char *const commands[] = {"verify", "reach", "check", "draw", "--plain"};
    g_autofree char *whole = read_text(source_path("examples/train-gate.xml"));
    g_autofree char *half = g_strndup(whole, strlen(whole) / 2);
    scratch_write(folder, "folder/notes.txt", "no model");
    const char *paths[] = {scratch_path(folder, "missing.xml"), scratch_path(folder, "folder"),
                           scratch_write(folder, "empty.xml", ""),
                           scratch_write(folder, "cut.xml", half)};
    for (size_t c = 0; c < G_N_ELEMENTS(commands); c++)
        /* To the IDE a missing file is a new model. */
        for (size_t p = commands[c][0] == '-'; p < G_N_ELEMENTS(paths); p++) {
            g_autoptr(Run) run = run_tazone(NULL, commands[c], paths[p], NULL);
            assert_exits(run, 2);
            assert_string_equal(run->out, "");
            assert_true(g_str_has_prefix(run->err, paths[p]));
            assert_int_equal(count_of(run->err, "\n"), 1);
        }
}

static void a_type_error_is_located_and_underlined(G_GNUC_UNUSED void **state)
{
    static const char *const commands[] = {"verify", "reach", "check"};
    g_autoptr(GString) text = g_string_new(MODEL);
    g_string_replace(text, "x > 9", "x > /*\x1b*/ missing", 1);
    const char *path = scratch_write(folder, "wrong.xta", text->str);
    for (size_t c = 0; c < G_N_ELEMENTS(commands); c++) {
        g_autoptr(Run) run = run_tazone(NULL, commands[c], path, NULL);
        assert_exits(run, 2);
        assert_string_equal(run->out, "");
        assert_int_equal(count_of(run->err, "error"), 1);
        assert_contains(run->err, "wrong.xta:4:74: error: ");
        assert_contains(run->err, "[P: A -> C, guard]\n"
                                  "    x > /*^[*/ missing\n"
                                  "               ^~~~~~~\n");
    }
    g_autoptr(Run) json = run_tazone(NULL, "check", "--json", path, NULL);
    assert_column(json, "element", "A -> C");
    assert_column(json, "line", "4");
}

static void bad_usage_is_named(G_GNUC_UNUSED void **state)
{
    const struct {
        const char *arguments[5], *message;
    } cases[] = {
        {{"verify"}, "verify takes MODEL"},
        {{"verfy", model}, "no sub-command \"verfy\""},
        {{"verify", model, "--frobnicate"}, "no option --frobnicate"},
        {{"verify", model, "--order"}, "--order needs a value"},
        {{"verify", model, "--order", "up"}, "auto|bfs|dfs|random"},
        {{"verify", model, "--time-limit", "-1"}, "number of seconds"},
        {{"verify", model, "--memory-limit", "12X"}, "such as 512M"},
        {{"verify", model, "--set", "N"}, "NAME=VALUE"},
        {{"verify", model, "--set", "M=1"}, "M"},
        {{"verify", model, "--only", "4"}, "no query \"4\""},
        {{"verify", model, "-q", "// nothing"}, "no query to run"},
        {{"reach", model, "--trace", "some"}, "does not apply to reach"},
        {{"draw", model, "--component", "Q"}, "only P, Idle"},
        {{"convert", model}, "IN OUT"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_tazone_with(NULL, cases[i].arguments, NULL);
        assert_exits(run, 2);
        assert_contains(run->err, cases[i].message);
    }
}

static void every_option_is_in_the_manual(G_GNUC_UNUSED void **state)
{
    static const char *const commands[] = {"--plain", "verify",  "merge", "reach",     "check",
                                           "draw",    "fsm",     "tests", "check-log", "schedule",
                                           "pattern", "convert", "trace", "report"};
    g_autofree char *manual = read_text(source_path("docs/command-line.md"));
    g_autoptr(GRegex) option = g_regex_new("--[a-z-]+", 0, 0, NULL);
    for (size_t c = 0; c < G_N_ELEMENTS(commands); c++) {
        g_autoptr(Run) run = run_tazone(NULL, commands[c], "--help", NULL);
        g_autoptr(GMatchInfo) match = NULL;
        assert_exits(run, 0);
        assert_true(g_regex_match(option, run->out, 0, &match));
        for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_autofree char *name = g_match_info_fetch(match, 0);
            assert_contains(manual, name);
        }
    }
}

static void help_gives_the_sub_commands_own_exit_statuses(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"verify", "  1  a query is not satisfied"},
        {"tests", "  1  something cannot be covered"},
        {"check-log", "  1  the model cannot follow the log\n"},
        {"draw", "  2  bad usage or input\n  0  otherwise\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_tazone(NULL, cases[i][0], "--help", NULL);
        assert_contains(run->out, cases[i][1]);
    }
}

static void verify_answers_each_query_and_exits_with_the_worst(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) all = run_tazone(NULL, "verify", model, "--json", NULL);
    assert_exits(all, 1);
    assert_column(all, "status", "satisfied not-satisfied value");
    assert_column(all, "value", "- - 2");
    assert_column(all, "trace", "- - -");
    g_autoptr(Run) some =
        run_tazone(NULL, "verify", model, "--json", "--only", "3,1", "--set", "N=3", NULL);
    assert_exits(some, 0);
    assert_column(some, "query", "1 3");
    assert_column(some, "value", "- 3");
    g_autoptr(Run) bad = run_tazone(NULL, "verify", model, "--json", "-q", "E<> P.D", "-q",
                                    "Pr[<=1](<> P.B)", "-q", "E<> P.C", NULL);
    assert_exits(bad, 2);
    assert_column(bad, "status", "invalid unsupported not-satisfied");
    assert_contains(bad->err, "<command line>:1:7: error");
}

static void one_query_file_serves_several_models(G_GNUC_UNUSED void **state)
{
    const char *queries = scratch_write(folder, "other.Q", "A[] not deadlock\n");
    g_autoptr(Run) run =
        run_tazone(NULL, "verify", model, scratch_path(folder, "absent.xml"),
                   source_path("examples/train-gate.xml"), queries, "--json", NULL);
    assert_exits(run, 2);
    assert_column(run, "status", "not-satisfied satisfied");
}

static void a_trace_comes_in_words_and_in_json(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) words =
        run_tazone(NULL, "verify", model, "--only", "1", "--trace", "fastest", NULL);
    assert_contains(words->out, "query 1: satisfied: E<> P.B");
    assert_contains(words->out, "  1  t=3  P A -> B\n");
    assert_contains(words->out, "n = 2  changed from 0\n");
    g_autoptr(Run) json =
        run_tazone(NULL, "verify", model, "--only=1", "--trace=fastest", "--json", NULL);
    assert_column(json, "trace",
                  "{start:{locations:{P:A},values:{n:0,P.x:0}},steps:[{delay:3,time:3,moves:["
                  "{process:P,edge:A -> B,from:A,to:B}],changes:{n:2}}],ending:goal}");
}

static void a_run_time_error_and_a_limit_give_status_3(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) error =
        run_tazone(NULL, "verify", model, "-q", "A[] n < 9", "--set", "N=4", "--json", NULL);
    assert_exits(error, 3);
    assert_column(error, "status", "error");
    assert_contains(error->out, "\"ending\": \"error\"");
    assert_contains(error->err, "[P: A -> B, update]");
    const char *endless = scratch_write(folder, "endless.xta", ENDLESS_MODEL);
    static const char *const limits[] = {"--time-limit=0.1", "--memory-limit=2M",
                                         "--depth-limit=5"};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autoptr(Run) run =
            run_tazone(NULL, "verify", endless, "-q", ENDLESS_QUERY, limits[i], "--json", NULL);
        assert_exits(run, 3);
        assert_column(run, "status", "unknown");
    }
}

static void flags_win_over_the_settings_of_a_query(G_GNUC_UNUSED void **state)
{
    const char *path = scratch_path(folder, "settings.xml");
    g_autoptr(Run) made = run_tazone("declare-global int[0,50] n;\nadd-edge Start Start\n"
                                     "set guard n < 50\nset update n++\nadd-query E<> n == 50\n"
                                     "set settings depth-limit=3\nsave\n",
                                     "--plain", path, NULL);
    assert_exits(made, 0);
    g_autoptr(Run) stored = run_tazone(NULL, "verify", path, NULL);
    assert_exits(stored, 3);
    g_autoptr(Run) flagged = run_tazone(NULL, "verify", path, "--depth-limit", "0", NULL);
    assert_exits(flagged, 0);
}

static void reach_lists_every_location(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = run_tazone(NULL, "--json", "reach", model, NULL);
    assert_exits(run, 1);
    assert_column(run, "location", "A B C Z");
    assert_column(run, "status", "reachable reachable unreachable unused");
    g_autoptr(Run) error = run_tazone(NULL, "reach", model, "--set", "N=4", NULL);
    assert_exits(error, 3);
    assert_contains(error->out, "P.B: unknown: ");
}

static void check_passes_a_broken_query_but_not_what_uppaal_lacks(G_GNUC_UNUSED void **state)
{
    const char *path = scratch_write(
        folder, "lax.xta", "process P() { clock x; state A { x >= 0 }; init A; }\nsystem P;\n");
    scratch_write(folder, "lax.q", "E<> P.Nowhere\nA<> deadlock\n");
    g_autoptr(Run) run = run_tazone(NULL, "check", path, NULL);
    assert_exits(run, 0);
    assert_contains(run->err, "lax.q:1:7: warning: ");
    g_autoptr(Run) strict = run_tazone(NULL, "check", "--uppaal", path, NULL);
    assert_exits(strict, 2);
    assert_contains(strict->err, "UPPAAL");
}

static void draw_and_convert_write_what_is_asked(G_GNUC_UNUSED void **state)
{
    const char *const arguments[] = {"draw", model, "--component", "P", NULL};
    g_autoptr(Run) text = run_tazone_with(NULL, arguments, (const char *const[]){"LC_ALL=C", NULL});
    assert_contains(text->out, "x >= 3");
    assert_lacks(text->out, "Idle");
    assert_true(g_str_is_ascii(text->out));
    g_autoptr(Run) figures =
        run_tazone(NULL, "draw", model, "--format", "svg", "-o", scratch_path(folder, "a/b"), NULL);
    g_autofree char *svg = read_text(scratch_path(folder, "a/b/Idle.svg"));
    assert_contains(svg, "<svg");
    const char *xml = scratch_path(folder, "converted.xml");
    g_autoptr(Run) converted = run_tazone(NULL, "convert", model, xml, NULL);
    assert_exits(converted, 0);
    g_autoptr(Run) same = run_tazone(NULL, "verify", xml, "--json", NULL);
    assert_column(same, "status", "satisfied not-satisfied value");
}

static void verifyta_prints_the_lines_that_scripts_look_for(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = run_tazone(NULL, "verifyta", "-s", "-t", "1", "-o1", "-S", "2",
                                    source_path("examples/train-gate.xml"), NULL);
    assert_exits(run, 0);
    assert_true(g_str_has_prefix(run->out, "Options for the verification:"));
    assert_contains(
        run->out,
        "Verifying formula 1 at /nta/queries/query[1]/formula\n -- Formula is satisfied.\n");
    assert_contains(run->err, "Near -> Crossing");

    const char *link = scratch_path(folder, "verifyta");
    g_autofree char *program = g_canonicalize_filename(g_getenv("TAZONE"), NULL);
    assert_int_equal(symlink(program, link), 0);
    g_setenv("TAZONE", link, TRUE);
    g_autoptr(Run) linked =
        run_tazone(NULL, "-q", "--query-index", "1", model, scratch_path(folder, "model.q"), NULL);
    g_setenv("TAZONE", program, TRUE);
    assert_exits(linked, 0);
    assert_true(g_str_has_prefix(linked->out, "Verifying formula 2 at "));
    assert_true(g_str_has_suffix(linked->out, "model.q:2\n -- Formula is NOT satisfied.\n"));
    assert_string_equal(linked->err, "");
}

static void verify_warns_of_a_premise_that_is_never_true(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = run_tazone(NULL, "verify", model, "--json", "-q", "P.C --> P.A", "-q",
                                    "A[] P.B imply n == 2", NULL);
    assert_exits(run, 0);
    assert_column(run, "warning", "the query holds only because its premise 'P.C' is never true -");
    assert_int_equal(count_of(run->err, "is never true"), 1);
}

int main(void)
{
    g_autoptr(Scratch) scratch = folder = scratch_new();
    model = scratch_write(scratch, "model.xta", MODEL);
    scratch_write(scratch, "model.q", QUERIES);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unreadable_input_gives_one_message_and_status_2),
        cmocka_unit_test(a_type_error_is_located_and_underlined),
        cmocka_unit_test(bad_usage_is_named),
        cmocka_unit_test(every_option_is_in_the_manual),
        cmocka_unit_test(help_gives_the_sub_commands_own_exit_statuses),
        cmocka_unit_test(verify_answers_each_query_and_exits_with_the_worst),
        cmocka_unit_test(one_query_file_serves_several_models),
        cmocka_unit_test(a_trace_comes_in_words_and_in_json),
        cmocka_unit_test(a_run_time_error_and_a_limit_give_status_3),
        cmocka_unit_test(flags_win_over_the_settings_of_a_query),
        cmocka_unit_test(reach_lists_every_location),
        cmocka_unit_test(check_passes_a_broken_query_but_not_what_uppaal_lacks),
        cmocka_unit_test(draw_and_convert_write_what_is_asked),
        cmocka_unit_test(verifyta_prints_the_lines_that_scripts_look_for),
        cmocka_unit_test(verify_warns_of_a_premise_that_is_never_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
