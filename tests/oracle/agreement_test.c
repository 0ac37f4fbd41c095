/* The product against the oracle, on seeded random nets. docs/testing.md lists the ORACLE_
 * variables that make it run for longer. */

#include <stdlib.h>
#include <string.h>

#include "tests/oracle/compare.h"
#include "tests/oracle/generate.h"
#include "tests/oracle/print.h"
#include "tests/oracle/shrink.h"
#include "tests/support/test.h"

enum { QUESTIONS_PER_NET = 3, MAX_REPORTS = 3 };

typedef struct {
    QuestionKind kind;
    Bias bias;
    Reduction exercised; /* or 0 */
} Topic;

typedef struct {
    Topic topic;
    int region_limit;
    bool verbose;
    int nets, asked, decided, replayed, reduced, disagreements;
} Campaign;

typedef struct {
    int region_limit;
    SearchSettings settings;
    const char *complaint;
} Dispute;

static bool one_in(GRand *random, int count)
{
    return g_rand_int_range(random, 0, count) == 0;
}

static SearchSettings random_settings(GRand *random)
{
    SearchSettings settings = {.seconds = number_from_environment("ORACLE_SECONDS", 30),
                               .hash_bits = 10};
    settings.order = g_rand_int_range(random, ORDER_AUTO, ORDER_RANDOM + 1);
    settings.trace = g_rand_int_range(random, TRACE_NONE, TRACE_FASTEST + 1);
    settings.reductions_off = one_in(random, 3);
    settings.threads = one_in(random, 4) ? 2 : 1;
    settings.seed = g_rand_int_range(random, 0, 1000);
    if (one_in(random, 8))
        settings.approximation = one_in(random, 2) ? APPROXIMATE_BIT_STATE : APPROXIMATE_HULL;
    if (one_in(random, 16))
        settings.depth = g_rand_int_range(random, 1, 6);
    return settings;
}

static char *case_text(const Net *net, const Question *question, const SearchSettings *settings)
{
    static const char *const orders[] = {"auto", "bfs", "dfs", "random"};
    static const char *const traces[] = {"none", "some", "shortest", "fastest"};
    static const char *const approximations[] = {"none", "bit-state", "hull"};
    g_autofree char *model = net_text(net);
    g_autofree char *formula = question_text(net, question);
    return g_strdup_printf("%squery: %s\nsettings: order=%s trace=%s reductions=%s threads=%u "
                           "approximation=%s depth=%u seed=%u",
                           model, formula, orders[settings->order], traces[settings->trace],
                           settings->reductions_off ? "off" : "on", settings->threads,
                           approximations[settings->approximation], settings->depth,
                           settings->seed);
}

static Judgement judge_afresh(const Net *net, const Question *question, const Dispute *dispute)
{
    g_autoptr(Comparison) comparison = comparison_new(net, dispute->region_limit);
    return comparison ? comparison_ask(comparison, question, &dispute->settings) : (Judgement){0};
}

/* A complaint's words up to the colon name the kind of fault. */
static bool still_disagrees(const Net *net, const Question *question, void *data)
{
    const Dispute *dispute = data;
    g_auto(Judgement) judgement = judge_afresh(net, question, dispute);
    return judgement.complaint &&
           strncmp(judgement.complaint, dispute->complaint, strcspn(dispute->complaint, ":")) == 0;
}

static void report(int seed, Net *net, Question *question, Dispute dispute)
{
    /* Each step of shrinking would wait for the limit again. */
    if (!g_str_equal(dispute.complaint, COMPLAINT_TOO_SLOW))
        shrink_case(net, question, still_disagrees, &dispute);
    g_auto(Judgement) judgement = judge_afresh(net, question, &dispute);
    g_autofree char *text = case_text(net, question, &dispute.settings);
    g_printerr("\nORACLE_SEED=%d: %s\n%s\nthe product says: %s\n", seed,
               judgement.complaint ? judgement.complaint : dispute.complaint, text,
               judgement.answer);
}

static void try_seed(Campaign *campaign, int seed)
{
    QuestionKind kind = campaign->topic.kind;
    /* Each kind of question gets nets of its own. */
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed * (ASK_SURVEY + 1) + kind);
    g_autoptr(Net) net = generate_biased_net(random, campaign->topic.bias);
    if (campaign->verbose) {
        g_autofree char *text = net_text(net);
        g_printerr("\nORACLE_SEED=%d\n%s", seed, text);
    }
    g_autoptr(Comparison) comparison = comparison_new(net, campaign->region_limit);
    campaign->nets += comparison != NULL;
    for (int i = 0; comparison && i < QUESTIONS_PER_NET; i++) {
        Question question = generate_question(net, random, kind);
        SearchSettings settings = random_settings(random);
        settings.reductions_off &= campaign->topic.bias == BIAS_NONE;
        if (campaign->verbose) {
            g_autofree char *text = case_text(net, &question, &settings);
            g_printerr("%s\n", strstr(text, "query:"));
        }
        g_auto(Judgement) judgement = comparison_ask(comparison, &question, &settings);
        campaign->asked++;
        campaign->decided += judgement.decided;
        campaign->replayed += judgement.replayed;
        campaign->reduced += judgement.decided && judgement.reductions & campaign->topic.exercised;
        if (judgement.complaint) {
            campaign->disagreements++;
            report(seed, net, &question,
                   (Dispute){campaign->region_limit, settings, judgement.complaint});
            return;
        }
    }
}

static void agree(void **state)
{
    Campaign campaign = {*(const Topic *)*state,
                         .region_limit = number_from_environment("ORACLE_REGIONS", 10000),
                         .verbose = number_from_environment("ORACLE_VERBOSE", 0)};
    int first = number_from_environment("ORACLE_SEED", 1);
    int count = number_from_environment("ORACLE_COUNT", 150);
    for (int seed = first; seed < first + count && campaign.disagreements < MAX_REPORTS; seed++)
        try_seed(&campaign, seed);

    print_message("# %d nets, %d questions, %d decided by both, %d traces replayed\n",
                  campaign.nets, campaign.asked, campaign.decided, campaign.replayed);
    if (campaign.topic.exercised)
        print_message("# the reduction applied to %d\n", campaign.reduced);
    assert_int_equal(campaign.disagreements, 0);
    /* Agreement must not come from saying nothing. */
    if (count >= 100)
        assert_true(campaign.decided > count * QUESTIONS_PER_NET / 2);
    if (count >= 100 && campaign.topic.exercised)
        assert_true(campaign.reduced > count / 3);
}

#define AGREE(name, ...)                                                                           \
    {                                                                                              \
        name, agree, NULL, NULL, &(Topic)                                                          \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        AGREE("possibly", ASK_POSSIBLY, BIAS_NONE, REDUCED_LOCALLY),
        AGREE("invariantly", ASK_INVARIANTLY),
        AGREE("potentially_always", ASK_POTENTIALLY_ALWAYS),
        AGREE("eventually", ASK_EVENTUALLY),
        AGREE("leads_to", ASK_LEADS_TO, BIAS_NONE, REDUCED_DEAD_VARIABLES),
        AGREE("sup", ASK_SUP),
        AGREE("inf", ASK_INF),
        AGREE("bounds", ASK_BOUNDS),
        AGREE("survey", ASK_SURVEY),
        AGREE("symmetry_possibly", ASK_POSSIBLY, BIAS_SYMMETRIC, REDUCED_SYMMETRY),
        AGREE("symmetry_sup", ASK_SUP, BIAS_SYMMETRIC, REDUCED_SYMMETRY),

    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
