/* Plays a script on a simulator. */
#include "engine/trace/cursor.h"
#include "engine/trace/replay.h"
#include "engine/trace/script.h"

#include <string.h>

void playback_clear(Playback *playback)
{
    g_free(playback->why);
    g_free(playback->difference);
}

typedef struct {
    const Script *script;
    Simulator *simulator;
    bool retime;
    Playback result;
} Player;

static const ScriptMove *move_of(const Script *script, const ScriptStep *step, unsigned index)
{
    return &g_array_index(script->moves, ScriptMove, step->first_move + index);
}

/* A parallel edge's number changes when another comes or goes, so if no edge has the name any more,
 * one between the same locations will do. */
static bool is_edge(const Process *process, const Edge *edge, const ScriptMove *move)
{
    if (strcmp(process->locations[edge->source].name, move->from) != 0 ||
        strcmp(process->locations[edge->target].name, move->to) != 0)
        return false;
    if (strcmp(edge->name, move->edge) == 0)
        return true;
    for (uint32_t i = 0; i < process->edge_count; i++)
        if (strcmp(process->edges[i].name, move->edge) == 0)
            return false;
    return true;
}

static bool is_move(const Player *player, const Action *action, const ScriptMove *move)
{
    const Process *process = &player->simulator->program->network->processes[action->process];
    if (strcmp(process->name, move->process) != 0 || !is_edge(process, action->edge, move))
        return false;
    g_autofree char *selected = describe_selects(action);
    return g_strcmp0(selected, move->selected) == 0;
}

static bool is_step(const Player *player, const Choice *choice, const ScriptStep *step)
{
    bool same = choice->count == step->move_count;
    for (unsigned i = 0; same && i < choice->count; i++) {
        same = false;
        /* The receivers' order follows the system line, which may have changed. */
        for (unsigned k = i > 0; !same && k < (i ? step->move_count : 1); k++)
            same = is_move(player, choice->actions[i], move_of(player->script, step, k));
    }
    return same;
}

/* What keeps the move from being tried at all, or NULL. */
static char *obstacle_to(const Simulator *simulator, const ScriptMove *move)
{
    const Network *network = simulator->program->network;
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        if (strcmp(process->name, move->process) != 0)
            continue;
        const char *at = process->locations[simulator->expander->machine.memory[p]].name;
        bool exists = false;
        for (uint32_t e = 0; e < process->edge_count; e++)
            exists |= is_edge(process, &process->edges[e], move);
        if (!exists)
            return g_strdup_printf("%s has no edge %s", move->process, move->edge);
        return strcmp(at, move->from) == 0
                   ? NULL
                   : g_strdup_printf("%s is in %s, not in %s", move->process, at, move->from);
    }
    return g_strdup_printf("there is no process %s", move->process);
}

static char *why_missing(const Player *player, const ScriptStep *step, const GPtrArray *choices)
{
    for (unsigned i = 0; i < step->move_count; i++) {
        char *obstacle = obstacle_to(player->simulator, move_of(player->script, step, i));
        if (obstacle)
            return obstacle;
    }
    const ScriptMove *first = move_of(player->script, step, 0);
    for (unsigned i = 0; i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        if (choice->count && is_move(player, choice->actions[0], first))
            return g_strdup_printf("%s %s is possible, but not with the same receivers",
                                   first->process, first->edge);
    }
    return g_strdup_printf("%s %s is not enabled", first->process, first->edge);
}

static const Choice *choice_of(const Player *player, const ScriptStep *step,
                               const GPtrArray *choices, int64_t delay)
{
    const Choice *best = NULL;
    for (unsigned i = 0; i < choices->len && !(best && windows_hold(best->windows, delay)); i++)
        if (is_step(player, choices->pdata[i], step))
            best = choices->pdata[i];
    return best;
}

static char *why_untimely(const Player *player, const ScriptStep *step, const GArray *windows,
                          int64_t delay)
{
    g_autofree char *allowed = windows_words(windows, player->simulator->trace);
    g_autofree char *wanted = trace_format_time(player->simulator->trace, delay);
    if (!step->move_count)
        return g_strdup_printf("the state allows %s, not %s", allowed, wanted);
    const ScriptMove *first = move_of(player->script, step, 0);
    return g_strdup_printf("%s %s needs %s, not %s", first->process, first->edge, allowed, wanted);
}

/* Returns why it cannot be taken, or NULL. */
static char *play_step(Player *player, const ScriptStep *step, unsigned position)
{
    Simulator *simulator = player->simulator;
    int64_t delay = simulator_ticks(simulator, step->delay);
    if (simulator->fault.kind || delay < 0)
        return g_strdup(simulator->fault.kind ? simulator->fault.message
                                              : "its delay is too long or too fine");
    g_autoptr(GPtrArray) choices = simulator_choices(simulator);
    const Choice *choice = step->move_count ? choice_of(player, step, choices, delay) : NULL;
    if (step->move_count && !choice)
        return why_missing(player, step, choices);
    g_autoptr(GArray) windows = choice ? g_array_ref(choice->windows) : windows_new();
    if (!choice)
        windows_add(windows, simulator_patience(simulator));
    if (!windows_hold(windows, delay)) {
        player->result.untimely = !player->retime;
        if (!player->retime)
            return why_untimely(player, step, windows, delay);
        delay = simulator_nearest(simulator, windows, delay);
        player->result.first_retimed += player->result.first_retimed ? 0 : position;
    }
    if (simulator_take(simulator, choice ? choice_transition(choice) : (Transition){0}, delay))
        return NULL;
    return g_strdup(simulator->fault.kind ? simulator->fault.message
                                          : "its delay is too long or too fine");
}

static void compare_changes(Player *player, const ScriptStep *step, unsigned position)
{
    const Trace *trace = player->simulator->trace;
    if (player->result.first_different || player->result.first_retimed || !step->changes ||
        !step->move_count)
        return;
    g_autofree char *now = script_changes_of(trace, trace_step_to(trace, trace->steps->len));
    if (strcmp(now, step->changes) == 0)
        return;
    player->result.first_different = position;
    player->result.difference =
        g_strdup_printf("it changed %s, and now changes %s", step->changes, now);
}

Playback script_play(const Script *script, Simulator *simulator, bool retime)
{
    Player player = {script, simulator, retime};
    for (unsigned position = 1; position <= script->steps->len && !player.result.misfit;
         position++) {
        const ScriptStep *step = &g_array_index(script->steps, ScriptStep, position - 1);
        player.result.why = play_step(&player, step, position);
        if (player.result.why)
            player.result.misfit = position;
        else
            compare_changes(&player, step, position);
    }
    return player.result;
}

static bool comes_back_to(const Trace *trace, unsigned position)
{
    g_autoptr(TraceCursor) start = cursor_new(trace), end = cursor_new(trace);
    cursor_go(start, position);
    cursor_go(end, trace->steps->len);
    bool same = position < trace->steps->len;
    for (unsigned p = 0; p < trace->processes->len; p++)
        same &= cursor_location(start, p) == cursor_location(end, p);
    for (unsigned i = 0; i < trace->values->len; i++)
        same &= g_array_index(trace->values, TraceValue, i).kind == VALUE_CLOCK ||
                cursor_value(start, i) == cursor_value(end, i);
    return same;
}

/* The test is the one that a search's own lasso has to pass. */
static TraceEnding test_cycle(const Simulator *simulator, uint32_t cycle_start)
{
    const Trace *trace = simulator->trace;
    g_autoptr(Path) path = path_of_trace(simulator->program, trace, trace->steps->len);
    if (path_length(path) != trace->steps->len || !comes_back_to(trace, cycle_start))
        return ENDING_OPEN;
    path->ending = ENDING_CYCLE;
    path->cycle_start = cycle_start;
    g_autoptr(Trace) lasso = replay(simulator->program, path, &(Claim){0}, NULL);
    return lasso ? lasso->ending : ENDING_OPEN;
}

static void provoke_error(Simulator *simulator)
{
    g_autoptr(GPtrArray) choices = simulator_choices(simulator);
    for (unsigned i = 0; !simulator->fault.kind && i < choices->len; i++)
        if (((const Choice *)choices->pdata[i])->fault.kind)
            simulator_choose(simulator, choices->pdata[i], 0);
}

Trace *script_finish(const Script *script, Simulator *simulator, const Playback *playback)
{
    TraceEnding ending = playback->misfit ? ENDING_OPEN : script->ending;
    if (ending == ENDING_ERROR)
        provoke_error(simulator);
    if (ending == ENDING_CYCLE || ending == ENDING_ZENO_CYCLE)
        ending = test_cycle(simulator, script->cycle_start);
    else if (ending != ENDING_ENDLESS_DELAY || simulator_patience(simulator).to != WINDOW_ENDLESS)
        ending = ENDING_OPEN;
    Trace *trace = simulator_finish(simulator);
    if (ending != ENDING_OPEN) {
        trace->ending = ending;
        trace->cycle_start = ending == ENDING_ENDLESS_DELAY ? 0 : script->cycle_start;
    }
    return trace;
}
