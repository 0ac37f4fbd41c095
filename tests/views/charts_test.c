/* Charts and exports of a trace, from commands, from the command line and on the screen. */
#include "tests/screen/tmux.h"
#include "tests/shell/desk.h"
#include "tests/support/models.h"
#include "tests/support/program.h"

#include "tui/views/export.h"

#include <jansson.h>
#include <libxml/parser.h>
#include <string.h>

static const char RELAY[] = "tests/report/relay.xml";

/* Of the relay's first query, after one round. The caller frees it. */
static char *exported(const char *format, const char *names)
{
    g_autoptr(Run) run =
        run_tazone(NULL, "trace", source_path(RELAY), "--only", "1", "--set", "ROUNDS=1", "--ascii",
                   "--format", format, names ? "--show" : NULL, names, NULL);
    assert_int_equal(run->status, 1);
    return g_steal_pointer(&run->out);
}

static void assert_exported(const char *format, const char *names, const char *wanted)
{
    g_autofree char *text = exported(format, names);
    assert_string_equal(text, wanted);
}

static void the_chart_has_a_column_for_each_process(G_GNUC_UNUSED void **state)
{
    assert_exported("chart", NULL,
                    "step  time  Sender   Receiver\n"
                    "   0  0     Idle     Even\n"
                    "   1  2     Ready    |\n"
                    "   2  2     o- put -->\n"
                    "            Idle     Odd\n"
                    "            end: query fails here\n");
    assert_exported("chart", "Receiver",
                    "step  time  Receiver\n"
                    "   0  0     Even\n"
                    "   2  2     > put from Sender\n"
                    "            Odd\n"
                    "            end: query fails here\n");
    assert_exported("chart-list", NULL,
                    "step 0, time 0: Sender starts in Idle; Receiver starts in Even\n"
                    "step 1, time 2: Sender goes to Ready\n"
                    "step 2, time 2: Sender sends put to Receiver; Sender goes to Idle; Receiver "
                    "goes to Odd\nend: query fails here\n");
}

static void the_timeline_has_a_lane_for_each_name(G_GNUC_UNUSED void **state)
{
    assert_exported("timeline", "Sender, debt Sender.x",
                    "time      0                                   2\n"
                    "step      0                                   1      2\n"
                    "Sender    |Idle-------------------------------|Ready-|Idle-\n"
                    "debt      |0-----------------------------------------|-1---\n"
                    "Sender.x  |0..................................|0...........\n");
    assert_exported("timeline-list", "last",
                    "last[0] is false, from step 0 at time 0 to the end at time 2\n"
                    "last[1] is false, from step 0 at time 0 to time 2\n"
                    "last[1] is true, from step 2 at time 2 to the end at time 2\n");
}

static void figures_are_well_formed(G_GNUC_UNUSED void **state)
{
    for (int i = 0; i < 2; i++) {
        g_autofree char *svg = exported(i ? "timeline-svg" : "chart-svg", NULL);
        g_autofree char *tikz = exported(i ? "timeline-tikz" : "chart-tikz", NULL);
        xmlDoc *parsed = xmlReadDoc(BAD_CAST svg, NULL, NULL, XML_PARSE_NONET);
        assert_non_null(parsed);
        xmlFreeDoc(parsed);
        assert_contains(svg, i ? ">last[1]</text>" : ">put</text>");
        assert_contains(tikz, "{Ready};");
        assert_true(g_str_has_suffix(tikz, "\\end{tikzpicture}\n"));
    }
}

static void tables_hold_every_step(G_GNUC_UNUSED void **state)
{
    assert_exported(
        "csv", "Sender,debt,Sender.x",
        "trace.step,trace.time,trace.delay,trace.channel,trace.moves,\"Sender\",\"debt\","
        "\"Sender.x\"\r\n"
        "0,0,0,,,\"Idle\",0,0\r\n"
        "1,2,2,,\"Sender: Idle -> Ready\",\"Ready\",0,0\r\n"
        "2,2,0,\"put\",\"Sender: Ready -> Idle; Receiver: Even -> Odd\",\"Idle\",-1,0\r\n");
    g_autofree char *vcd = exported("vcd", "Receiver,debt,last[1]");
    assert_contains(vcd, "$scope module globals $end\n$var integer 32 s2 debt $end\n"
                         "$var wire 1 s3 last(1) $end\n$upscope $end\n"
                         "$scope module Receiver $end\n$var wire 1 s4 in_Even $end\n");
    assert_contains(
        vcd, "#2\nb1 s0\nb10 s0\n1s1\n0s4\n1s5\nb11111111111111111111111111111111 s2\n1s3\n");
    g_autofree char *text = exported("json", NULL);
    json_t *json = json_loads(text, 0, NULL);
    assert_int_equal(json_array_size(json_object_get(json, "steps")), 2);
    json_decref(json);
}

static void a_dump_keeps_fractions_of_time_exact(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = run_tazone(NULL, "trace", source_path(RELAY), "-q",
                                    "E<> Sender.x > 0 && Sender.x < 1", "--format", "vcd", NULL);
    assert_int_equal(run->status, 0);
    assert_contains(run->out, "$timescale 100 ms $end");
    assert_contains(run->out, "\n#5\nb1 s0\nr0.5 ");
}

static void names_stay_text_in_every_format(G_GNUC_UNUSED void **state)
{
    g_autoptr(Document) document = document_new();
    ElementId component =
        document_insert(document, NO_ELEMENT, ELEMENT_COMPONENT, MODEL_ELEMENT, AT_END);
    ElementId location = document_insert(document, NO_ELEMENT, ELEMENT_LOCATION, component, AT_END);
    document_set(document, location, FIELD_NAME, "=A(\"x\") $end <b>\033[2J\\");
    g_autoptr(Trace) trace = trace_new();
    trace->ticks_per_unit = 1;
    g_array_append_vals(trace->processes,
                        &(TraceProcess){g_strdup("@P"), component, .initial = location}, 1);
    static const struct {
        TraceFormat format;
        const char *wanted;
    } cases[] = {
        {EXPORT_CSV, ",\"'@P\"\r\n0,0,0,,,\"'=A(\"\"x\"\") $end <b>^[[2J\\\"\r\n"},
        {EXPORT_VCD, " in_=A(\"x\")__end_<b>^((2J_ $end"},
        {EXPORT_CHART, "<b>^[[2J"},
        {EXPORT_CHART_SVG, "&lt;b&gt;"},
        {EXPORT_TIMELINE_TIKZ, "\\symbol{36}end"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            trace_export(document, trace, &(TraceExport){cases[i].format}, NULL);
        assert_contains(text, cases[i].wanted);
    }
}

static void mistakes_on_the_command_line_are_named(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *model = scratch_copy(scratch, RELAY);
    const char *const cases[][7] = {
        {"choose one with --only", "trace", model},
        {"query 2 is satisfied, and has no trace", "trace", model, "--only=2"},
        {"no process or variable \"Sendr\"", "trace", model, "--only=1", "--show=Sendr"},
        {"sent is no process", "trace", model, "--only=1", "--show=sent"},
        {"--format takes json|", "trace", model, "--format=svg"},
        {"needs -o FILE.html", "report", model},
        {"a name for a model", "report", model, "-o", model},
        {"cannot write", "report", model, "-o", scratch_path(scratch, "none/report.html")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_tazone_with(NULL, cases[i] + 1, NULL);
        assert_contains(run->err, cases[i][0]);
        assert_int_equal(run->status, 2);
    }
}

static void commands_export_what_is_shown(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(RELAY);
    const char *path = scratch_path(desk->scratch, "out");
    assert_contains(desk_refuses(desk, "chart"), "no trace");
    assert_lacks(desk_do(desk, "run 1\ntimeline sent"), "Sender");
    assert_contains(desk_refuses(desk, "chart-only nothing"), "no process or variable");
    assert_int_equal(desk_try(desk, "export-trace timeline-list %s", path), REPLY_DONE);
    g_autofree char *list = read_text(path);
    assert_contains(list, "sent is 2, from step 4 at time 4 to time 6\n");
    assert_lacks(list, "Sender");
    assert_contains(desk_do(desk, "timeline *"), "Sender");
    assert_int_equal(desk_try(desk, "export-trace! json %s", path), REPLY_DONE);
    assert_int_equal(desk_try(desk, "open-trace %s", path), REPLY_DONE);
    assert_contains(desk_do(desk, "chart-list"), "step 6, time 6: Sender sends put");
    assert_int_equal(desk_try(desk, "report %s", path), REPLY_QUESTION);
    assert_int_equal(desk_try(desk, "report! %s", path), REPLY_DONE);
    assert_contains(desk->said->str, "shown as not run: 2");
    g_autofree char *page = read_text(path);
    assert_contains(page, "\"word\":\"FAILS\"");
    assert_lacks(page, "<img");
    desk_do(desk, "declare int more;");
    assert_int_equal(desk_try(desk, "report! %s", path), REPLY_FAILED);
}

static void a_long_chart_is_printed_around_the_current_step(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(
        desk,
        "declare int n;\nadd-edge Start Start\nset update n++\nadd-query E<> Main.n == 2000\nrun");
    const char *said = desk_do(desk, "step 1000\nchart");
    assert_contains(said, "Main\n 750  0 ");
    assert_contains(said, "\n1249  0     Start\nthat is the part");
    assert_contains(desk_do(desk, "last\ntimeline"), "2000");
    assert_lacks(desk->said->str, "1500");
}

static void each_run_keeps_its_figures_log_and_settings(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(RELAY);
    assert_contains(desk_refuses(desk, "statistics 2"), "no finished run");
    assert_contains(desk_do(desk, "run 1\nset settings order=dfs\nrun 1\nstatistics 1"),
                    "steps of the trace: 6\nmodel time of the trace: 6\n");
    assert_contains(desk_do(desk, "run-log"), "answer: not-satisfied");
    const char *said = desk_do(desk, "set settings order=bfs\nrun-settings");
    assert_contains(said, "outdated");
    assert_contains(said, "order: dfs;");
}

static void the_panel_follows_the_steps_and_moves_them(void **state)
{
    Tmux *tmux = *state;
    scratch_copy(tmux->scratch, RELAY);
    tmux_start(tmux, "relay.xml");
    tmux_expect(tmux, "4 Queries");
    tmux_press(tmux, "4 r");
    tmux_expect(tmux, "FAILS");
    tmux_press(tmux, "< 5 C");
    tmux_expect(tmux, "8 Sequence chart");
    tmux_press(tmux, "Down Down");
    tmux_expect_at_cursor(tmux, "   2  2     o─ put ──>");
    tmux_expect(tmux, "Sender sends put to Receiver");
    tmux_press(tmux, "T Right");
    tmux_expect(tmux, "@3");
    tmux_press(tmux, "G");
    tmux_expect_at_cursor(tmux, "@s3 (step 3)");
    tmux_press(tmux, "p");
    tmux_expect_at_cursor(tmux, "@s2 (step 2)");
    tmux_press(tmux, "End Enter");
    tmux_expect(tmux, "Sender.Quit, Receiver.Odd");
    tmux_press(tmux, "#");
    tmux_expect(tmux, "states stored");
    tmux_press(tmux, "Escape");
    tmux_expect_no(tmux, "states stored");
    tmux_press(tmux, "x");
    tmux_expect_no(tmux, "State graph");
}

static void a_witness_ends_where_the_query_holds(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = run_tazone(NULL, "verify", source_path(RELAY), "-q", "E<> Sender.Ready",
                                    "--trace", "some", NULL);
    assert_contains(run->out, "end: query holds here");
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chart_has_a_column_for_each_process),
        cmocka_unit_test(the_timeline_has_a_lane_for_each_name),
        cmocka_unit_test(figures_are_well_formed),
        cmocka_unit_test(tables_hold_every_step),
        cmocka_unit_test(a_dump_keeps_fractions_of_time_exact),
        cmocka_unit_test(names_stay_text_in_every_format),
        cmocka_unit_test(mistakes_on_the_command_line_are_named),
        cmocka_unit_test(commands_export_what_is_shown),
        cmocka_unit_test(a_long_chart_is_printed_around_the_current_step),
        cmocka_unit_test(each_run_keeps_its_figures_log_and_settings),
        tmux_test(the_panel_follows_the_steps_and_moves_them),
        cmocka_unit_test(a_witness_ends_where_the_query_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
