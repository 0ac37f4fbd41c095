/* The job's side of an order. */
#include "tui/workspace/trace/loaded.h"

#include "engine/explain/disabled.h"
#include "engine/explain/escape.h"
#include "engine/trace/probes.h"
#include "engine/trace/walk.h"
#include "tui/workspace/words.h"

#include <string.h>

enum { NEWS, WARNING };

typedef struct {
    const Network *network;
    const SearchSettings *settings;
    const Brief *brief;
    const Order *order;
    Report report;
} Commission;

#define SAY(commission, kind, ...) remarks_add((commission)->report.remarks, kind, __VA_ARGS__)
#define REFUSE(commission, ...) ((commission)->report.failed = SAY(commission, NEWS, __VA_ARGS__))

/* At the brief's position if `follows`, else at the start. NULL after a refusal. */
static Simulator *begin(Commission *commission, const Property *property, bool follows)
{
    g_autofree char *reason = NULL;
    const Trace *trace = follows ? brief_trace(commission->brief) : NULL;
    Simulator *simulator =
        simulator_new(commission->network, &(SimulatorOptions){property}, &reason);
    if (simulator && (!trace || simulator_follow(simulator, trace, commission->brief->position)))
        return simulator;
    REFUSE(commission, "%s", reason ? reason : "the trace cannot be followed this far");
    simulator_free(simulator);
    return NULL;
}

static void hand_over(Commission *commission, const Simulator *simulator, Trace *trace)
{
    commission->report.trace = trace;
    commission->report.position = (int)trace->steps->len;
    commission->report.error = simulator->fault.kind == FAULT_UNSUPPORTED
                                   ? g_strconcat("not supported: ", simulator->fault.message, NULL)
                                   : g_strdup(simulator->fault.message);
}

static void simulate(Commission *commission)
{
    g_autoptr(Simulator) simulator = begin(commission, NULL, false);
    if (simulator)
        hand_over(commission, simulator, simulator_finish(simulator));
}

/* `choice` is NULL for a mere delay. */
static void take_within(Commission *commission, Simulator *simulator, const Choice *choice,
                        GArray *windows, int64_t delay)
{
    g_autofree char *allowed = windows_words(windows, simulator->trace);
    if (delay < 0 || !windows_hold(windows, delay))
        REFUSE(commission, "%s %s", choice ? "that transition needs" : "this state allows",
               allowed);
    else if ((choice ? simulator_choose(simulator, choice, delay)
                     : simulator_take(simulator, (Transition){0}, delay)) ||
             simulator->fault.kind)
        hand_over(commission, simulator, simulator_finish(simulator));
    else
        REFUSE(commission, "the time would grow too large");
}

static void take(Commission *commission)
{
    const Order *order = commission->order;
    g_autoptr(Simulator) simulator = begin(commission, NULL, true);
    if (!simulator)
        return;
    int64_t delay = order->delay.ticks_per_unit ? simulator_ticks(simulator, order->delay) : 0;
    g_autoptr(GPtrArray) choices = simulator_choices(simulator);
    g_autoptr(GArray) patience = windows_new();
    windows_add(patience, simulator_patience(simulator));
    const Choice *choice = order->number >= 1 && order->number <= choices->len
                               ? choices->pdata[order->number - 1]
                               : NULL;
    if (delay < 0)
        REFUSE(commission, "that delay is too long or too fine for this trace");
    else if (order->kind == ORDER_WAIT)
        take_within(commission, simulator, NULL, patience, delay);
    else if (choice)
        take_within(commission, simulator, choice, choice->windows,
                    order->delay.ticks_per_unit ? delay
                                                : simulator_nearest(simulator, choice->windows, 0));
    else if (choices->len)
        REFUSE(commission, "there is no choice %u; the last is %u", order->number, choices->len);
    else
        REFUSE(commission, "no transition is possible, now or later");
}

/* Only the last step of a simulation can be a mere delay. */
static unsigned transitions_in(const Trace *trace)
{
    return trace->steps->len -
           (trace->steps->len && !trace_step_to(trace, trace->steps->len)->moves->len);
}

static void run_at_random(Commission *commission)
{
    const Order *order = commission->order;
    g_autofree char *reason = NULL;
    g_autoptr(Property) goal =
        order->text ? property_of_expression(commission->network, order->text, false, &reason)
                    : NULL;
    if (reason) {
        REFUSE(commission, "%s", reason);
        return;
    }
    g_autoptr(Simulator) simulator = begin(commission, goal, true);
    if (!simulator)
        return;
    unsigned before = transitions_in(simulator->trace);
    WalkEnd end =
        simulator_walk(simulator, order->seed, order->number, simulator->program->predicate.holds);
    g_autofree char *steps = words_count(transitions_in(simulator->trace) - before, "random step");
    const char *why = end == WALK_STUCK     ? ", then it could not go on"
                      : end == WALK_FAULTED ? ", then an error"
                                            : "";
    if (goal)
        SAY(commission, end == WALK_ARRIVED ? NEWS : WARNING, "%s %s after %s with seed %u%s",
            order->text, end == WALK_ARRIVED ? "holds" : "has not come true", steps, order->seed,
            why);
    else
        SAY(commission, NEWS, "%s with seed %u%s", steps, order->seed, why);
    hand_over(commission, simulator, simulator_finish(simulator));
}

/* Says what blocks the edges at that position. With `wanted`, only those whose words hold it. */
static void say_disabled(Commission *commission, const Trace *trace, unsigned position,
                         const char *wanted)
{
    const Document *document = commission->brief->snapshot->document;
    g_autoptr(GArray) disabled = explain_disabled(document, commission->network, trace, position);
    for (unsigned i = 0; i < disabled->len; i++) {
        const Disabled *edge = &g_array_index(disabled, Disabled, i);
        const Process *process = &commission->network->processes[edge->process];
        g_autofree char *name =
            g_strjoin(" ", process->name, process->edges[edge->edge_number].name, NULL);
        if (!wanted || strstr(name, wanted))
            SAY(commission, NEWS, "%s: %s", name, edge->why)->place = place_of(edge->edge);
    }
}

static void say_misfit(Commission *commission, const Script *script, const Playback *playback)
{
    const ScriptStep *step = &g_array_index(script->steps, ScriptStep, playback->misfit - 1);
    const Trace *trace = commission->report.trace;
    SAY(commission, WARNING, "the trace stops fitting at step %u of %u: %s", playback->misfit,
        script->steps->len, playback->why);
    if (playback->untimely)
        SAY(commission, NEWS, "replay-trace retime changes the delays to fit");
    for (unsigned i = 0; i < step->move_count; i++) {
        const ScriptMove *move = &g_array_index(script->moves, ScriptMove, step->first_move + i);
        g_autofree char *name = g_strjoin(" ", move->process, move->edge, NULL);
        say_disabled(commission, trace, trace->steps->len, name);
    }
}

static void play(Commission *commission)
{
    const Brief *brief = commission->brief;
    g_autofree char *reason = NULL;
    g_autoptr(Script) script =
        commission->order->text
            ? trace_file_read(commission->order->text, &commission->report.formula, &reason)
            : script_of_trace(brief_trace(brief), brief->result->snapshot->document,
                              brief->snapshot->document);
    if (!script) {
        REFUSE(commission, "%s", reason);
        return;
    }
    g_autoptr(Simulator) simulator = begin(commission, NULL, false);
    if (!simulator)
        return;
    g_auto(Playback) playback = script_play(script, simulator, commission->order->retime);
    hand_over(commission, simulator, script_finish(script, simulator, &playback));
    g_autofree char *steps = words_count(script->steps->len, "step");
    commission->report.partial = playback.misfit;
    if (playback.misfit)
        say_misfit(commission, script, &playback);
    else
        SAY(commission, NEWS, "the whole trace fits: %s", steps);
    if (!playback.misfit && script->ending != commission->report.trace->ending &&
        script->ending != ENDING_GOAL && script->ending != ENDING_OPEN)
        SAY(commission, WARNING, "it no longer ends as it did");
    if (playback.first_retimed)
        SAY(commission, WARNING, "delays were changed, from step %u on", playback.first_retimed);
    if (playback.first_different)
        SAY(commission, WARNING, "values first differ at step %u: %s", playback.first_different,
            playback.difference);
    if (!playback.misfit)
        commission->report.position =
            (int)(playback.first_different                ? playback.first_different
                  : playback.first_retimed                ? playback.first_retimed
                  : commission->order->kind == ORDER_LOAD ? 0
                                                          : brief->position);
}

static void find(Commission *commission)
{
    const Order *order = commission->order;
    g_autofree char *reason = NULL;
    g_autoptr(GArray) holdings =
        trace_holdings(commission->network, brief_trace(commission->brief), order->text, &reason);
    unsigned position = commission->brief->position;
    for (unsigned tried = 0; holdings && tried < holdings->len; tried++) {
        position = (position + (order->backwards ? holdings->len - 1 : 1)) % holdings->len;
        Holding holding = g_array_index(holdings, uint8_t, position);
        if (holding == HOLDS_WHILE_WAITING)
            SAY(commission, NEWS, "it comes true in the delay after this step");
        if (holding != HOLDS_NOT) {
            commission->report.position = (int)position;
            return;
        }
    }
    REFUSE(commission, "%s%s", holdings ? order->text : reason,
           holdings ? " holds nowhere in this trace" : "");
}

static void why_not(Commission *commission)
{
    const char *wanted = commission->order->text;
    say_disabled(commission, brief_trace(commission->brief), commission->brief->position, wanted);
    if (!commission->report.remarks->len)
        SAY(commission, NEWS, "no edge%s%s that leaves a current location is blocked",
            wanted ? " named like " : "", wanted ? wanted : "");
}

static void find_escape(Commission *commission)
{
    enum { SECONDS_FOR_EACH_SEARCH = 20 };
    const Trace *trace = brief_trace(commission->brief);
    SearchSettings settings = *commission->settings;
    settings.seconds = SECONDS_FOR_EACH_SEARCH;
    g_auto(Escape) escape = escape_find(commission->network, trace, commission->brief->formula,
                                        commission->order->text, &settings);
    if (!escape.outcome)
        REFUSE(commission, "%s", escape.doubt);
    else if (!escape.instead && escape.doubt)
        SAY(commission, WARNING, "no way to avoid %s was found: %s", escape.outcome, escape.doubt);
    else if (!escape.instead)
        SAY(commission, NEWS, "no choice avoids %s: it is certain from the start", escape.outcome);
    else if (escape.position == trace->steps->len)
        SAY(commission, NEWS, "%s can still be avoided at the end of the trace", escape.outcome);
    else if (escape.doubt)
        SAY(commission, WARNING,
            "%s can be avoided before step %u; whether also later is unknown: %s", escape.outcome,
            escape.position + 1, escape.doubt);
    else if (escape.idle_until > escape.position)
        SAY(commission, NEWS,
            "step %u is the point of no return: after it, only waiting for ever avoids %s",
            escape.position + 1, escape.outcome);
    else
        SAY(commission, NEWS,
            "step %u is the point of no return: before it, %s can still be avoided",
            escape.position + 1, escape.outcome);
    if (escape.retimed)
        SAY(commission, NEWS, "the run that avoids it has other delays before this step too");
    commission->report.position = escape.instead ? (int)escape.position : -1;
    commission->report.trace = g_steal_pointer(&escape.instead);
}

void report_clear(Report *report)
{
    g_array_unref(report->remarks);
    trace_free(report->trace);
    g_free(report->error);
    g_free(report->formula);
}

void order_work(const Network *network, const SearchSettings *settings, const void *input,
                GString *message)
{
    static void (*const jobs[])(Commission *) = {
        [ORDER_SIMULATE] = simulate,  [ORDER_TAKE] = take,       [ORDER_WAIT] = take,
        [ORDER_WALK] = run_at_random, [ORDER_REPLAY] = play,     [ORDER_LOAD] = play,
        [ORDER_FIND] = find,          [ORDER_WHY_NOT] = why_not, [ORDER_ESCAPE] = find_escape};
    const Brief *brief = input;
    Commission commission = {
        network, settings, brief, &brief->order, {.remarks = remarks_new(), .position = -1}};
    jobs[brief->order.kind](&commission);
    wire_put(message, commission.report);
    wire_put_remarks(message, commission.report.remarks);
    wire_put_text(message, commission.report.error);
    wire_put_text(message, commission.report.formula);
    if (commission.report.trace)
        wire_put_trace(message, commission.report.trace);
    report_clear(&commission.report);
}
