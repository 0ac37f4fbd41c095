/* The state graph: against the searches, and through its commands. */
#include "tests/shell/desk.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

#include "engine/query/query.h"
#include "tui/views/atlas.h"
#include "tui/views/lanes.h"

#include <string.h>

static Answer *answer_of(const Document *document, const char *formula)
{
    g_autoptr(Network) network = network_from_document(document);
    g_autoptr(Property) property = property_from_text(network, formula);
    return query_run(network, property,
                     &(SearchSettings){.trace = TRACE_SOME, .reductions_off = true}, NULL);
}

static Atlas *atlas_of(const Document *document, const char *formula, const Trace *trace)
{
    Atlas *atlas = atlas_new(document, NULL, formula, trace, NULL);
    assert_non_null(atlas);
    return atlas;
}

static void a_whole_graph_has_the_discrete_states_of_a_search(G_GNUC_UNUSED void **state)
{
    static const char *const models[] = {"examples/train-gate.xml", "examples/fischer.xml",
                                         "examples/lamp.xml", "tests/report/relay.xml"};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(Document) document = document_from_file(source_path(models[i]));
        g_autoptr(Answer) answer = answer_of(document, "A[] true");
        g_autoptr(Atlas) atlas = atlas_of(document, NULL, NULL);
        atlas_explore(atlas, (AtlasNode){0}, G_MAXINT, 1000);
        assert_int_equal(state_graph_frontier(atlas->graph), 0);
        g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        for (uint32_t cell = 0; cell < cell_count(state_graph_legend(atlas->graph)); cell++)
            if (!cell_is_clock(state_graph_legend(atlas->graph), cell))
                g_array_append_val(cells, cell);
        g_autoptr(Quotient) discrete = quotient_new(atlas->graph, cells);
        assert_int_equal(quotient_size(discrete), answer->statistics.discrete);
    }
}

static void the_path_has_the_values_of_the_trace(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"examples/train-gate.xml", "E<> Train(2).Crossing && Train(0).Held && Train(1).Held"},
        {"examples/train-gate.xml", "Train(1).Held --> Train(2).Held"},
        {"examples/kitchen", "E<> deadlock"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Document) document = document_from_file(source_path(cases[i][0]));
        g_autoptr(Answer) answer = answer_of(document, cases[i][1]);
        const Trace *trace = answer->trace;
        assert_true(trace && trace->steps->len > 3);
        g_autoptr(Atlas) atlas = atlas_of(document, cases[i][1], trace);
        g_autoptr(Lanes) lanes = lanes_new(document, trace, NULL, LANES_ALL, NULL);
        const Process *processes = state_graph_network(atlas->graph)->processes;
        for (unsigned position = 0; position <= trace->steps->len; position++) {
            uint32_t node = state_graph_state_at(atlas->graph, position);
            assert_int_not_equal(node, NO_STATE);
            for (uint32_t cell = 0; cell < cell_count(trace); cell++) {
                int64_t value = state_graph_cell(atlas->graph, node, cell);
                if (!cell_is_clock(trace, cell))
                    assert_int_equal(
                        cell_value(trace, cell) ? value : processes[cell].locations[value].element,
                        lanes_value(lanes, position, cell));
            }
        }
    }
}

/* A receiver's guard cuts the middle out of the zone, so the broadcast without it has two pieces.
 */
static void the_path_takes_the_piece_that_the_trace_is_in(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {{"E<> P.B && Q.A && x > 5", "x > 4"},
                                           {"E<> P.B && Q.A && x < 1", "0 <= x < 2"}};
    g_autoptr(Document) document = document_from_xta(
        "clock x; broadcast chan c;"
        "process P() { state A, B; commit B; init A; trans A -> B { sync c!; }; }"
        "process Q() { state A, B; init A; trans A -> B { guard x >= 2 && x <= 4; sync c?; }; }"
        "system P, Q;");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Answer) answer = answer_of(document, cases[i][0]);
        g_autoptr(Atlas) atlas = atlas_of(document, cases[i][0], answer->trace);
        g_autoptr(GArray) zone =
            state_graph_zone(atlas->graph, state_graph_state_at(atlas->graph, 1));
        assert_string_equal(g_array_index(zone, Remark, 0).text, cases[i][1]);
        state_graph_unfold(atlas->graph, 0);
        assert_int_equal(state_graph_state(atlas->graph, 0)->arcs_out->len, 3);
    }
}

static void an_endless_graph_grows_only_as_asked(G_GNUC_UNUSED void **state)
{
    g_autoptr(Document) document = document_from_xta(ENDLESS_MODEL);
    g_autoptr(Atlas) atlas = atlas_of(document, NULL, NULL);
    assert_int_equal(state_graph_size(atlas->graph), 1);
    atlas_explore(atlas, (AtlasNode){0}, 500, 1000);
    assert_in_range(state_graph_size(atlas->graph), 501, 501 + MOST_ARCS_OUT);
    assert_true(state_graph_frontier(atlas->graph) > 0);
}

static void an_error_is_told_at_its_state(G_GNUC_UNUSED void **state)
{
    g_autoptr(Document) document = document_from_xta(
        "int[0, 1] n; process P() { state A; init A; trans A -> A { assign n++; }; } system P;");
    g_autoptr(Atlas) atlas = atlas_of(document, NULL, NULL);
    atlas_explore(atlas, (AtlasNode){0}, 10, 1000);
    g_autofree char *status = atlas_node_status(atlas, (AtlasNode){STATES_ALL, 1}, false);
    assert_contains(status, "error: ");
    assert_lacks(status, "no way out");
}

static void the_graph_and_the_stepper_follow_each_other(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("tests/report/relay.xml");
    const char *said = desk_do(desk, "run 1\nstep 2\nstates");
    assert_contains(said, "at s2 (current, on the path at step 2): Sender.Idle, Receiver.Odd\n"
                          "values: sent = 1, debt = -1, last[0] = false, last[1] = true\n"
                          "clocks: 0 <= Sender.x <= 3\n"
                          "to s3 (on the path at step 3): Sender Idle -> Ready\n");
    assert_contains(said, "to s7 (no way out): Sender Idle -> Quit");
    assert_contains(desk_do(desk, "state s7"), "at s7 (no way out): Sender.Quit");
    assert_contains(desk_do(desk, "values"), "step 2 of 6");
    assert_contains(desk_do(desk, "state 4\nvalues"), "step 4 of 6");
    assert_contains(desk_do(desk, "next\nstates"), "at s5 (current");
    assert_contains(desk_refuses(desk, "state s99"), "no node \"s99\"");
    assert_contains(desk_refuses(desk, "state p0"), "no node");
}

static void views_mark_each_others_counterparts(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("tests/report/relay.xml");
    desk_do(desk, "run 1\nstep 2\nstates\nunfold-states");
    assert_contains(desk_refuses(desk, "states merged"), "merge-states makes it");
    const char *said = desk_do(desk, "project-states Receiver");
    assert_contains(said, "projection onto Receiver: 2 groups of 9 states, complete");
    assert_contains(said,
                    "at p1 (current, on the path at step 2, counterpart of s2): Receiver.Odd");
    assert_contains(desk_do(desk, "merge-states debt"), "3 groups of 9 states");
    said = desk_do(desk, "state m1\nstates-view");
    assert_contains(said, "to s7 (no way out, counterpart of m1)");
    assert_contains(said, "from s1 (on the path at step 1):");
    assert_contains(desk_refuses(desk, "merge-states Sender.x"), "is a clock");
    assert_contains(desk_refuses(desk, "project-states sent"), "sent is no process");
    assert_contains(desk_refuses(desk, "merge-states snt"), "no process or variable \"snt\"");
}

static void covered_states_are_marked_also_in_dot(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(desk, "declare clock x;\nadd-edge Start Start\nset guard x >= 2\n"
                  "add-edge Start Start\nset guard x <= 5");
    assert_contains(desk_do(desk, "states"), "to s1 (covered by s0): Main Start -> Start #1");
    const char *path = scratch_path(desk->scratch, "states.dot");
    assert_int_equal(desk_try(desk, "export-states %s", path), REPLY_DONE);
    g_autofree char *dot = read_text(path);
    assert_contains(
        dot, "s1 [label=\"s1: covered by s0\\lMain.Start\\lMain.x >= 2\\l\", style=dashed];");
    assert_contains(dot, "s0 -> s1 [label=\"Main Start -> Start #1\\l\"];");
    desk_do(desk, "set guard x <=");
    assert_contains(desk_refuses(desk, "unfold-states"), "not shown");
    assert_contains(desk_refuses(desk, "states"), "the model has errors");
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_graph_has_the_discrete_states_of_a_search),
        cmocka_unit_test(the_path_has_the_values_of_the_trace),
        cmocka_unit_test(the_path_takes_the_piece_that_the_trace_is_in),
        cmocka_unit_test(an_endless_graph_grows_only_as_asked),
        cmocka_unit_test(an_error_is_told_at_its_state),
        cmocka_unit_test(the_graph_and_the_stepper_follow_each_other),
        cmocka_unit_test(views_mark_each_others_counterparts),
        cmocka_unit_test(covered_states_are_marked_also_in_dot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
