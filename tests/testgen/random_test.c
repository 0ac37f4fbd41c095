/* Suites and checked logs against the oracle, on seeded random nets. ORACLE_SEED and ORACLE_COUNT
 * are as for agreement_test. */

/* The oracle has types of these names too. */
#define Term CompiledTerm
#define Place CompiledPlace
#define Sort SymmetrySort
#include "engine/testgen/conformance.h"
#include "engine/testgen/follower.h"
#include "engine/testgen/suite.h"
#include "engine/trace/simulator.h"
#undef Term
#undef Place
#undef Sort

#include "tests/oracle/compare.h"
#include "tests/oracle/generate.h"
#include "tests/oracle/print.h"
#include "tests/oracle/replay.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

/* Logs are in halves of a unit, and the oracle tries unseen steps at every quarter. */
enum { MOST_REGIONS = 1000, MOST_MOMENTS = 5000, QUARTERS = 4, LONGEST_LOG = 6, SILENCE = -1 };

typedef struct {
    int seed;
    GRand *random;
    const Net *net;
    const Comparison *both;
    const char *input; /* for a complaint */
    int tolerance;     /* of a log, in quarters: none, or half a unit */
} Case;

static void expect(const Case *trial, bool fine, const char *complaint)
{
    g_autofree char *text = fine ? NULL : net_text(trial->net);
    if (!fine)
        fail_test("ORACLE_SEED=%d: %s\n%s%s", trial->seed, complaint, text, trial->input);
}

static int setting(const char *name, int otherwise)
{
    return g_getenv(name) ? (int)strtol(g_getenv(name), NULL, 10) : otherwise;
}

/* `check` returns whether the net showed what is named. Unless `scaled`, the product and the
 * oracle count time alike. */
static void for_many_nets(bool (*check)(Case trial), const char *shown, bool scaled)
{
    int first = setting("ORACLE_SEED", 1), count = setting("ORACLE_COUNT", 150), showing = 0;
    for (int seed = first; seed < first + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Net) net = generate_net(random);
        net->scale = scaled ? net->scale : 1;
        g_autoptr(Comparison) both = comparison_new(net, MOST_REGIONS);
        showing += both && both->graph->count && check((Case){seed, random, net, both, ""});
    }
    print_message("%d of %d nets had %s\n", showing, count, shown);
    assert_true(showing >= count / 20);
}

static void expect_run(const Case *trial, const Trace *trace)
{
    g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) passed = g_array_new(FALSE, FALSE, sizeof(int));
    const char *fault = replay_regions(trial->both->graph, trace, arrivals, passed);
    expect(trial, !fault, fault);
}

static LogTiming timing_of(const Case *trial)
{
    return (LogTiming){.tolerance = trial->tolerance ? "0.5" : NULL};
}

static Conformance *check_log(const Case *trial, const char *names, const char *log)
{
    LogTiming timing = timing_of(trial);
    return conformance_check(trial->both->document, trial->both->network, names, &timing, log,
                             strlen(log), &(SearchSettings){0});
}

/* Suites */

static bool oracle_reaches(const Case *trial, const Target *target)
{
    const Process *process = &trial->both->network->processes[target->process];
    const RegionGraph *graph = trial->both->graph;
    for (int region = 0; region < graph->count; region++) {
        const Moment *moment = &graph->regions[region].moment;
        if (process->locations[moment->discrete.places[target->process]].element == target->element)
            return true;
        g_autoptr(GArray) firings = moment_firings(trial->net, moment);
        for (guint i = 0; i < firings->len; i++) {
            const Firing *firing = &g_array_index(firings, Firing, i);
            for (int k = 0; !firing->illegal && k < firing->part_count; k++)
                if (firing->parts[k].actor == (int)target->process &&
                    process->edges[firing->parts[k].arc].element == target->element)
                    return true;
        }
    }
    return false;
}

static bool trace_visits(const Trace *trace, const Target *target)
{
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        const GArray *moves = trace_step_to(trace, position)->moves;
        for (guint i = 0; i < moves->len; i++) {
            const TraceMove *move = &g_array_index(moves, TraceMove, i);
            if (move->process == target->process &&
                (move->edge == target->element || move->target == target->element))
                return true;
        }
    }
    return g_array_index(trace->processes, TraceProcess, target->process).initial ==
           target->element;
}

static bool claims(const TestCase *test, unsigned target)
{
    for (guint i = 0; i < test->tour.visited->len; i++)
        if (g_array_index(test->tour.visited, unsigned, i) == target)
            return true;
    return false;
}

static void expect_events_conform(Case trial, const TestCase *test)
{
    const Trace *trace = test->tour.trace;
    g_autoptr(GString) log = g_string_new("0\n");
    for (guint i = 0; i < test->events->len; i++) {
        const TestEvent *event = &g_array_index(test->events, TestEvent, i);
        g_autofree char *time = trace_format_time(trace, event->time);
        bool output = event->direction == DIRECTION_OUTPUT;
        if (event->channel)
            g_string_append_printf(log, "%s %s%c\n", time, event->channel, output ? '!' : '?');
        expect(&trial, !output || (event->windows && windows_hold(event->windows, event->delay)),
               "an output is outside its own window");
    }
    trial.input = log->str;
    g_autoptr(Conformance) found = check_log(&trial, "P0", log->str);
    expect(&trial, found->status == STATUS_SATISFIED, "a test is no log of the model");
}

static bool check_suite(Case trial)
{
    SuiteRequest request = {"P0", trial.seed % 2 ? AIM_EDGES : AIM_LOCATIONS,
                            .fastest = trial.seed % 4 < 2};
    g_autoptr(Suite) suite =
        suite_generate(trial.both->document, trial.both->network, &request, &(SearchSettings){0});
    expect(&trial, !suite->message || strstr(suite->message, "no test has"), suite->message);
    bool has_events = false;
    for (guint t = 0; t < suite->tests->len; t++) {
        const TestCase *test = &g_array_index(suite->tests, TestCase, t);
        const Trace *trace = test->tour.trace;
        expect_run(&trial, trace);
        g_autofree char *reason = NULL;
        g_autoptr(Simulator) simulator =
            simulator_new(trial.both->network, &(SimulatorOptions){0}, &reason);
        expect(&trial, simulator_follow(simulator, trace, trace->steps->len),
               "the simulator cannot follow a test");
        for (guint i = 0; i < suite->targets->len; i++)
            expect(&trial,
                   claims(test, i) ==
                       trace_visits(simulator->trace, &g_array_index(suite->targets, Target, i)),
                   "a test does not cover what it claims");
        expect_events_conform(trial, test);
        has_events |= test->events->len > 0;
    }
    for (guint i = 0; i < suite->targets->len; i++) {
        const Target *target = &g_array_index(suite->targets, Target, i);
        bool covered = false;
        for (guint t = 0; t < suite->tests->len; t++)
            covered |= claims(&g_array_index(suite->tests, TestCase, t), i);
        expect(&trial, covered == oracle_reaches(&trial, target), "the coverage is not full");
        expect(&trial,
               covered ? target->reach == REACH_YES : target->reach == REACH_NO && target->why,
               "a target is reported wrongly");
    }
    return has_events;
}

static void a_suite_covers_what_it_claims_and_all_that_is_reachable(G_GNUC_UNUSED void **state)
{
    for_many_nets(check_suite, "a test with events", true);
}

/* Logs */

typedef struct {
    int time; /* in quarters */
    int symbol, cell;
} Sighting;

typedef struct {
    Moment moment;
    int time, followed;
} Progress;

/* Only the channels of the symbol `seen` are, or with -1 all. */
static Sighting sighting_of(const Net *net, Progress at, const Firing *firing, int seen)
{
    Part part = firing->parts[0];
    const Term *channel = net_automaton_of(net, part.actor)->arcs[part.arc].channel;
    if (!channel || (seen >= 0 && channel->value != seen))
        return (Sighting){at.time, SILENCE, SILENCE};
    Evaluation evaluation = {net, &at.moment, net->actors[part.actor].member, part.selected};
    return (Sighting){at.time, channel->value, term_cell(&evaluation, channel)};
}

static bool tick(const Net *net, Progress *at)
{
    Progress later = *at;
    later.time++;
    for (int i = 0; i < net->cell_counts[SORT_CLOCK]; i++)
        later.moment.clocks[i]++;
    bool allowed =
        moment_may_delay(net, &at->moment) && moment_meets_invariants(net, &later.moment);
    if (allowed)
        *at = later;
    return allowed;
}

/* What a random run shows, with times rounded and now and then wrong. Returns the length. */
static int draw_log(const Case *trial, int seen, Sighting *log)
{
    Progress at = {moment_initial(trial->net, QUARTERS)};
    int count = 0;
    for (int step = 0; step < 3 * LONGEST_LOG && count < LONGEST_LOG - 1; step++) {
        for (int wait = 2 * g_rand_int_range(trial->random, -1, 3); wait > 0; wait--)
            tick(trial->net, &at);
        g_autoptr(GArray) firings = moment_firings(trial->net, &at.moment);
        const Firing *firing =
            firings->len ? &g_array_index(firings, Firing, g_rand_int(trial->random) % firings->len)
                         : NULL;
        if (!firing || firing->illegal)
            continue;
        log[count] = sighting_of(trial->net, at, firing, seen);
        count += log[count].symbol != SILENCE;
        at.moment = firing->target;
    }
    log[count++] = (Sighting){at.time, SILENCE, SILENCE};
    int changed = g_rand_int_range(trial->random, 0, count);
    int shift = 2 * g_rand_int_range(trial->random, -3, 5);
    for (int i = 0; i < count; i++)
        log[i].time = MAX(i ? log[i - 1].time : 0, (log[i].time & ~1) + (i >= changed) * shift);
    if (changed > 0 && shift == 0)
        log[changed].symbol = log[changed - 1].symbol, log[changed].cell = log[changed - 1].cell;
    return count;
}

static void visit(GHashTable *known, GArray *waiting, Progress at)
{
    GByteArray *key = g_byte_array_new();
    g_byte_array_append(key, (void *)&at.moment.discrete, sizeof at.moment.discrete);
    g_byte_array_append(key, (void *)at.moment.clocks, sizeof at.moment.clocks);
    g_byte_array_append(key, (void *)(int[]){at.time, at.followed}, 2 * sizeof(int));
    if (g_hash_table_add(known, g_byte_array_free_to_bytes(key)))
        g_array_append_val(waiting, at);
}

/* Of the runs that are tried, the most entries that one shows. */
static int oracle_follows(const Net *net, int seen, const Sighting *log, int count, int tolerance)
{
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Progress));
    visit(known, waiting, (Progress){moment_initial(net, QUARTERS)});
    int most = 0;
    while (waiting->len && most < count && g_hash_table_size(known) < MOST_MOMENTS) {
        Progress at = g_array_index(waiting, Progress, waiting->len - 1), later = at;
        g_array_set_size(waiting, waiting->len - 1);
        most = MAX(most, at.followed);
        if (most == count)
            break;
        Sighting due = log[at.followed];
        bool in_time = abs(at.time - due.time) <= tolerance;
        g_autoptr(GArray) firings = moment_firings(net, &at.moment);
        for (guint i = 0; i < firings->len; i++) {
            const Firing *firing = &g_array_index(firings, Firing, i);
            Sighting made = sighting_of(net, at, firing, seen);
            bool shown = made.symbol != SILENCE;
            if (!firing->illegal && (!shown || (in_time && made.cell == due.cell)))
                visit(known, waiting, (Progress){firing->target, at.time, at.followed + shown});
        }
        if (at.time < due.time + tolerance && tick(net, &later))
            visit(known, waiting, later);
        if (in_time && due.symbol == SILENCE)
            visit(known, waiting, (Progress){at.moment, at.time, at.followed + 1});
    }
    return most;
}

static char *channel_name(const Net *net, Sighting sighting)
{
    if (sighting.symbol == SILENCE)
        return g_strdup("");
    const Symbol *symbol = &net->symbols[sighting.symbol];
    int size = net_shape_size(net, symbol->shape), offset = sighting.cell - symbol->first_cell;
    return net_cell_name(net, sighting.symbol, offset / size, offset % size);
}

static char *log_text(const Net *net, const Sighting *log, int count)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_autofree char *name = channel_name(net, log[i]);
        g_string_append_printf(text, "%g %s\n", log[i].time / (double)QUARTERS, name);
    }
    return g_string_free(text, FALSE);
}

static void expect_shown(const Case *trial, const Conformance *found, const char *names,
                         const Sighting *log)
{
    const Trace *trace = found->trace;
    int64_t time = 0;
    unsigned next = 0;
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        const TraceStep *step = trace_step_to(trace, position);
        time += step->delay;
        if (!step->channel || (names && (!g_str_has_prefix(step->channel, names) ||
                                         g_ascii_isdigit(step->channel[strlen(names)]))))
            continue;
        while (next < found->followed && log[next].symbol == SILENCE)
            next++;
        expect(trial, next < found->followed, "its run shows more than the log");
        g_autofree char *name = channel_name(trial->net, log[next]);
        expect(trial,
               g_str_equal(name, step->channel) &&
                   llabs(time * QUARTERS - log[next++].time * trace->ticks_per_unit) <=
                       trial->tolerance * trace->ticks_per_unit,
               "its run shows another event");
    }
    for (; next < found->followed; next++)
        expect(trial,
               log[next].symbol == SILENCE &&
                   (log[next].time - trial->tolerance) * trace->ticks_per_unit <= time * QUARTERS,
               "its run shows less than the log");
}

static bool windows_meet(const GArray *windows, int64_t from, int64_t to)
{
    for (guint i = 0; windows && i < windows->len; i++) {
        Window window = g_array_index(windows, Window, i);
        window_start_at(&window, from, false);
        window_end_at(&window, to, false);
        if (!window_is_empty(window))
            return true;
    }
    return false;
}

/* The entry that is not followed would be, at just the times that are given for it. */
static void expect_windows(const Case *trial, const char *names, Sighting *log, int entry)
{
    g_autofree char *reason = NULL, *text = log_text(trial->net, log, entry + 1);
    g_autoptr(Program) program = program_new(trial->both->network, NULL, &reason);
    g_autoptr(Boundary) boundary = boundary_new(trial->both->document, program, names, &reason);
    LogTiming timing = timing_of(trial);
    g_autoptr(Log) parsed =
        log_parse(boundary, &timing, text, strlen(text), &(unsigned){0}, &reason);
    Run run;
    run_init(&run, &(SearchSettings){0}, NULL);
    g_autoptr(Follower) follower = follower_new(&run, boundary, parsed, &reason);
    reason = follower_look_ahead(follower, entry);
    expect(trial, !reason, reason);
    const GArray *windows = follower_windows(follower, entry);
    for (int64_t delay = 0; delay < 8; delay++) {
        log[entry].time =
            (entry ? log[entry - 1].time : 0) + (int)(delay * QUARTERS / parsed->ticks_per_unit);
        int64_t middle =
            (entry ? log_entry(parsed, entry - 1)->time : 0) + delay - log_earliest(parsed, entry);
        g_autofree char *moved = log_text(trial->net, log, entry + 1);
        g_autoptr(Conformance) found = check_log(trial, names, moved);
        expect(trial,
               (found->status == STATUS_SATISFIED) ==
                   windows_meet(windows, middle - parsed->tolerance, middle + parsed->tolerance),
               "a window is wrong");
    }
}

static bool check_random_log(Case trial)
{
    const Net *net = trial.net;
    int seen = -1;
    trial.tolerance = trial.seed % 3 ? 0 : QUARTERS / 2;
    for (int i = 0; trial.seed % 2 && i < net->symbol_count; i++)
        if (net->symbols[i].sort == SORT_CHANNEL && net->symbols[i].owner == GLOBAL)
            seen = i;
    g_autofree char *names = seen < 0 ? NULL : g_strdup_printf("c%d", seen);
    Sighting log[LONGEST_LOG];
    int count = draw_log(&trial, seen, log);
    g_autofree char *text = log_text(net, log, count);
    trial.input = text;
    g_autoptr(Conformance) found = check_log(&trial, names, text);
    expect(&trial, found->trace, found->message);
    /* The oracle's runs bound the count from below, and the product's own run from above. */
    expect(&trial, (int)found->followed >= oracle_follows(net, seen, log, count, trial.tolerance),
           "the oracle follows more");
    expect_run(&trial, found->trace);
    expect_shown(&trial, found, names, log);
    bool whole = (int)found->followed == count;
    expect(&trial,
           whole ? found->status == STATUS_SATISFIED
                 : found->status == STATUS_NOT_SATISFIED && found->line == found->followed + 1,
           "the verdict does not fit the count");
    if (!whole)
        expect_windows(&trial, names, log, (int)found->followed);
    return !whole;
}

static void a_log_is_followed_exactly_as_far_as_some_run_shows_it(G_GNUC_UNUSED void **state)
{
    for_many_nets(check_random_log, "a log that fails", false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_suite_covers_what_it_claims_and_all_that_is_reachable),
        cmocka_unit_test(a_log_is_followed_exactly_as_far_as_some_run_shows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
