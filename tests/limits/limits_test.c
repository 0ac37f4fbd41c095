/* Crosses each limit of docs/limits.md with the real program. */
#include "core/lang/parser.h"
#include "tests/screen/tmux.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <string.h>
#include <unistd.h>

/* A sanitizer reserves terabytes of address space, so it cannot start under ulimit -v. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED 1
#elif defined(__has_feature)
#define SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define SANITIZED 0
#endif

enum { INVALID = 2, UNDECIDED = 3, SMALL_MIB = 256, LARGE_MIB = 3072 };

#define XTA(globals, parameters, labels)                                                           \
    globals "\nprocess P(" parameters ") { state A, B; init A; trans A -> B { " labels             \
            " }; }\nsystem P;"
#define XML(inside)                                                                                \
    "<nta>" inside "<template><name>P</name><location id='a'/><init ref='a'/></template>"          \
    "<system>system P;</system></nta>"
#define JSON(value) "{\"name\": \"P\", \"initial_location\": {}, \"vendor\": " value "}"

/* In `text`, each `...` is written `count` times; there # is the round and $ the next. */
typedef struct {
    const char *name; /* as docs/limits.md cites it */
    const char *file, *text;
    int count, status;
    const char *message;
    int mib;             /* the address space that it may take, if not SMALL_MIB */
    const char *formula; /* expanded like `text`; NULL asks for deadlock */
} Crossing;

static const Crossing CROSSINGS[] = {
    {"xml-elements", "m.xml", XML("`<a/>`"), 1000000, INVALID,
     "m.xml:1:4000002: error: the file has more elements than the limit of 1000000", 1024},
    {"xml-depth", "m.xml", XML("`<a>``</a>`"), 256, INVALID,
     "m.xml:1:771: error: elements are nested deeper than the limit of 256 levels"},
    {"xml-attributes", "m.xml", XML("<a` a#='>'`/>"), 257, INVALID,
     "m.xml:1:6: error: this element has more attributes than the limit of 256"},
    {"json-values", "p/P.json", JSON("[`0,`0]"), 1000000, INVALID,
     "more values than the limit of 1000000"},
    {"json-depth", "p/P.json", JSON("`[``]`"), 256, INVALID,
     "P.json:1:304: error: values are nested deeper than the limit of 256 levels"},
    {"text", "m.xml", XML("<declaration>`// &lt;..........\n`</declaration>"), 1200000, INVALID,
     "longer than the limit of 16 MiB"},
    {"words", "m.xta", XTA("int n;", "", "guard `(`n`)`;"), 60001, INVALID,
     "longer than the limit of 60000 words and signs"},
    {"nesting", "m.xta", XTA("int n;", "", "guard `n ? 1 : `1;"), 2501, INVALID,
     "nested deeper than the limit of 2500 levels"},
    {"chain", "m.xta", XTA("int n;", "", "guard `n + `n;"), 10001, INVALID,
     "longer than the limit of 10000 operations"},
    {"type-depth", "m.xta", XTA("int n`[1]`;", "", ""), 101, INVALID,
     "nested deeper than the limit of 100 levels"},
    {"instantiations", "m.xta", "process P0() { state A; init A; }\n`P$ = P#();\n`system P0;", 101,
     INVALID, "limit of 100"},
    {"array", "m.xta", XTA("int n[2000000000][2000000000];", "", ""), 0, INVALID,
     "holds more values than the limit of 4194304"},
    {"state", "m.xta", XTA("int a[4194304], b;", "", ""), 0, INVALID,
     "with 'b' the model holds more values than the limit of 4194304"},
    {"locals", "m.xta", XTA("void f(int a[4000000]) { int b[200000]; }", "", ""), 0, INVALID,
     "with 'b' the model holds more values than the limit of 4194304"},
    {"processes", "m.xta", XTA("", "const int[0,10000] i", ""), 0, INVALID,
     "more processes than the limit of 10000"},
    {"select", "m.xta", XTA("", "", "select i : int[0,1024], j : int[1,1024];"), 0, INVALID,
     "more combinations than the limit of 1048576"},
    {"integer", "m.xta", XTA("clock x;", "", "guard x > 2147483648;"), 0, INVALID,
     "larger than the largest integer, 2147483647"},
    {"constant-steps", "m.xta", XTA("int f() { while (true); } const int K = f();", "", ""), 0,
     INVALID, "more steps than the limit of 20000000"},
    {"errors", "m.xta", XTA("`int a# = b#;\n`", "", ""), 201, INVALID, "'b199' is not declared"},
    {"clocks", "m.xta", XTA("clock x[4097];", "", ""), 0, UNDECIDED,
     "more clocks than the limit of 4096"},
    {"function-steps", "m.xta", XTA("int n; void f() { while (n == 0); }", "", "assign f();"), 0,
     UNDECIDED, "the function f did not end within 10000000 steps"},
    {"ltl-atoms", "m.xta", XTA("int n;", "", ""), 62, INVALID, "at most 62 different atoms",
     .formula = "ltl: F (`{n == #} || `{n < 0})"},
    {"ltl-depth", "m.xta", XTA("", "", ""), 201, INVALID, "nested more than 200 deep",
     .formula = "ltl: `X `{P.B}"},
    {"ltl-operators", "m.xta", XTA("", "", ""), 64, UNDECIDED, "more than 63 temporal operators",
     .formula = "ltl: `X `{P.B}"},
    {"ltl-automaton", "m.xta", XTA("int n;", "", ""), 11, UNDECIDED, "too large",
     .formula = "ltl: `(X {n == #} && X {n == -$}) || `false"},
    {"ltl-states", "m.xta",
     "int n; process P() { state A, B; init A; trans A -> A {}, -> B {}, B -> A {}, -> B {}; }\n"
     "system P;",
     17, UNDECIDED, "too large", 1024, "ltl: G ({P.A} -> `X `{n == 0}) -> G {n == 0}"},
#if !SANITIZED /* these take a gigabyte without one */
    {"model-memory", "m.xta", XTA("int n;", "const int[1,9999] i", "guard `n + `i;"), 5000, INVALID,
     "needs more than the limit of 1024 MiB", LARGE_MIB},
    {"expansion", "m.xta", XTA("", "const int[1,5] p", "select i : int[1,1000000];"), 0, UNDECIDED,
     "larger than the limit of 4194304 edges", LARGE_MIB},
    {"instructions", "m.xta", XTA("int n;", "", "select i : int[1,30000]; guard `n * i + `n;"), 500,
     UNDECIDED, "16777216 instructions", LARGE_MIB},
#endif
};

static char *expanded(const char *pattern, int count)
{
    GString *text = g_string_new(NULL);
    g_auto(GStrv) parts = g_strsplit(pattern, "`", -1);
    for (unsigned i = 0; parts[i]; i++)
        for (int round = 0; round < (i % 2 ? count : 1); round++)
            for (const char *c = parts[i]; *c; c++)
                if (*c == '#' || *c == '$')
                    g_string_append_printf(text, "%d", round + (*c == '$'));
                else
                    g_string_append_c(text, *c);
    return g_string_free(text, FALSE);
}

/* Returns the path of the model: the file, or its folder if `file` names one. */
static const char *write_expanded(Scratch *scratch, const char *file, const char *pattern,
                                  int count)
{
    g_autofree char *text = expanded(pattern, count);
    const char *path = scratch_write(scratch, file, text);
    return strchr(file, '/') ? scratch_path(scratch, "p") : path;
}

static Run *verify_within(int mib, const char *model, const char *formula)
{
    g_autofree char *script =
        g_strdup_printf("%s %d; exec \"$TAZONE\" verify \"$1\" -q \"$2\" 2>&1",
                        SANITIZED ? ":" : "ulimit -v", mib << 10);
    return run_program("/bin/sh", NULL, (const char *[]){"-c", script, "sh", model, formula, NULL},
                       NULL);
}

static void assert_ends(const Run *run, int status, const char *message)
{
    assert_contains(run->out, message);
    assert_int_equal(run->status, status);
}

static void is_refused(void **state)
{
    const Crossing *crossing = *state;
    g_autoptr(Scratch) scratch = scratch_new();
    const char *model = write_expanded(scratch, crossing->file, crossing->text, crossing->count);
    g_autofree char *formula =
        expanded(crossing->formula ? crossing->formula : "A[] not deadlock", crossing->count);
    g_autoptr(Run) run = verify_within(crossing->mib ? crossing->mib : SMALL_MIB, model, formula);
    assert_ends(run, crossing->status, crossing->message);
    assert_lacks(run->out, "'b200'");
    g_autofree char *manual = read_text(source_path("docs/limits.md"));
    g_autofree char *citation = g_strdup_printf("`%s`", crossing->name);
    assert_contains(manual, citation);
}

static const char *write_zeros(Scratch *scratch, const char *name, off_t size)
{
    const char *path = scratch_write(scratch, name, "");
    assert_int_equal(truncate(path, size), 0);
    return path;
}

static void large_files_are_refused_unread(void **state G_GNUC_UNUSED)
{
    enum { MIB = 1 << 20, TOO_FEW_TO_READ_THEM = 100 };
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Run) file = verify_within(TOO_FEW_TO_READ_THEM,
                                        write_zeros(scratch, "m.xml", 64 * MIB + 1), "E<> true");
    assert_ends(file, INVALID, "m.xml: error: the file is larger than the limit of 64 MiB");
    write_zeros(scratch, "p/A.json", 64 * MIB);
    write_zeros(scratch, "p/B.json", 64 * MIB);
    write_zeros(scratch, "p/C.json", 1);
    g_autoptr(Run) folder =
        verify_within(TOO_FEW_TO_READ_THEM, scratch_path(scratch, "p"), "E<> true");
    assert_ends(folder, INVALID, "larger than the limit of 128 MiB in all");
    g_autofree char *command =
        g_strconcat("open-trace ", write_zeros(scratch, "t.json", 512 * MIB + 1), "\n", NULL);
    g_autoptr(Run) trace = run_tazone(command, "--plain", source_path("examples/lamp.xml"), NULL);
    g_autofree char *said = g_strconcat(trace->out, trace->err, NULL);
    assert_contains(said, "larger than the limit of 512 MiB");
}

static void a_model_at_the_limits_is_decided(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *file, *text;
        int count;
        const char *formula;
    } cases[] = {
        {"a.xml", XML("`<a>``</a>`"), 255, "E<> true"},
        {"b.xml", XML("<a` a#='\"'`/>"), 256, "E<> true"},
        {"c.xml", XML("<!-- <a `'' `--><declaration><![CDATA[// <a `'' `]]></declaration>"), 300,
         "E<> true"},
        {"d.xml", XML("<declaration>`// &lt;..........\n`</declaration>"), 50000, "E<> true"},
        {"a.xta", XTA("int n`[1]`;", "", ""), 100, "E<> P.B"},
        {"b.xta", XTA("", "const int[1,10000] i", ""), 0, "E<> P(10000).A"},
        {"c.xta", XTA("clock x;", "", "guard x > 2147483647;"), 0, "A[] P.B imply x > 2147483646"},
    };
    g_autoptr(Scratch) scratch = scratch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *model = write_expanded(scratch, cases[i].file, cases[i].text, cases[i].count);
        g_autoptr(Run) run = verify_within(SMALL_MIB, model, cases[i].formula);
        assert_ends(run, 0, "query 1: satisfied");
    }
}

static void a_large_machine_is_refused(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"5001", "more than the limit of 5000"},
        {"200001", "more than the limit of 200000 transitions"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        g_autofree char *text = g_strdup_printf(
            XTA("const int N = %s; chan c[N];", "", "select i : int[0,N-1]; sync c[i]!;"),
            cases[i][0]);
        g_autoptr(Run) run = run_tazone(NULL, "fsm", scratch_write(scratch, "m.xta", text),
                                        "determinise", "P", NULL);
        assert_contains(run->err, cases[i][1]);
        assert_int_equal(run->status, INVALID);
    }
}

/* Each set stands for the last 20 letters. */
static void a_long_comparison_is_refused(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *model = write_expanded(
        scratch, "m.xta",
        "chan a, b; process P() { state S, S0`, S$`; init S; trans S -> S { sync a!; }, "
        "-> S { sync b!; }, -> S0 { sync a!; }`, S# -> S$ { sync a!; }, -> S$ { sync b!; }`; } "
        "system P;",
        20);
    g_autoptr(Run) run = run_tazone(NULL, "fsm", model, "compare", "P", "P", "traces", NULL);
    assert_contains(run->err, "past the limit of 200000 sets");
}

/* The ten seconds are made one microsecond. */
static void a_slow_parse_is_given_up(void **state G_GNUC_UNUSED)
{
    g_autoptr(Parser) parser = parser_new();
    parser->patience = 1;
    g_autofree char *text = expanded("`int a#;`", 5000);
    g_autoptr(Syntax) syntax = syntax_parse(parser, ENTRY_DECLARATIONS, text);
    assert_contains(syntax->error, "cannot be read within 10 seconds");
}

#if !SANITIZED
/* Memory runs out at another place for each size: in each reader, the checker and the compiler. */
static void running_out_of_memory_is_said_in_words(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const struct {
        const char *model;
        int status;
        const char *message;
    } cases[] = {
        {write_expanded(scratch, "a.xml", XML("`<a b='c'/>`"), 900000), INVALID,
         "tazone: error: out of memory"},
        {write_expanded(scratch, "a.xta", XTA("`int a#;`", "", ""), 900000), INVALID,
         "tazone: error: out of memory"},
        {write_expanded(scratch, "p/P.json", JSON("[`{},`0]"), 490000), INVALID,
         "tazone: error: out of memory"},
        {write_expanded(scratch, "b.xta", XTA("int a[4000000];", "", "assign a[1]++;"), 0),
         UNDECIDED, "the checker ran out of memory"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        for (int mib = 80; mib <= 140; mib += 30) {
            g_autoptr(Run) run = verify_within(mib, cases[i].model, "E<> P.B");
            assert_ends(run, cases[i].status, cases[i].message);
        }
}

static void a_model_that_exhausts_the_memory_costs_only_its_own_row(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) scratch = scratch_new();
    write_expanded(scratch, "read.xml", XML("`<a b='c'/>`"), 900000);
    write_expanded(scratch, "checked.xta", XTA("int a[4000000];", "", "assign a[1]++;"), 0);
    write_expanded(scratch, "small.xta", XTA("", "", ""), 0);
    const char *script = "cd \"$1\"; ulimit -v 120000; set -- read.xml checked.xta small.xta;"
                         "\"$TAZONE\" check --json read.xml absent.xml;"
                         "exec \"$TAZONE\" verify \"$@\" -q 'E<> P.B' --csv -";
    g_autoptr(Run) run =
        run_program("/bin/sh", NULL,
                    (const char *[]){"-c", script, "sh", scratch_path(scratch, "."), NULL}, NULL);
    assert_ends(run, INVALID, "{\"model\": \"absent.xml\"");
    assert_contains(run->out, "\"read.xml\",invalid,");
    assert_contains(run->out, "while it was read, the checker ran out of memory");
    assert_contains(run->out, "\"checked.xta\",undecided,");
    assert_contains(run->out, "\"small.xta\",passed,");
}

static void the_ide_loses_no_edit_when_memory_runs_out(void **state)
{
    Tmux *tmux = *state;
    write_expanded(tmux->scratch, "large.xml", XML("`<a b='c'/>`"), 900000);
    tmux->environment = "sh -c 'ulimit -v 150000; exec \"$@\"' sh";
    tmux->expects_errors = true;
    tmux_open_example(tmux, "lamp.xml");
    tmux_type(tmux, ":add-location Added\r");
    tmux_expect(tmux, "[modified]");
    tmux_type(tmux, ":open-file large.xml\r");
    assert_int_equal(tmux_exit_status(tmux), INVALID);
    g_autofree char *errors = read_text(scratch_path(tmux->scratch, "errors"));
    g_autofree char *before = read_text(scratch_path(tmux->scratch, "modes-before"));
    g_autofree char *after = read_text(scratch_path(tmux->scratch, "modes-after"));
    assert_contains(errors, "out of memory");
    assert_string_equal(after, before);
    g_autofree char *folder =
        g_strconcat("XDG_STATE_HOME=", scratch_path(tmux->scratch, "state"), NULL);
    g_autoptr(Run) run =
        run_tazone_with("recover\nselect Added\n",
                        (const char *[]){"--plain", scratch_path(tmux->scratch, "lamp.xml"), NULL},
                        (const char *[]){folder, NULL});
    assert_int_equal(run->status, 0);
}
#endif

int main(void)
{
    const struct CMUnitTest others[] = {
        cmocka_unit_test(large_files_are_refused_unread),
        cmocka_unit_test(a_model_at_the_limits_is_decided),
        cmocka_unit_test(a_large_machine_is_refused),
        cmocka_unit_test(a_long_comparison_is_refused),
        cmocka_unit_test(a_slow_parse_is_given_up),
#if !SANITIZED
        cmocka_unit_test(running_out_of_memory_is_said_in_words),
        cmocka_unit_test(a_model_that_exhausts_the_memory_costs_only_its_own_row),
        tmux_test(the_ide_loses_no_edit_when_memory_runs_out),
#endif
    };
    struct CMUnitTest tests[G_N_ELEMENTS(CROSSINGS) + G_N_ELEMENTS(others)];
    for (size_t i = 0; i < G_N_ELEMENTS(CROSSINGS); i++)
        tests[i] = (struct CMUnitTest){.name = CROSSINGS[i].name,
                                       .test_func = is_refused,
                                       .initial_state = (void *)&CROSSINGS[i]};
    memcpy(tests + G_N_ELEMENTS(CROSSINGS), others, sizeof others);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
