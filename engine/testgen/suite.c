#include "engine/testgen/suite.h"

/* The survey only saves searches and words the reasons, so it gets a part of the time. */
static const double SURVEY_SECONDS = 10, SURVEY_SHARE = 0.25;
static const double LEEWAY_SHARE = 0.15;
static const double WIND_UP_SECONDS = 2;

static void clear_test(void *item)
{
    TestCase *test = item;
    trace_free(test->tour.trace);
    g_array_unref(test->tour.visited);
    g_array_unref(test->events);
}

/* A stop ends the search that runs, and leaves a little time to make tests of what is known. */
static void wind_up_if_stopped(Run *run)
{
    if (!run->watcher.stop || !*run->watcher.stop)
        return;
    run->watcher.stop = NULL;
    run->settings.seconds = WIND_UP_SECONDS;
    run->started = g_get_monotonic_time();
}

/* Tests that expect nothing are of no use, so a search that took all the time is overdrawn. */
static void leave_time_for_leeway(Run *run)
{
    wind_up_if_stopped(run);
    int64_t spent = (int64_t)(run->settings.seconds * (1 - LEEWAY_SHARE) * G_USEC_PER_SEC);
    run->started = MAX(run->started, g_get_monotonic_time() - spent);
}

static void add_test(Suite *suite, Run *run, const Boundary *boundary, Tour tour)
{
    TestCase test = {tour};
    g_autofree char *unknown = test_case_fill(&test, run, boundary);
    g_array_append_val(suite->tests, test);
    if (unknown && !suite->message)
        suite->message = g_strconcat("some outputs have no window: ", unknown, NULL);
}

static bool has_events(const Suite *suite)
{
    for (unsigned i = 0; i < suite->tests->len; i++)
        if (g_array_index(suite->tests, TestCase, i).events->len)
            return true;
    return false;
}

static void reach_goal(Suite *suite, Run *run, const Boundary *boundary,
                       const SuiteRequest *request)
{
    SearchSettings settings = run->settings;
    settings.trace = request->fastest ? TRACE_FASTEST : TRACE_SHORTEST;
    g_autoptr(Answer) answer =
        query_run(boundary->program->network, request->goal, &settings, &run->watcher);
    suite->status = answer->status;
    suite->message = answer->status == STATUS_NOT_SATISFIED ? g_strdup("no run reaches the goal")
                                                            : g_steal_pointer(&answer->message);
    leave_time_for_leeway(run);
    if (answer->status == STATUS_SATISFIED)
        add_test(
            suite, run, boundary,
            (Tour){g_steal_pointer(&answer->trace), g_array_new(FALSE, FALSE, sizeof(unsigned))});
}

typedef struct {
    GArray *targets;
    GHashTable *reached; /* the elements that some instance gets to */
    GPtrArray *witnesses;
    const Document *document;
    const Network *network;
    const Run *run;
} Screening;

static void take_finding(const Finding *finding, void *data)
{
    Screening *screening = data;
    if (finding->reach == REACH_YES)
        g_hash_table_add(screening->reached, GUINT_TO_POINTER(finding->element));
    for (unsigned i = 0; finding->reach == REACH_NO && i < screening->targets->len; i++) {
        Target *target = &g_array_index(screening->targets, Target, i);
        if (target->element == finding->element) {
            g_free(target->why);
            *target = (Target){target->process, target->element, REACH_NO, g_strdup(finding->why)};
        }
    }
}

static void take_witness(const char *witness, void *data)
{
    g_ptr_array_add(((Screening *)data)->witnesses, g_strdup(witness));
}

/* What the survey has reached once, it will soon reach again. */
static Trace *scout(ElementId element, void *data)
{
    const Screening *screening = data;
    SearchSettings settings = screening->run->settings;
    double spent = (double)(g_get_monotonic_time() - screening->run->started) / G_USEC_PER_SEC;
    if (!g_hash_table_contains(screening->reached, GUINT_TO_POINTER(element)) ||
        (settings.seconds && spent >= settings.seconds))
        return NULL;
    settings = (SearchSettings){.seconds = settings.seconds ? settings.seconds - spent : 0,
                                .bytes = settings.bytes};
    g_autoptr(Answer) answer = survey_path(screening->document, screening->network, element,
                                           (const char *const *)screening->witnesses->pdata,
                                           &settings, &screening->run->watcher);
    return answer->status == STATUS_SATISFIED ? g_steal_pointer(&answer->trace) : NULL;
}

static void cover(Suite *suite, Run *run, const Document *document, const Boundary *boundary,
                  const SuiteRequest *request)
{
    g_array_unref(suite->targets);
    suite->targets = targets_new(boundary, request->aim == AIM_EDGES);
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) witnesses = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    Screening screening = {
        suite->targets, reached, witnesses, document, boundary->program->network, run};
    SearchSettings settings = run->settings;
    settings.seconds = settings.seconds ? settings.seconds * SURVEY_SHARE : SURVEY_SECONDS;
    SurveyRequest survey = {.edges = request->aim == AIM_EDGES,
                            .found = take_finding,
                            .data = &screening,
                            .witnessed = take_witness};
    survey_run(document, boundary->program->network, &survey, &settings, &run->watcher);
    wind_up_if_stopped(run);
    g_autoptr(GArray) tours =
        tours_find(run, boundary, suite->targets, request->fastest, (Scout){scout, &screening});
    leave_time_for_leeway(run);
    for (unsigned i = 0; i < tours->len; i++)
        add_test(suite, run, boundary, g_array_index(tours, Tour, i));
    for (unsigned i = 0; i < suite->targets->len; i++) {
        Target *target = &g_array_index(suite->targets, Target, i);
        if (target->reach == REACH_NO && !target->why)
            target->why = g_strdup(g_hash_table_contains(reached, GUINT_TO_POINTER(target->element))
                                       ? "only other instances of its component get there"
                                       : "no run gets there without a run-time error");
        if (target->reach == REACH_UNKNOWN)
            suite->status = STATUS_UNKNOWN;
        else if (target->reach == REACH_NO && suite->status == STATUS_SATISFIED)
            suite->status = STATUS_NOT_SATISFIED;
    }
}

Suite *suite_generate(const Document *document, const Network *network, const SuiteRequest *request,
                      const SearchSettings *settings)
{
    Suite made = {STATUS_UNSUPPORTED, NULL, g_ptr_array_new(),
                  g_array_new(FALSE, FALSE, sizeof(Target)),
                  g_array_new(FALSE, FALSE, sizeof(TestCase))};
    Suite *suite = g_memdup2(&made, sizeof made);
    g_array_set_clear_func(suite->tests, clear_test);
    if (network->unsupported) {
        suite->message = g_strconcat("not supported: ", network->unsupported, NULL);
        return suite;
    }
    g_autoptr(Program) program = program_new(network, NULL, &suite->message);
    g_autoptr(Boundary) boundary =
        program ? boundary_new(document, program, request->names, &suite->message) : NULL;
    if (boundary && !boundary->has_sides)
        suite->message = g_strdup("name at least one process as the system under test");
    suite->status = !program ? STATUS_UNKNOWN : suite->message ? STATUS_INVALID : STATUS_SATISFIED;
    if (!boundary || suite->message)
        return suite;
    for (uint32_t p = 0; p < network->process_count; p++)
        if (boundary->inside[p])
            g_ptr_array_add(suite->tested, (char *)network->processes[p].name);
    Run run;
    run_init(&run,
             &(SearchSettings){.threads = settings->threads,
                               .seconds = settings->seconds,
                               .bytes = settings->bytes},
             &(Watcher){request->stop});
    if (request->aim == AIM_GOAL)
        reach_goal(suite, &run, boundary, request);
    else
        cover(suite, &run, document, boundary, request);
    if (request->stop && *request->stop && (suite->status == STATUS_UNKNOWN || suite->message)) {
        g_autofree char *earlier = suite->message;
        suite->message = g_strjoin("; ", "the run was interrupted", earlier, NULL);
    }
    if (suite->tests->len && !suite->message && !has_events(suite))
        suite->message = g_strdup("no test has an input or an output: nothing passes between these "
                                  "processes and the others");
    return suite;
}

void suite_free(Suite *suite)
{
    if (!suite)
        return;
    g_free(suite->message);
    g_ptr_array_unref(suite->tested);
    g_array_unref(suite->targets);
    g_array_unref(suite->tests);
    g_free(suite);
}
