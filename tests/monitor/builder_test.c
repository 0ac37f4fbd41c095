/* The pattern builder through its commands, in files, on the command line and on the screen. */
#include "tests/screen/tmux.h"
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

static const char *formula_of(const Desk *desk, const char *query)
{
    return desk_text(desk, query, FIELD_FORMULA);
}

static void a_requirement_is_built_step_by_step(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("examples/train-gate.xml");
    assert_contains(desk_do(desk, "help ltl"), "help formulas");
    assert_contains(desk_refuses(desk, "add-pattern respons-within"), "is neither a kind nor");
    assert_contains(desk_refuses(desk, "set-slot P true"), "no pattern");
    assert_contains(desk_do(desk, "add-pattern response"),
                    "whenever P holds, S holds then or later");
    assert_lacks(desk->said->str, "problem");
    assert_contains(desk_do(desk, "set-slot P Train(0).Naer"), "Train(0).Naer\n  problem: ");
    assert_contains(desk_do(desk, "set-slot P Train(0).Near &&"), "problem");
    assert_contains(desk_refuses(desk, "set-slot P a} leads to {b"), "no braces");
    assert_contains(desk_refuses(desk, "set-slot P a // b"), "no braces");
    assert_contains(desk_refuses(desk, "set-slot Q true"), "there is no Q");
    assert_contains(desk_do(desk, "set-slot P Train(0).Near\nset-slot S {Train(0).Crossing}"),
                    "UPPAAL:  Train(0).Near --> Train(0).Crossing");
    assert_contains(desk_do(desk, "set-kind lasts-at-most\nset-slot N 20\nset-scope after\n"
                                  "set-slot Q gone[1]!"),
                    "From the first gone[1]! on, Train(0).Near holds for at most 20 time units");
    assert_string_equal(formula_of(desk, "query 6"),
                        "pattern: {Train(0).Near} lasts at most 20 after {gone[1]!}");
    assert_contains(desk_do(desk, "run 6"), "holds");
    assert_contains(desk_do(desk, "set-slot N 19\nrun 6"), "is too long");
    assert_contains(desk->said->str, "trace loaded");
    assert_contains(desk_do(desk, "last"), "Train(0).Near: true at step");
    assert_contains(desk_do(desk, "undo\npattern 6"), "N:       20");
    assert_contains(desk_do(desk, "speech on\npattern"),
                    "fails: P from time 1 to 5 and from time 9 to 14; Q");
    assert_contains(desk_do(desk, "add-pattern never {Gate.Open} after {TRAINS < 0}\nrun 7"),
                    "premise 'TRAINS < 0' is never true");
}

static void the_builder_chooses_the_runs_that_count(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("examples/door.xml");
    assert_contains(desk_do(desk, "pattern 3\nset-query settings order=bfs fairness=weak\npattern"),
                    "runs:    those on which a process");
    assert_contains(desk_do(desk, "set-runs advancing\nrun 3"), "query 3: holds");
    assert_string_equal(desk_text(desk, "query 3", FIELD_SETTINGS), "order=bfs zeno=ignore");
    assert_contains(desk_do(desk, "set-runs all\nrun 3"), "query 3: FAILS");
    assert_string_equal(desk_text(desk, "query 3", FIELD_SETTINGS), "order=bfs");
    assert_lacks(desk_do(desk, "pattern 8"), "runs:");
    assert_contains(desk_do(desk, "add-query A<> Door.Open\nset-runs both\nrun 9"),
                    "query 9: holds");
}

static void a_named_condition_is_reused_and_changes_everywhere(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("examples/train-gate.xml");
    desk_do(desk, "add-pattern {coming: Train(0).Near} precedes {Train(0).Crossing} // why\n"
                  "add-query ltl: G ({coming} -> F {Train(0).Crossing})\n"
                  "add-pattern coming lasts at most 20\nname-condition over Train(0).Crossing");
    assert_string_equal(formula_of(desk, "query 7"),
                        "ltl: G ({coming: Train(0).Near} -> F {over: Train(0).Crossing})");
    assert_contains(desk_do(desk, "set-slot P coming: Train(1).Near"), "coming holds for at most");
    desk_do(desk, "rename-symbol Train.Near Close");
    assert_string_equal(
        formula_of(desk, "query 6"),
        "pattern: {coming: Train(1).Close} precedes {over: Train(0).Crossing} // why");
    assert_contains(desk_do(desk, "conditions"), "coming: Train(1).Close\nover: Train(0).Crossing");
    assert_contains(desk_refuses(desk, "name-condition near Gate.Open"), "another name");
    assert_contains(desk_refuses(desk, "name-condition free Gate.Open"), "fill a slot");
}

static void the_model_and_the_conditions_keep_their_names_apart(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk =
        desk_from_xta("bool busy; int n; process P() { int own; state A, B; init A; } system P;");
    desk_do(desk, "add-pattern never {busy}\nadd-pattern eventually {hot: P.B}");
    assert_contains(desk_refuses(desk, "set-slot P busy: n > 0"), "another name");
    assert_string_equal(formula_of(desk, "query 1"), "pattern: never {busy}");
    assert_contains(desk_refuses(desk, "rename-symbol n hot"), "names a condition in query 2");
    desk_do(desk, "rename-symbol P.own hot\nadd-query ltl: {n: P.B} U {n: P.B}\n"
                  "add-query ltl: {P.B} U ({} || {P.B})\nrename-symbol P.B C");
    assert_string_equal(formula_of(desk, "query 3"), "ltl: {n: P.C} U {n: P.C}");
    assert_string_equal(formula_of(desk, "query 4"), "ltl: {P.C} U ({} || {P.C})");
}

static void a_slot_that_is_left_out_is_told(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = run_tazone(
        "add-pattern {press!} leads to {Door.Open} within 3 after {Door.Opening}\n"
        "set-scope between\nset-kind response-sooner\nset-scope before\nset-kind absence\n",
        "--plain", source_path("examples/door.xml"), NULL);
    assert_contains(run->out, "no place for Q (Door.Opening); undo");
    assert_contains(run->out, "no place for S (Door.Open) and N (3)");
    g_auto(GStrv) between = g_strsplit(run->out, "no place", -1);
    assert_int_equal(g_strv_length(between), 3);
}

static void a_failure_because_time_stops_says_so(G_GNUC_UNUSED void **state)
{
    static const char *const QUERIES[] = {"ltl: F {P.B}", "pattern: eventually {P.B}",
                                          "pattern: {P.A} leads to {P.B}", "A<> P.B"};
    g_autoptr(Desk) desk = desk_from_xta("clock x; process P() { state A { x <= 1 }, B; init A;"
                                         "trans A -> A {}, A -> B {}; } system P;");
    for (size_t i = 0; i < G_N_ELEMENTS(QUERIES); i++) {
        g_autofree char *lines = g_strdup_printf("add-query %s\nrun %zu", QUERIES[i], i + 1);
        assert_contains(desk_do(desk, lines), "zeno=ignore leaves such runs out");
    }
    assert_contains(desk_do(desk, "last"), "step 1 repeats for ever while no time passes");
    assert_contains(desk_do(desk, "add-query A<> x > 0\nrun 5"), "FAILS");
    assert_lacks(desk->said->str, "zeno=ignore");
}

static void completion_knows_the_words_the_names_and_the_operators(G_GNUC_UNUSED void **state)
{
    static const char *const CASES[][2] = {
        {"add-query lt", "add-query ltl:"},
        {"add-query ltl: {true} U", "add-query ltl: {true} U"},
        {"add-query ltl: G {Door.Openi", "add-query ltl: G {Door.Opening"},
        {"add-query pattern: {true} rec", "add-query pattern: {true} recurs"},
        {"add-pattern lasts-at-m", "add-pattern lasts-at-most"},
        {"add-pattern never {true} bet", "add-pattern never {true} between"},
        {"set-slot P openi", "set-slot P opening: Door.Opening"},
        {"set-slot P pre", "set-slot P press!"},
    };
    g_autoptr(Desk) desk = desk_new("examples/door.xml");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        size_t start;
        g_autoptr(GPtrArray) rows = commands_complete(desk->commands, CASES[i][0], &start);
        assert_int_equal(rows->len, 1);
        g_autofree char *line =
            g_strdup_printf("%.*s%s", (int)start, CASES[i][0], ((Row *)rows->pdata[0])->command);
        assert_string_equal(line, CASES[i][1]);
    }
}

#define PLAIN_PATTERN "pattern: never {shut: 1 > 2 || false}"
#define PLAIN_QUERY "A[] not (1 > 2 || false)"

static void a_pattern_is_saved_as_a_plain_query_and_reopens(G_GNUC_UNUSED void **state)
{
    static const char *const FILES[][3] = {
        {"m.xml", "m.xml", "<formula>A[] not (1 &gt; 2 || false)</formula>"},
        {"m.xta", "m.q", "*/\n" PLAIN_QUERY},
        {"project", "project/Queries.json", "\"" PLAIN_QUERY "\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        const char *path = scratch_path(scratch, FILES[i][0]);
        g_autoptr(Run) saving = run_tazone(
            "add-query " PLAIN_PATTERN "\nset-query comment Mine\nsave\n", "--plain", path, NULL);
        assert_int_equal(saving->status, 0);
        g_autofree char *text = read_text(scratch_path(scratch, FILES[i][1]));
        assert_contains(text, FILES[i][2]);
        g_autoptr(Run) opening =
            run_tazone("pattern 1\nrun\nqueries\nsave\n", "--plain", path, NULL);
        assert_contains(opening->out, "shut never holds");
        assert_contains(opening->out, "query 1: holds");
        assert_contains(opening->out, "Mine");
        assert_lacks(opening->out, "tazone/1");
        g_autofree char *again = read_text(scratch_path(scratch, FILES[i][1]));
        assert_string_equal(again, text);
    }
}

static void check_uppaal_names_just_what_uppaal_cannot_run(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *model =
        scratch_write(scratch, "m.xta", "process P() { state A; init A; } system P;");
    const char *note = "/*\ntazone/1 {\"pattern\": \"" PLAIN_PATTERN "\"}\n*/\n";
    g_autofree char *queries = g_strconcat(note, PLAIN_QUERY "\n", note, "A[] not P.A\n",
                                           "pattern: always {P.A}\nltl: G {P.A}\n"
                                           "pattern: {P.A} lasts at least 2\n",
                                           NULL);
    scratch_write(scratch, "m.q", queries);
    g_autoptr(Run) check = run_tazone(NULL, "check", "--uppaal", model, NULL);
    assert_int_equal(check->status, 2);
    assert_lacks(check->err, "query 1");
    assert_lacks(check->err, "query 2");
    assert_contains(check->err, "its query for this one is A[] P.A");
    assert_contains(check->err, "cannot check an LTL query");
    assert_contains(check->err, "no query for this pattern");
    /* The second formula was changed behind the pattern's back. */
    g_autoptr(Run) verify = run_tazone(NULL, "verify", model, "--only", "2", NULL);
    assert_int_equal(verify->status, 1);
    g_autoptr(Run) saving = run_tazone("add-location B\nsave\n", "--plain", model, NULL);
    g_autofree char *kept = read_text(scratch_path(scratch, "m.q"));
    assert_string_equal(kept, queries);
}

static void the_command_line_explains_and_checks_a_pattern(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) list = run_tazone(NULL, "pattern", NULL);
    assert_contains(list->out, "P leads to S within N");
    g_autoptr(Run) one = run_tazone(NULL, "pattern", "never {c!}", "after {q}", "--json", NULL);
    assert_contains(one->out, "From the first q on, c! never happens.");
    assert_contains(one->out, "ltl: !{q} W ({q} && (G !{c!}))");
    g_autoptr(Run) wrong = run_tazone(NULL, "pattern", "sometimes {p}", NULL);
    assert_int_equal(wrong->status, 2);
    g_autoptr(Run) event = run_tazone(NULL, "pattern", "{c!} recurs within 3", NULL);
    assert_contains(event->out, "P:       c!\n  N:       3\n");
    assert_contains(event->out, "passes:  P..PPP\n  fails:   P...PP\n");
    g_autoptr(Run) nearly = run_tazone(NULL, "pattern", "{p} lasts 4", NULL);
    assert_contains(nearly->err, "expected 'at', 'more' or 'less', but found '4'");
    g_autoptr(Run) bare = run_tazone(NULL, "pattern", "never Door.Open", NULL);
    assert_contains(bare->err, "inside braces");
    g_autoptr(Run) verify =
        run_tazone(NULL, "verify", source_path("examples/door.xml"), "--zeno", "ignore", "-q",
                   "pattern: opening leads to open within 3", NULL);
    assert_int_equal(verify->status, 0);
}

static void what_verify_refuses_is_not_explained(G_GNUC_UNUSED void **state)
{
    static const char *const CASES[][2] = {
        {"pattern: {press!} lasts at least 2", "a synchronisation takes no time"},
        {"pattern: {press!} at most 21 times", "from 0 to 20, but this is 21"},
        {"pattern: {Door.Open} lasts less than 0", "from 1 to 2147483647, but this is 0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Run) explained = run_tazone(NULL, "pattern", CASES[i][0], NULL);
        g_autoptr(Run) verified =
            run_tazone(NULL, "verify", source_path("examples/door.xml"), "-q", CASES[i][0], NULL);
        assert_int_equal(explained->status, 2);
        assert_contains(explained->err, CASES[i][1]);
        assert_contains(verified->err, CASES[i][1]);
        g_autoptr(Desk) desk = desk_new("examples/door.xml");
        g_autofree char *line = g_strconcat("add-pattern ", CASES[i][0], NULL);
        assert_contains(desk_do(desk, line), "This cannot be checked: ");
        assert_lacks(desk->said->str, "On every run");
        assert_lacks(desk->said->str, "passes:");
    }
}

static void a_requirement_that_holds_for_lack_of_runs_is_warned_of(G_GNUC_UNUSED void **state)
{
    static const char *const CASES[][4] = {
        {"1", "count", "pattern: {lost!} leads to {P.Stuck}", "premise 'lost!' is never true\n"},
        {"1", "count", "ltl: G ({go!} -> {P.Stuck})", NULL},
        {"1", "count", "pattern: {P.Stuck} lasts at most 1", NULL},
        {"1", "ignore", "pattern: {P.Stuck} leads to {P.Idle} within 3",
         "'P.Stuck' is never true on a run on which time goes on"},
        {"1", "ignore", "pattern: {go!} leads to {P.Idle}", "'go!' is never true on a run"},
        {"1", "ignore", "P.Stuck --> P.Idle", "'P.Stuck' is never true on a run"},
        {"1", "ignore", "A[] P.Stuck imply !P.Idle", NULL},
        {"1", "ignore", "P.Idle --> !P.Stuck", NULL},
        {"0", "ignore", "A<> false", "leaves out every run"},
        {"0", "ignore", "pattern: {go!} leads to {P.Idle}", "leaves out every run"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    const char *model =
        scratch_write(scratch, "m.xta",
                      "const int MAY_WAIT = 1; broadcast chan go, lost; process P() { clock x;\n"
                      "state Idle { MAY_WAIT || x <= 1 }, Stuck; urgent Stuck; init Idle;\n"
                      "trans Idle -> Stuck { sync go!; }; } system P;");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *setting = g_strconcat("MAY_WAIT=", CASES[i][0], NULL);
        g_autoptr(Run) run = run_tazone(NULL, "verify", model, "--set", setting, "--zeno",
                                        CASES[i][1], "-q", CASES[i][2], NULL);
        assert_int_equal(run->status, 0);
        if (CASES[i][3])
            assert_contains(run->err, CASES[i][3]);
        else
            assert_string_equal(run->err, "");
    }
}

static void the_builder_works_from_the_keyboard(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "4 f");
    tmux_type(tmux, "lasts-at-most\r");
    tmux_expect_at_cursor(tmux, "P:");
    tmux_type(tmux, "\rTrain(0).Cro\t\r");
    tmux_expect_at_cursor(tmux, "N:");
    tmux_type(tmux, "\r77");
    tmux_expect(tmux, ":set-slot N 77");
    tmux_press(tmux, "Escape");
    tmux_expect_at_cursor(tmux, "N:");
    tmux_expect(tmux, "N:       (to fill in");
    tmux_type(tmux, "\r3\r");
    tmux_expect(tmux, "Train(0).Crossing holds for at most 3 time units");
    tmux_expect(tmux, "fails:   .PPPP..");
    tmux_expect(tmux, "time:    0    5");
    tmux_expect_at_cursor(tmux, "run it");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "is too long");
    tmux_press(tmux, "4 Enter");
    tmux_expect(tmux, "Pattern of query 6");
}

static bool is_offered(Desk *desk, const char *line, const char *word)
{
    size_t start;
    g_autoptr(GPtrArray) rows = commands_complete(desk->commands, line, &start);
    for (unsigned i = 0; i < rows->len; i++)
        if (g_str_equal(((Row *)rows->pdata[i])->command, word))
            return true;
    return false;
}

static void a_slot_is_offered_clocks_only_where_it_takes_them(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *pattern;
        bool timed;
    } CASES[] = {{"absence", true},
                 {"{go!} leads to {P.A}", true},
                 {"{P.A} leads to {go!}", false},
                 {"never {} after {P.A}", false},
                 {"lasts-at-most", false}};
    g_autoptr(Desk) desk = desk_from_xta(
        "clock x; chan go, row[2]; process P() { clock y; state A; init A; } system P;");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *line = g_strconcat("add-pattern ", CASES[i].pattern, NULL);
        desk_do(desk, line);
        assert_int_equal(is_offered(desk, "set-slot P ", "x"), CASES[i].timed);
        assert_int_equal(is_offered(desk, "set-slot P P.", "y"), CASES[i].timed);
        assert_int_equal(is_offered(desk, "set-slot P d", "deadlock"), CASES[i].timed);
        assert_true(is_offered(desk, "set-slot P P.", "A"));
    }
    assert_false(is_offered(desk, "add-query ltl: G {", "x"));
    assert_true(is_offered(desk, "add-query ltl: G {", "go!"));
    assert_true(is_offered(desk, "add-query ltl: G {", "row"));
}

static void a_failure_in_a_time_lock_says_so(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *setting, *fairness, *query;
        bool hinted;
    } CASES[] = {
        {"LOCKS=1", "none", "A<> P.C", true},        {"LOCKS=1", "none", "P.A --> P.C", true},
        {"LOCKS=1", "none", "ltl: F {P.C}", true},   {"LOCKS=1", "none", "A[] not deadlock", false},
        {"LOCKS=1", "none", "ltl: G !{P.B}", false}, {"LOCKS=0", "none", "A<> P.C", false},
        {"LOCKS=0", "weak", "A<> P.C", false},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    const char *model =
        scratch_write(scratch, "m.xta",
                      "const int LOCKS = 1; process P() { clock x; state A { x <= 1 },\n"
                      "B { !LOCKS || x <= 2 }, C; init A; trans A -> B {}, A -> C {}; } system P;");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Run) run =
            run_tazone(NULL, "verify", model, "--set", CASES[i].setting, "--fairness",
                       CASES[i].fairness, "-q", CASES[i].query, NULL);
        assert_int_equal(run->status, 1);
        assert_int_equal(strstr(run->out, "zeno=ignore leaves such runs out") != NULL,
                         CASES[i].hinted);
    }
}

int main(void)
{
    g_autoptr(Scratch) isolation = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_requirement_is_built_step_by_step),
        cmocka_unit_test(the_builder_chooses_the_runs_that_count),
        cmocka_unit_test(a_named_condition_is_reused_and_changes_everywhere),
        cmocka_unit_test(the_model_and_the_conditions_keep_their_names_apart),
        cmocka_unit_test(a_slot_that_is_left_out_is_told),
        cmocka_unit_test(a_failure_because_time_stops_says_so),
        cmocka_unit_test(completion_knows_the_words_the_names_and_the_operators),
        cmocka_unit_test(a_pattern_is_saved_as_a_plain_query_and_reopens),
        cmocka_unit_test(check_uppaal_names_just_what_uppaal_cannot_run),
        cmocka_unit_test(the_command_line_explains_and_checks_a_pattern),
        cmocka_unit_test(what_verify_refuses_is_not_explained),
        cmocka_unit_test(a_requirement_that_holds_for_lack_of_runs_is_warned_of),
        tmux_test(the_builder_works_from_the_keyboard),
        cmocka_unit_test(a_slot_is_offered_clocks_only_where_it_takes_them),
        cmocka_unit_test(a_failure_in_a_time_lock_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
