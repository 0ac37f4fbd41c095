/* One exact search runs from the start. If it is not done at once, the shortcuts take turns in its
 * pauses, so a small model never meets them. */
#include "engine/survey/survey.h"

#include "engine/query/verdict.h"
#include "engine/survey/causes.h"
#include "engine/survey/reasons.h"
#include "engine/survey/surveyor.h"

enum {
    PAUSES_BEFORE_SHORTCUTS = 16,
    MICROSECONDS_BEFORE_SHORTCUTS = 20000,
    /* Their runs are roundabout, so a path for someone to read waits longer for the search. */
    PATIENCE_FOR_A_PATH = 32,
    TURNS_WITHOUT_SEARCH = 96,
    FEWEST_STATES_TO_EXPLAIN = 400000,
    STATES_TO_EXPLAIN_A_SECOND = 80000, /* of the time limit, so that a longer one gets further */
    /* The shortcuts get as much time as the search until they have had this much in vain. */
    EAGER_MICROSECONDS = G_USEC_PER_SEC / 4,
    LATER_SHARE = 4,
};

typedef enum { MEANS_ISOLATION, MEANS_RANDOM, MEANS_DIRECTED, MEANS_COUNT } Means;

typedef struct {
    Surveyor surveyor;
    unsigned shortcuts; /* those that may run */
    uint32_t pauses;
    Sample sample;
    GQueue *attempts;             /* NULL until the shortcuts have begun */
    int64_t in_vain[MEANS_COUNT]; /* the time of its turns that answered nothing */
    int64_t spent;                /* by all of them */
    int64_t spent_usefully;       /* up to the last turn that answered something */
    uint32_t turns[MEANS_COUNT];
} Survey;

static void explain(Surveyor *surveyor, uint64_t most_states)
{
    Run side;
    run_init_beside(&side, &surveyor->run);
    side.settings.threads = surveyor->run.settings.threads;
    find_obstacles(surveyor->tally, surveyor->tally->network, NULL, surveyor_horizon(surveyor),
                   &side, most_states);
}

static void begin_shortcuts(Survey *survey)
{
    Surveyor *surveyor = &survey->surveyor;
    surveyor->is_hard = true;
    surveyor->random = g_rand_new_with_seed(surveyor->run.settings.seed);
    if (survey->shortcuts & SHORTCUT_VALUES) {
        prove_by_graph(surveyor->tally);
        prove_by_values(surveyor->tally, surveyor->program);
        explain(surveyor, 0);
        report_reasons(surveyor->tally);
    }
    const char *const *witness = surveyor->tally->request->witnesses;
    for (; survey->shortcuts & SHORTCUT_WITNESSES && witness && *witness &&
           !surveyor_is_done(&survey->surveyor);
         witness++)
        replay_witness(surveyor, *witness);
    survey->attempts =
        survey->shortcuts & SHORTCUT_ISOLATION ? attempts_new(surveyor) : g_queue_new();
}

/* Gives a turn to the means that has wasted least time. False if there is none. */
static bool take_turn(Survey *survey)
{
    bool available[] = {survey->attempts->length, survey->shortcuts & SHORTCUT_RANDOM,
                        survey->shortcuts & SHORTCUT_DIRECTED};
    Means means = MEANS_COUNT;
    for (Means other = 0; other < MEANS_COUNT; other++)
        if (available[other] &&
            (means == MEANS_COUNT || survey->in_vain[other] < survey->in_vain[means]))
            means = other;
    if (means == MEANS_COUNT)
        return false;
    uint32_t progress = survey->surveyor.tally->progress;
    int64_t started = g_get_monotonic_time();
    if (means == MEANS_ISOLATION)
        attempt_proof(&survey->surveyor, survey->attempts);
    else
        (means == MEANS_RANDOM ? walk_at_random : search_directed)(&survey->surveyor,
                                                                   survey->turns[means]++);
    int64_t taken = g_get_monotonic_time() - started + 1;
    survey->spent += taken;
    if (survey->surveyor.tally->progress > progress)
        survey->spent_usefully = survey->spent;
    else
        survey->in_vain[means] += taken;
    return true;
}

static bool shortcuts_are_due(const Survey *survey)
{
    int64_t spent = survey->spent;
    int64_t searched = g_get_monotonic_time() - survey->surveyor.run.started - spent;
    return spent <
           MIN(searched, survey->spent_usefully + EAGER_MICROSECONDS + searched / LATER_SHARE);
}

/* With many clocks, even the first few pauses are far apart. */
static bool has_proved_hard(const Survey *survey)
{
    uint32_t patience = survey->surveyor.wants_trace ? PATIENCE_FOR_A_PATH : 1;
    return survey->pauses >= patience * PAUSES_BEFORE_SHORTCUTS ||
           g_get_monotonic_time() - survey->surveyor.run.started >=
               patience * MICROSECONDS_BEFORE_SHORTCUTS;
}

static bool use_pause(void *data, const Word *state)
{
    Survey *survey = data;
    sample_add(&survey->sample, survey->surveyor.plan, state);
    survey->pauses++;
    if (!has_proved_hard(survey))
        return false;
    if (!survey->attempts)
        begin_shortcuts(survey);
    while (shortcuts_are_due(survey) && !surveyor_is_done(&survey->surveyor) && take_turn(survey))
        continue;
    return !survey->surveyor.tally->open || survey->surveyor.error;
}

static void run_shortcuts_alone(Survey *survey, bool until_the_limit)
{
    if (!survey->attempts)
        begin_shortcuts(survey);
    for (uint32_t turn = 0; (until_the_limit || turn < TURNS_WITHOUT_SEARCH) &&
                            !surveyor_is_done(&survey->surveyor) && take_turn(survey);
         turn++)
        continue;
}

static bool note_fired(void *survey, const Action *action, Explorer *explorer)
{
    return credit_explored(&((Survey *)survey)->surveyor, action, explorer);
}

static void rule_out_unseen(Tally *tally, Part *parts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!parts[i].doubted)
            tally_decide(tally, &parts[i], REACH_NO);
}

static char *limit_reason(const Survey *survey, const SearchResult *result)
{
    g_autofree char *reason = undecided_reason(&survey->surveyor.run, result);
    bool too_large = result->end == SEARCH_OUT_OF_TIME || result->end == SEARCH_OUT_OF_MEMORY;
    g_autofree char *growth =
        too_large ? describe_growth(&survey->surveyor, &survey->sample) : NULL;
    return g_strconcat(reason, growth ? "; " : NULL, growth, NULL);
}

/* Returns why whatever is still open stays unknown. */
static char *search(Survey *survey)
{
    Surveyor *surveyor = &survey->surveyor;
    Tally *tally = surveyor->tally;
    Run *run = &surveyor->run;
    g_auto(SearchResult) result = {0};
    do
        result = explore(run, &(Exploration){surveyor->plan, .fired = note_fired, .data = survey,
                                             .pause = use_pause, .symmetry = surveyor->symmetry});
    while (run_tries_again(run, &result));
    run->budget.exhausted = false;
    if (search_missed_nothing(&result)) {
        for (uint32_t p = 0; p < tally->network->process_count; p++) {
            rule_out_unseen(tally, tally->places[p], tally->network->processes[p].location_count);
            rule_out_unseen(tally, tally->edges[p], tally->network->processes[p].edge_count);
        }
    }
    bool erred = result.end == SEARCH_FAULT && result.fault.kind == FAULT_ERROR && !result.inflated;
    if (!erred && !surveyor_is_done(&survey->surveyor))
        run_shortcuts_alone(survey,
                            result.end == SEARCH_OUT_OF_MEMORY && run->settings.seconds > 0);
    return tally->open ? limit_reason(survey, &result) : NULL;
}

static void explain_each_alone(Surveyor *surveyor)
{
    Tally *tally = surveyor->tally;
    for (uint32_t p = 0; p < tally->network->process_count && surveyor_has_time(surveyor); p++)
        if (lacks_obstacles(tally, p))
            explain_in_isolation(surveyor, p);
}

/* In a large model, neither the verdicts nor the cheap reasons wait for a second pass over it. */
static void explain_all(Surveyor *surveyor)
{
    if (surveyor->is_hard) {
        report_reasons(surveyor->tally);
        explain_each_alone(surveyor);
        report_reasons(surveyor->tally);
    }
    double allowed = MIN(surveyor->run.settings.seconds * STATES_TO_EXPLAIN_A_SECOND, G_MAXUINT32);
    explain(surveyor, MAX((uint64_t)allowed, FEWEST_STATES_TO_EXPLAIN) +
                          4 * surveyor->run.statistics.visited);
    if (!surveyor->is_hard)
        explain_each_alone(surveyor);
}

static char *decide(Survey *survey)
{
    Surveyor *surveyor = &survey->surveyor;
    Tally *tally = surveyor->tally;
    char *reason = NULL;
    if (surveyor->plan->unsupported) {
        survey->shortcuts &= SHORTCUT_VALUES | SHORTCUT_ISOLATION;
        run_shortcuts_alone(survey, false);
        reason = g_strdup_printf("not supported: %s", surveyor->plan->unsupported);
    } else if (tally->request->only) {
        run_shortcuts_alone(survey, false);
        reason = g_strdup("the exact search was left out");
    } else if (tally->open) {
        reason = search(survey);
    }
    explain_all(surveyor);
    return reason;
}

/* An empty path is a run, unless the initial state is an error. */
static Trace *trace_of_start(const Program *program)
{
    g_autoptr(Path) path = path_new(ENDING_GOAL);
    return replay(program, path, &(Claim){0}, NULL);
}

/* `trace` is NULL, or is set to one that leads to the tally's one element. */
static Statistics survey_tally(Tally *tally, const SearchSettings *settings, const Watcher *watcher,
                               Trace **trace)
{
    const Network *network = tally->network;
    Survey survey = {{tally, .wants_trace = trace},
                     tally->request->only       ? tally->request->only
                     : settings->reductions_off ? 0
                                                : ~0U};
    Surveyor *surveyor = &survey.surveyor;
    run_init(&surveyor->run, settings, watcher);
    g_autofree char *reason = NULL;
    g_autoptr(Program) program = network->unsupported ? NULL : program_new(network, NULL, &reason);
    g_autoptr(Plan) plan =
        program ? plan_new(program, &(PlanOptions){.reduce = !settings->reductions_off}) : NULL;
    g_autoptr(Symmetry) symmetry =
        program && !settings->reductions_off ? symmetry_find(program, NULL) : NULL;
    surveyor->program = program;
    surveyor->plan = plan;
    surveyor->symmetry = symmetry;
    if (network->unsupported)
        reason = g_strdup_printf("not supported: %s", network->unsupported);
    for (uint32_t p = 0; p < network->process_count; p++)
        tally_decide(tally, &tally->places[p][network->processes[p].initial], REACH_YES);
    if (program)
        reason = decide(&survey);
    /* An unsupported network may lack edges that the model has. */
    if (!network->unsupported) {
        if (survey.shortcuts & SHORTCUT_VALUES)
            prove_by_graph(tally);
        report_reasons(tally);
    }
    for (uint32_t i = 0; i < tally->items->len; i++)
        if (!((Item *)tally->items->pdata[i])->reach)
            tally_report(tally, tally->items->pdata[i], surveyor->error ? surveyor->error : reason);
    if (trace && program)
        *trace = surveyor->trace ? surveyor->trace : trace_of_start(program);
    g_clear_pointer(&survey.attempts, attempts_free);
    g_clear_pointer(&surveyor->random, g_rand_free);
    sample_clear(&survey.sample);
    g_free(surveyor->error);
    return run_statistics(&surveyor->run);
}

Statistics survey_run(const Document *document, const Network *network,
                      const SurveyRequest *request, const SearchSettings *settings,
                      const Watcher *watcher)
{
    g_autoptr(Tally) tally = tally_new(document, network, request, NO_ELEMENT);
    return survey_tally(tally, settings, watcher, NULL);
}

static void note_finding(const Finding *finding, void *data)
{
    static const AnswerStatus statuses[] = {[REACH_UNKNOWN] = STATUS_UNKNOWN,
                                            [REACH_YES] = STATUS_SATISFIED,
                                            [REACH_NO] = STATUS_NOT_SATISFIED};
    Answer *answer = data;
    answer->status = statuses[finding->reach];
    g_free(answer->message);
    answer->message = g_strdup(finding->why);
}

Answer *survey_path(const Document *document, const Network *network, ElementId element,
                    const char *const *witnesses, const SearchSettings *settings,
                    const Watcher *watcher)
{
    Answer *answer = answer_new(STATUS_NOT_SATISFIED, "no process has it");
    SurveyRequest request = {.found = note_finding, .data = answer, .witnesses = witnesses};
    g_autoptr(Tally) tally = element ? tally_new(document, network, &request, element) : NULL;
    if (tally)
        answer->statistics = survey_tally(tally, settings, watcher, &answer->trace);
    if (answer->status == STATUS_SATISFIED && !answer->trace)
        note_finding(
            &(Finding){.why = "no run of the model can be shown, not even its first state"},
            answer);
    if (answer->status != STATUS_SATISFIED)
        g_clear_pointer(&answer->trace, trace_free);
    return answer;
}
