#include "engine/trace/script.h"

#include "core/model/names.h"

#include <string.h>

Script *script_new(void)
{
    enum { CHUNK_BYTES = 4096 };
    Script script = {g_array_new(FALSE, FALSE, sizeof(ScriptStep)),
                     g_array_new(FALSE, FALSE, sizeof(ScriptMove)), g_string_chunk_new(CHUNK_BYTES),
                     ENDING_OPEN};
    return g_rc_box_dup(sizeof script, &script);
}

static void script_clear(void *item)
{
    Script *script = item;
    g_array_unref(script->steps);
    g_array_unref(script->moves);
    g_string_chunk_free(script->texts);
}

void script_release(Script *script)
{
    if (script)
        g_rc_box_release_full(script, script_clear);
}

static const char *keep(Script *script, const char *text)
{
    return text ? g_string_chunk_insert_const(script->texts, text) : NULL;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *join_in_order(GPtrArray *changes)
{
    GString *text = g_string_new(changes->len ? NULL : "nothing");
    g_ptr_array_sort(changes, compare_texts);
    for (unsigned i = 0; i < changes->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", (char *)changes->pdata[i]);
    return g_string_free(text, FALSE);
}

void script_add_step(Script *script, Duration delay, GPtrArray *changes)
{
    g_autofree char *joined = changes ? join_in_order(changes) : NULL;
    ScriptStep step = {delay, script->moves->len, 0, keep(script, joined)};
    g_array_append_val(script->steps, step);
}

void script_add_move(Script *script, ScriptMove move)
{
    move =
        (ScriptMove){keep(script, move.process), keep(script, move.edge), keep(script, move.from),
                     keep(script, move.to), keep(script, move.selected)};
    g_array_append_val(script->moves, move);
    g_array_index(script->steps, ScriptStep, script->steps->len - 1).move_count++;
}

static GPtrArray *changes_of(const Trace *trace, const TraceStep *step)
{
    GPtrArray *changes = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < step->changes->len; i++) {
        const TraceChange *change = &g_array_index(step->changes, TraceChange, i);
        const TraceValue *value = &g_array_index(trace->values, TraceValue, change->value);
        g_autofree char *number = trace_format_value(trace, value->kind, change->to);
        g_ptr_array_add(changes, g_strconcat(value->name, " = ", number, NULL));
    }
    return changes;
}

typedef struct {
    const Document *original, *document;
    GHashTable *names; /* by element */
} Namer;

static const char *name_of(const Namer *namer, ElementId id)
{
    char *name = g_hash_table_lookup(namer->names, GUINT_TO_POINTER(id));
    if (name)
        return name;
    const Document *home = document_find(namer->document, id) ? namer->document : namer->original;
    name = element_name(home, document_find(home, id));
    g_hash_table_insert(namer->names, GUINT_TO_POINTER(id), name);
    return name;
}

Script *script_of_trace(const Trace *trace, const Document *original, const Document *document)
{
    Script *script = script_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Namer namer = {original, document, names};
    script->ending = trace->ending;
    script->cycle_start = trace->cycle_start;
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        const TraceStep *step = trace_step_to(trace, position);
        g_autoptr(GPtrArray) changes = changes_of(trace, step);
        script_add_step(script, (Duration){step->delay, trace->ticks_per_unit}, changes);
        for (unsigned i = 0; i < step->moves->len; i++) {
            const TraceMove *move = &g_array_index(step->moves, TraceMove, i);
            script_add_move(
                script,
                (ScriptMove){g_array_index(trace->processes, TraceProcess, move->process).name,
                             name_of(&namer, move->edge), name_of(&namer, move->source),
                             name_of(&namer, move->target), move->selected});
        }
    }
    return script;
}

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
    g_autoptr(GPtrArray) changes = changes_of(trace, trace_step_to(trace, trace->steps->len));
    g_autofree char *now = join_in_order(changes);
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
