/* Seeded edits, undos and runs race with the jobs. Whatever is shown as current at any moment must
 * be what a search of the document, as it is at that moment, gives. */
#include "tests/shell/desk.h"
#include "tests/support/test.h"

#include "core/model/names.h"
#include "tui/workspace/paths.h"
#include "tui/workspace/results.h"

enum { SEEDS = 5, EDITS = 50, LOCATIONS = 4, MOST_TURNS = 12 };

typedef struct {
    unsigned marks, answers, halts, edits_while_busy;
} Seen;

/* What the document gives, worked out in this process when first asked for. */
typedef struct {
    Network *network; /* NULL if it has errors */
    GHashTable *verdicts;
} Truth;

static bool holds(Truth *truth, const char *formula)
{
    assert_non_null(truth->network);
    if (!g_hash_table_contains(truth->verdicts, formula)) {
        g_autoptr(GPtrArray) diagnostics = diagnostics_new();
        g_autoptr(Property) property =
            property_new(truth->network, formula, NO_ELEMENT, diagnostics);
        g_autoptr(Answer) answer = query_run(truth->network, property, &(SearchSettings){0}, NULL);
        assert_in_range(answer->status, STATUS_SATISFIED, STATUS_NOT_SATISFIED);
        g_hash_table_insert(truth->verdicts, g_strdup(formula),
                            GINT_TO_POINTER(answer->status == STATUS_SATISFIED));
    }
    return g_hash_table_lookup(truth->verdicts, formula) != NULL;
}

static void compare_marks(const Model *model, const Element *component, Truth *truth, Seen *seen)
{
    g_autoptr(GPtrArray) locations = element_children(component, ELEMENT_LOCATION);
    for (unsigned i = 0; i < locations->len; i++) {
        const Element *location = locations->pdata[i];
        Reachability status = model_mark(model, location->id).status;
        if (status == REACHABILITY_PENDING || element_flag(component, FIELD_EXCLUDED))
            continue;
        g_autofree char *name = element_full_name(model_document(model), location);
        g_autofree char *formula = g_strconcat("E<> ", name, NULL);
        assert_int_equal(status,
                         holds(truth, formula) ? REACHABILITY_REACHABLE : REACHABILITY_UNREACHABLE);
        seen->marks++;
    }
}

static void compare(const Model *model, Truth *truth, Seen *seen)
{
    const GPtrArray *children = document_model(model_document(model))->children;
    for (unsigned i = 0; i < children->len; i++) {
        const Element *child = children->pdata[i];
        if (child->kind == ELEMENT_COMPONENT) {
            compare_marks(model, child, truth, seen);
            continue;
        }
        QueryResult result = model_query_result(model, child->id);
        if (result.state != QUERY_ANSWERED)
            continue;
        assert_int_equal(result.answer->status, !truth->network ? STATUS_INVALID
                                                : holds(truth, element_text(child, FIELD_FORMULA))
                                                    ? STATUS_SATISFIED
                                                    : STATUS_NOT_SATISFIED);
        seen->answers++;
    }
    bool halts = model_next_halt(model) != HALT_KIND_COUNT;
    if (halts || (model_deadlocks(model).done && truth->network)) {
        assert_int_equal(halts, holds(truth, "E<> deadlock"));
        seen->halts++;
    }
}

static void run(Desk *desk, const char *lines)
{
    g_auto(GStrv) each = g_strsplit(lines, "\n", -1);
    for (char **line = each; *line; line++)
        reply_free(commands_run(desk->commands, *line));
}

#define PICK(random, table) (table)[g_rand_int_range(random, 0, G_N_ELEMENTS(table))]

static void edit(Desk *desk, GRand *random)
{
    static const char *const components[] = {"open Main", "open Other"};
    static const char *const labels[] = {"set guard x >= 3",
                                         "set guard n == 1",
                                         "set guard n == 1 // 2",
                                         "set guard",
                                         "set guard n == /*1*/ 2",
                                         "set update n = 1",
                                         "set update x = 0",
                                         "set update n = 2",
                                         "set sync go!",
                                         "set sync go?",
                                         "delete",
                                         "set guard true",
                                         "set guard broken\nundo"};
    static const char *const others[] = {"undo",
                                         "undo",
                                         "redo",
                                         "undo\nundo",
                                         "exclude",
                                         "run 2",
                                         "run",
                                         "go-back 1",
                                         "declare // nothing",
                                         "select query 2\nset formula E<> Other.L3",
                                         "select query 2\nset formula A[] n < 2"};
    run(desk, PICK(random, components));
    g_autoptr(GPtrArray) edges = element_children(model_component(desk_model(desk)), ELEMENT_EDGE);
    int choice = g_rand_int_range(random, 0, 10);
    int from = g_rand_int_range(random, 0, LOCATIONS), to = g_rand_int_range(random, 0, LOCATIONS);
    if (choice < 2 || edges->len == 0) {
        desk_try(desk, "add-edge L%d L%d", from, to);
    } else if (choice < 3) {
        desk_try(desk, "select L%d", from);
        run(desk, to % 2 ? "set invariant x <= 2" : "set invariant nonsense");
        run(desk, to ? "" : "undo");
    } else if (choice < 6) {
        const Element *edge = edges->pdata[g_rand_int_range(random, 0, (int)edges->len)];
        model_select(desk_model(desk), edge->id);
        run(desk, PICK(random, labels));
    } else {
        run(desk, PICK(random, others));
    }
}

static void race(uint32_t seed, Seen *seen)
{
    static const char model[] =
        "chan go; int[0,2] n; clock x;\n"
        "process Main() { state L0, L1, L2, L3; init L0; trans L0 -> L1 {}, L1 -> L2 {}; }\n"
        "process Other() { state L0, L1, L2, L3; init L0; trans L0 -> L1 {}, L1 -> L0 {}; }\n"
        "system Main, Other;\n";
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Desk) desk = desk_new(NULL);
    workspace_settings(desk->workspace)->debounce_ms = 0;
    desk_do_format(desk, "open-file %s", scratch_write(desk->scratch, "race.xta", model));
    desk_do(desk, "add-query E<> Main.L2\nperiodic\nadd-query A[] n < 2");
    for (int edits = 0; edits < EDITS; edits++) {
        seen->edits_while_busy += model_is_busy(desk_model(desk));
        edit(desk, random);
        g_autoptr(GPtrArray) diagnostics = diagnostics_new();
        g_autoptr(Network) network =
            network_new(model_document(desk_model(desk)), NULL, diagnostics);
        g_autoptr(GHashTable) verdicts =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        int turns = g_rand_int_range(random, 0, MOST_TURNS);
        do
            compare(desk_model(desk), &(Truth){network, verdicts}, seen);
        while (turns-- > 0 && desk_turn(desk));
        if (!network && g_rand_boolean(random))
            run(desk, "undo");
    }
}

static void a_result_never_shows_against_another_revision(G_GNUC_UNUSED void **state)
{
    uint32_t seeds = number_from_environment("TAZONE_SEEDS", SEEDS);
    Seen seen = {0};
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        print_message("seed %u\n", seed);
        race(seed, &seen);
    }
    print_message("compared %u marks, %u answers and %u halts; %u edits came during a job\n",
                  seen.marks, seen.answers, seen.halts, seen.edits_while_busy);
    assert_true(seen.marks && seen.answers && seen.halts && seen.edits_while_busy);
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_never_shows_against_another_revision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
