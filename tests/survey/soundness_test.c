/* Every shortcut, reason and kind of halt against an exact answer, on seeded random models.
 * SURVEY_SEED and SURVEY_COUNT choose other ones. */
#include <stdlib.h>
#include <string.h>

#include "core/format/file.h"
#include "core/model/diagnostic.h"
#include "core/model/names.h"
#include "engine/explain/disabled.h"
#include "engine/explain/halt.h"
#include "tests/oracle/compare.h"
#include "tests/oracle/generate.h"
#include "tests/oracle/print.h"
#include "tests/oracle/solve.h"
#include "tests/support/files.h"
#include "tests/support/models.h"
#include "tests/support/test.h"
#include "tests/survey/outline.h"
#include "tests/survey/surveyed.h"

enum { REGION_LIMIT = 4000, SHORTCUT_COUNT = 5 };

typedef struct {
    const Document *document;
    const Network *network;
    const char *text;
    int seed;
    const RegionGraph *graph; /* or NULL, and then the plain search has the last word */
} Sample;

/* How much each check found to compare, so that agreement cannot come from saying nothing. */
typedef struct {
    int of[SHORTCUT_COUNT];
    GStrv old_witnesses; /* of the model before */
} Yield;

typedef void Check(const Sample *sample, Yield *yield);

#define COMPLAIN(sample, format, ...)                                                              \
    fail_test("SURVEY_SEED=%d: " format "\n%s", (sample)->seed, __VA_ARGS__, (sample)->text)

static Yield for_each_seed(void (*try_seed)(int seed, Check *check, Yield *yield), Check *check)
{
    Yield yield = {0};
    int first = number_from_environment("SURVEY_SEED", 1);
    for (int seed = first; seed < first + number_from_environment("SURVEY_COUNT", 80); seed++)
        try_seed(seed, check, &yield);
    g_clear_pointer(&yield.old_witnesses, g_strfreev);
    print_message("# compared %d, %d, %d, %d and %d\n", yield.of[0], yield.of[1], yield.of[2],
                  yield.of[3], yield.of[4]);
    return yield;
}

static void try_net(int seed, Check *check, Yield *yield)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    g_autoptr(Net) net = generate_net(random);
    g_autoptr(Comparison) both = comparison_new(net, REGION_LIMIT);
    g_autofree char *text = net_text(net);
    if (both && !(both->graph->errs && net_has_priorities(net)))
        check(&(Sample){both->document, both->network, text, seed, both->graph}, yield);
}

#define ANY(random, ...)                                                                           \
    ((const char *[]){__VA_ARGS__})[g_rand_int_range(                                              \
        random, 0, (int)G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))]

/* Component n may call those after it. */
static void add_component(GString *text, GRand *random, int n, int count)
{
    g_string_append_printf(text, "component C%d|%s\nlocation i\nlocation f\n", n,
                           n ? "clock x;"
                             : "clock x, w; int[0,2] v; chan c; broadcast chan b; urgent chan u;");
    for (int i = 0; i < 2; i++)
        g_string_append_printf(text, "location l%d|%s|%s\n", i,
                               ANY(random, "", "", "x <= 1", "x <= 3", "v < 2", "w' == 0"),
                               ANY(random, "", "", "", "", "urgent", "committed"));
    const char *ends[][2] = {{"i", "f"}, {"l0", "l0"}, {"l1", "l1"}, {"one", "one"}, {"J", "F"}};
    int kinds = n + 1 == count ? 3 : g_rand_int_range(random, 4, 6);
    if (kinds > 3)
        g_string_append_printf(text, "instance one|C%d\n", g_rand_int_range(random, n + 1, count));
    if (kinds > 4)
        g_string_append_printf(
            text,
            "instance left|C%d\ninstance right|C%d\nfork F\njoin J\nedge F|left\n"
            "edge F|right\nedge left|J\nedge right|J\n",
            count - 1, count - 1);
    for (int i = 0; i < 2 * kinds; i++) {
        /* Each node has a way in and a way out. */
        int other = g_rand_int_range(random, 0, kinds);
        const char *source = ends[i < kinds ? i : other][0];
        const char *target = ends[i < kinds ? other : i - kinds][1];
        const char *sync = ANY(random, "", "", "", "", "", "", "c!", "c?", "b!", "b?", "u!", "u?");
        const char *guard = ANY(random, "", "", "", "v == 1", "v < 2", "x >= 2", "x < 1", "w > 2");
        g_string_append_printf(text, "edge %s|%s|%s|%s|%s\n", source, target,
                               *sync == 'u' ? "" : guard, sync,
                               ANY(random, "", "", "x = 0", "v = (v + 1) % 3", "v = 0", "w = 0"));
    }
}

static void try_project(int seed, Check *check, Yield *yield)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int n = 0, count = g_rand_int_range(random, 2, 4); n < count; n++)
        add_component(text, random, n, count);
    g_autoptr(Document) document = document_from_text(text->str);
    g_autoptr(Network) network = network_from_document(document);
    check(&(Sample){document, network, text->str, seed}, yield);
}

static Surveyed *survey(const Sample *sample, unsigned only, void *witnesses)
{
    return surveyed_new(
        sample->document, sample->network,
        (SurveyRequest){
            .edges = true, .instances = sample->seed % 2, .witnesses = witnesses, .only = only},
        (SearchSettings){.seed = (uint32_t)sample->seed});
}

static unsigned place_among_its_kind(const Element *element)
{
    g_autoptr(GPtrArray) kin = element_children(element->parent, element->kind);
    unsigned place = 0;
    g_ptr_array_find(kin, element, &place);
    return place;
}

static Reach truth_of(const Sample *sample, const Surveyed *exact, const Element *element)
{
    if (!sample->graph)
        return surveyed_find(exact, element->id)->reach;
    int automaton = (int)place_among_its_kind(element->parent);
    int number = (int)place_among_its_kind(element);
    bool reached = element->kind == ELEMENT_EDGE
                       ? sample->graph->arc_taken[automaton][number]
                       : solve_place_reached(sample->graph, automaton, number);
    return reached ? REACH_YES : REACH_NO;
}

/* Returns how many edges it had decided. */
static int compare_survey(const Sample *sample, const Surveyed *exact, const Surveyed *surveyed)
{
    int decided = 0;
    assert_int_equal(surveyed->order->len, exact->order->len);
    for (guint i = 0; i < surveyed->order->len; i++) {
        const Finding *finding =
            surveyed_find(surveyed, g_array_index(surveyed->order, ElementId, i));
        const Element *element = document_find(sample->document, finding->element);
        Reach truth = truth_of(sample, exact, element);
        if (finding->reach && truth && finding->reach != truth)
            COMPLAIN(sample, "%s is wrong: %s", element_full_name(sample->document, element),
                     finding->why ? finding->why : "reachable");
        assert_true(finding->reach == REACH_YES || finding->why);
        decided += finding->reach && truth && element->kind == ELEMENT_EDGE;
    }
    return decided;
}

static void check_shortcuts(const Sample *sample, Yield *yield)
{
    g_autoptr(Surveyed) exact =
        surveyed_new(sample->document, sample->network, (SurveyRequest){.edges = true},
                     (SearchSettings){.reductions_off = true});
    g_autoptr(Surveyed) walked = survey(sample, SHORTCUT_RANDOM, NULL);
    for (int i = 0; i < SHORTCUT_COUNT; i++) {
        g_autoptr(Surveyed) alone =
            1U << i == SHORTCUT_RANDOM ? NULL : survey(sample, 1U << i, walked->witnesses->pdata);
        yield->of[i] += compare_survey(sample, exact, alone ? alone : walked);
    }
    g_autoptr(Surveyed) whole = survey(sample, 0, NULL);
    compare_survey(sample, exact, whole);
    g_autoptr(Surveyed) misled = survey(sample, SHORTCUT_WITNESSES, yield->old_witnesses);
    compare_survey(sample, exact, misled);
    g_strfreev(yield->old_witnesses);
    yield->old_witnesses = g_strdupv((char **)walked->witnesses->pdata);
}

static void assert_yield(Yield yield, int kinds, int least)
{
    for (int i = 0; i < kinds && !g_getenv("SURVEY_COUNT"); i++)
        assert_in_range(yield.of[i], least, G_MAXINT);
}

static void shortcuts_agree_with_regions(G_GNUC_UNUSED void **state)
{
    assert_yield(for_each_seed(try_net, check_shortcuts), SHORTCUT_COUNT, 100);
}

static void shortcuts_agree_with_the_search_in_projects(G_GNUC_UNUSED void **state)
{
    assert_yield(for_each_seed(try_project, check_shortcuts), SHORTCUT_COUNT, 100);
}

/* These have what the generators lack: records, scalars, meta variables and the like. */
static void shortcuts_agree_with_the_search_in_the_conformance_cases(G_GNUC_UNUSED void **state)
{
    const char *folder = source_path("tests/conformance/cases");
    g_autoptr(GDir) cases = g_dir_open(folder, 0, NULL);
    Yield yield = {0};
    for (const char *name; (name = g_dir_read_name(cases));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(ModelFile) file =
            g_str_has_suffix(name, ".q") ? NULL : model_file_open(path, NULL);
        g_autoptr(GPtrArray) diagnostics = diagnostics_new();
        g_autoptr(Network) network =
            file ? network_new(model_file_document(file), NULL, diagnostics) : NULL;
        if (network)
            check_shortcuts(&(Sample){model_file_document(file), network, name, 1}, &yield);
    }
    g_strfreev(yield.old_witnesses);
    assert_yield(yield, SHORTCUT_COUNT, 3);
}

/* "v is only ever 0 to 2 or 5" as a formula about `name`. */
static char *claim_formula(const char *name, const char *relation, const char *values)
{
    static const char *const operators[][2] = {
        {"at most", "<="}, {"below", "<"}, {"already at least", ">="}, {"already above", ">"}};
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        if (g_str_equal(relation, operators[i][0]))
            return g_strdup_printf("%s %s %s", name, operators[i][1], values);
    GString *formula = g_string_new("false");
    g_auto(GStrv) runs = g_regex_split_simple(", | or ", values, 0, 0);
    for (char **run = runs; *run; run++) {
        g_auto(GStrv) ends = g_strsplit(*run, " to ", 2);
        g_string_append_printf(formula, " || (%s >= %s && %s <= %s)", name, ends[0], name,
                               ends[ends[1] != NULL]);
    }
    return g_string_free(formula, FALSE);
}

/* False if the name is not in that scope. */
static bool check_claim(const Sample *sample, const Element *edge, const GMatchInfo *match,
                        bool local)
{
    g_auto(GStrv) words = g_match_info_fetch_all(match);
    const char *process = element_text(edge->parent, FIELD_NAME);
    g_autofree char *name = g_strconcat(local ? process : "", local ? "." : "", words[1], NULL);
    g_autofree char *claim = claim_formula(name, words[2], words[3]);
    const Element *source = document_find(sample->document, element_reference(edge, FIELD_SOURCE));
    g_autofree char *formula =
        g_strdup_printf("A[] %s.%s imply (%s)", process, element_text(source, FIELD_NAME), claim);
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    g_autoptr(Property) property = property_new(sample->network, formula, NO_ELEMENT, diagnostics);
    if (!property)
        return false;
    g_autoptr(Answer) answer = query_run(sample->network, property, &(SearchSettings){0}, NULL);
    if (answer->status != STATUS_SATISFIED)
        COMPLAIN(sample, "a reason claims %s", formula);
    return true;
}

static int check_claims(const Sample *sample, const Element *edge, const char *why)
{
    if (!g_str_has_prefix(why, "the guard needs") || strstr(why, " when "))
        return 0;
    g_autoptr(GRegex) statement = g_regex_new(
        "([vx][\\w\\[\\]]+) is (at most|below|already at least|already above|always|only "
        "ever) (-?\\d+(?:(?:, | or | to )-?\\d+)*)",
        0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int checked = 0;
    for (g_regex_match(statement, why, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        checked +=
            check_claim(sample, edge, match, true) || check_claim(sample, edge, match, false);
    return checked;
}

static void check_reasons(const Sample *sample, Yield *yield)
{
    for (int isolated = 0; isolated < 2 && !sample->graph->errs; isolated++) {
        g_autoptr(Surveyed) surveyed = survey(sample, isolated ? SHORTCUT_ISOLATION : 0, NULL);
        for (guint i = 0; i < surveyed->order->len; i++) {
            const Finding *finding =
                surveyed_find(surveyed, g_array_index(surveyed->order, ElementId, i));
            const Element *element = document_find(sample->document, finding->element);
            if (finding->reach != REACH_NO)
                continue;
            if (!isolated && strstr(finding->why, "no run takes it"))
                COMPLAIN(sample, "%s has no reason", element_full_name(sample->document, element));
            if (element->kind == ELEMENT_EDGE)
                yield->of[isolated] += check_claims(sample, element, finding->why);
        }
    }
}

static void what_reasons_say_of_values_is_true(G_GNUC_UNUSED void **state)
{
    assert_yield(for_each_seed(try_net, check_reasons), 2, 20);
}

static HaltKind kind_of_region(const RegionGraph *graph, int region)
{
    bool has_exit = false;
    for (int actor = 0; actor < graph->net->actor_count; actor++) {
        const Automaton *automaton = net_automaton_of(graph->net, actor);
        for (int arc = 0; arc < automaton->arc_count; arc++)
            has_exit |=
                automaton->arcs[arc].from == graph->regions[region].moment.discrete.places[actor];
    }
    while (region != NO_REGION && graph->regions[region].later != region)
        region = graph->regions[region].later;
    return !has_exit ? HALT_FINISHED : region == NO_REGION ? HALT_TIME_STOPS : HALT_STUCK;
}

typedef struct {
    const Sample *sample;
    int reports[HALT_KIND_COUNT];
} Halts;

static void note_halt(const Halt *halt, const Trace *trace, void *data)
{
    Halts *halts = data;
    const Sample *sample = halts->sample;
    halts->reports[halt->kind]++;
    bool blames_time = false;
    for (guint i = 0; i < halt->blocks->len; i++) {
        const char *text = g_array_index(halt->blocks, Block, i).text;
        blames_time |= strstr(text, "time cannot pass") != NULL;
        if (strstr(text, "it cannot be taken"))
            COMPLAIN(sample, "there is no reason in '%s'", text);
    }
    if (blames_time != (halt->kind == HALT_TIME_STOPS))
        COMPLAIN(sample, "the lines do not fit the kind '%s'", halt_kind_name(halt->kind));
    for (guint s = 0; s < trace->steps->len; s++) {
        g_autoptr(GArray) disabled = explain_disabled(sample->document, sample->network, trace, s);
        const GArray *moves = g_array_index(trace->steps, TraceStep, s).moves;
        for (guint i = 0; i < disabled->len * moves->len; i++) {
            const Disabled *one = &g_array_index(disabled, Disabled, i / moves->len);
            const TraceMove *move = &g_array_index(moves, TraceMove, i % moves->len);
            if (one->process == move->process && one->edge_number == move->edge_number)
                COMPLAIN(sample, "step %u is taken although %s", s, one->why);
        }
    }
}

static void check_halts(const Sample *sample, Yield *yield)
{
    const RegionGraph *graph = sample->graph;
    if (graph->errs)
        return;
    Halts halts = {sample};
    assert_null(halt_search(sample->document, sample->network, &(SearchSettings){0}, NULL,
                            note_halt, &halts));
    bool happens[HALT_KIND_COUNT] = {false};
    for (int region = 0; region < graph->count; region++)
        if (graph->regions[region].deadlocked)
            happens[kind_of_region(graph, region)] = true;
    for (HaltKind kind = 0; kind < HALT_KIND_COUNT; kind++) {
        if (halts.reports[kind] != happens[kind])
            COMPLAIN(sample, "'%s' is reported %d times", halt_kind_name(kind),
                     halts.reports[kind]);
        yield->of[kind] += happens[kind];
    }
}

static void halts_agree_with_regions(G_GNUC_UNUSED void **state)
{
    assert_yield(for_each_seed(try_net, check_halts), HALT_KIND_COUNT, 1);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shortcuts_agree_with_regions),
        cmocka_unit_test(shortcuts_agree_with_the_search_in_projects),
        cmocka_unit_test(shortcuts_agree_with_the_search_in_the_conformance_cases),
        cmocka_unit_test(what_reasons_say_of_values_is_true),
        cmocka_unit_test(halts_agree_with_regions),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
