/* Models whose states no exact search could list. */
#include "tests/support/models.h"
#include "tests/support/test.h"
#include "tests/survey/outline.h"
#include "tests/survey/surveyed.h"

/* Noise has 10^12 states, and plays no part in the rest. */
#define NOISY(declarations, states, edges)                                                         \
    declarations " process P() { state " states "; init a; trans " edges "; }"                     \
                 " int[0,999] big[4]; process Noise() { state s; init s; trans s -> s { select i " \
                 ": int[0,3];"                                                                     \
                 " assign big[i] = (big[i] + 1) % 1000; }; } system P, Noise;"
#define COUNTER                                                                                    \
    NOISY("int n;", "a, b", "a -> a { guard n < 300; assign n++; }, a -> b { guard n == 300; }")

typedef struct {
    Document *document;
    Network *network;
    Surveyed *surveyed;
} Subject;

static void subject_clear(Subject *subject)
{
    g_clear_pointer(&subject->surveyed, surveyed_free);
    g_clear_pointer(&subject->network, network_free);
    g_clear_pointer(&subject->document, document_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, subject_clear)

static void survey_again(Subject *subject, SurveyRequest request, SearchSettings settings)
{
    Network *network = network_from_document(subject->document);
    Surveyed *surveyed = surveyed_new(subject->document, network, request, settings);
    g_clear_pointer(&subject->surveyed, surveyed_free);
    g_clear_pointer(&subject->network, network_free);
    *subject = (Subject){subject->document, network, surveyed};
}

static Subject survey(const char *model, SurveyRequest request, SearchSettings settings)
{
    Subject subject = {document_from_text(model)};
    survey_again(&subject, request, settings);
    return subject;
}

static const Finding *finding_of(const Subject *subject, const char *name)
{
    return surveyed_find(subject->surveyed, element_named(subject->document, name)->id);
}

static void a_process_by_itself_shows_what_it_cannot_do(G_GNUC_UNUSED void **state)
{
    g_auto(Subject) subject =
        survey(NOISY("clock x;", "a { x <= 20 }, b",
                     "a -> a { assign x = 0; }, a -> b { guard x >= 30 && big[0] > 7; }"),
               (SurveyRequest){0}, (SearchSettings){0});
    assert_int_equal(finding_of(&subject, "P.b")->reach, REACH_NO);
    assert_string_equal(finding_of(&subject, "P.b")->why,
                        "a -> b: the guard needs x >= 30, but x is at most 20 in a");
}

static void a_deep_location_is_reached_and_has_a_path(G_GNUC_UNUSED void **state)
{
    g_auto(Subject) subject = survey(COUNTER, (SurveyRequest){0}, (SearchSettings){0});
    assert_int_equal(finding_of(&subject, "P.b")->reach, REACH_YES);
    ElementId goal = element_named(subject.document, "P.b")->id;
    g_autoptr(Answer) path =
        survey_path(subject.document, subject.network, goal, NULL, &(SearchSettings){0}, NULL);
    assert_int_equal(path->status, STATUS_SATISFIED);
    const GArray *steps = path->trace->steps;
    assert_in_range(steps->len, 301, G_MAXINT);
    assert_int_equal(
        g_array_index(g_array_index(steps, TraceStep, steps->len - 1).moves, TraceMove, 0).target,
        goal);
}

static void a_witness_serves_after_an_edit_only_while_it_is_a_run(G_GNUC_UNUSED void **state)
{
    g_auto(Subject) subject = survey(COUNTER, (SurveyRequest){0}, (SearchSettings){0});
    const char *const guards[] = {"n >= 300", "n > 300"};
    for (size_t i = 0; i < G_N_ELEMENTS(guards); i++) {
        document_set(subject.document, element_named(subject.document, "P: a -> b")->id,
                     FIELD_GUARD, guards[i]);
        survey_again(&subject,
                     (SurveyRequest){.witnesses = (const char **)subject.surveyed->witnesses->pdata,
                                     .only = SHORTCUT_WITNESSES},
                     (SearchSettings){0});
        assert_int_equal(finding_of(&subject, "P.b")->reach, i ? REACH_UNKNOWN : REACH_YES);
    }
    const char *const garbage[] = {"", "1", "1 ", "1 +", "1 9.9.9.9 .", "7 2.0.5.0", NULL};
    survey_again(&subject, (SurveyRequest){.witnesses = garbage, .only = SHORTCUT_WITNESSES},
                 (SearchSettings){0});
    assert_int_equal(finding_of(&subject, "P.b")->reach, REACH_UNKNOWN);
}

static void what_is_left_names_the_limit_and_the_growth(G_GNUC_UNUSED void **state)
{
    g_auto(Subject) subject = survey(
        NOISY("", "a, b", "a -> b { guard big[0] * big[1] * big[2] == 1009 && big[3] > 0; }"),
        (SurveyRequest){0}, (SearchSettings){.bytes = 4 << 20});
    assert_int_equal(finding_of(&subject, "P.b")->reach, REACH_UNKNOWN);
    assert_contains(finding_of(&subject, "P.b")->why, "memory limit");
    assert_contains(finding_of(&subject, "P.b")->why, "most states come from big (");
}

static void an_excluded_component_holds_nothing_up(G_GNUC_UNUSED void **state)
{
    g_auto(Subject) subject = {
        document_from_text(NOISY("", "a, b", "a -> b { guard big[0] * big[1] == 1009; }"))};
    document_set(subject.document, element_named(subject.document, "P")->id, FIELD_EXCLUDED, "yes");
    survey_again(&subject, (SurveyRequest){.edges = true}, (SearchSettings){0});
    assert_null(finding_of(&subject, "P.b"));
    assert_int_equal(finding_of(&subject, "Noise: s -> s")->reach, REACH_YES);
}

static void the_open_component_is_proved_first(G_GNUC_UNUSED void **state)
{
    g_auto(Subject) subject = {document_from_text(
        "process P() { clock x; state a { x <= 1 }, b; init a; trans a -> b { guard x > 1; }; }"
        "process Q() { clock x; state a { x <= 1 }, b; init a; trans a -> b { guard x > 1; }; } "
        "system P, Q;")};
    const char *const names[][2] = {{"P", "Q.b"}, {"Q", "P.b"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        survey_again(&subject,
                     (SurveyRequest){element_named(subject.document, names[i][0])->id,
                                     .only = SHORTCUT_ISOLATION},
                     (SearchSettings){0});
        const GArray *order = subject.surveyed->order;
        assert_int_equal(g_array_index(order, ElementId, order->len - 1),
                         element_named(subject.document, names[i][1])->id);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_process_by_itself_shows_what_it_cannot_do),
        cmocka_unit_test(a_deep_location_is_reached_and_has_a_path),
        cmocka_unit_test(a_witness_serves_after_an_edit_only_while_it_is_a_run),
        cmocka_unit_test(what_is_left_names_the_limit_and_the_growth),
        cmocka_unit_test(an_excluded_component_holds_nothing_up),
        cmocka_unit_test(the_open_component_is_proved_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
