/* Writes and replays witnesses, in the format of docs/reachability.md. None of their numbers
 * changes when the model is edited elsewhere, or renamed. */
#include "engine/survey/surveyor.h"

static const char FORMAT[] = "1";
enum { MOST_WITNESSES = 256, LONGEST_WITNESS = 1 << 15 };

static void append_move(GString *text, const Network *network, const Action *action)
{
    const Process *process = &network->processes[action->process];
    uint32_t instance = 0, variant = 0;
    for (const Process *other = network->processes; other < process; other++)
        instance += other->component == process->component;
    for (const Edge *other = process->edges; other < action->edge; other++)
        variant += other->element == action->edge->element;
    g_string_append_printf(text, "%u.%u.%u.%u", process->component, instance, action->edge->element,
                           variant);
    for (uint32_t i = 0; i < action->edge->select_count; i++)
        g_string_append_printf(text, ".%d", action->selected[i]);
}

/* The last transition of a path can be left out: a replay credits all that it could take next. */
void hand_out_witness(Surveyor *surveyor, const Path *path, uint32_t length)
{
    const SurveyRequest *request = surveyor->tally->request;
    if (!request->witnessed || length > LONGEST_WITNESS ||
        surveyor->witness_count == MOST_WITNESSES)
        return;
    surveyor->witness_count++;
    g_autoptr(GString) text = g_string_new(FORMAT);
    for (uint32_t step = 0; step < length; step++) {
        Transition transition = path_at(path, step);
        for (uint32_t i = 0; i < transition.count; i++) {
            g_string_append_c(text, i ? '+' : ' ');
            append_move(text, surveyor->program->network, transition.actions[i]);
        }
    }
    request->witnessed(text->str, request->data);
}

typedef struct {
    const Program *program;
    char **steps;
    uint32_t step_count;
    char **names; /* by action, as far as they have been needed */
} Script;

static const char *name_of(const Script *script, const Action *action)
{
    char **name = &script->names[action - script->program->actions];
    if (!*name) {
        GString *text = g_string_new(NULL);
        append_move(text, script->program->network, action);
        *name = g_string_free(text, FALSE);
    }
    return *name;
}

/* The first move must be the same. An edit may have changed who else takes part. */
static double score_by_likeness(void *data, uint32_t step, Transition transition)
{
    const Script *script = data;
    if (step >= script->step_count ||
        !g_str_has_prefix(script->steps[step], name_of(script, transition.actions[0])))
        return 0;
    g_auto(GStrv) moves = g_strsplit(script->steps[step], "+", -1);
    uint32_t shared = 0;
    for (uint32_t i = 0; i < transition.count; i++)
        shared += g_strv_contains((const char **)moves, name_of(script, transition.actions[i]));
    bool same_start = g_str_equal(moves[0], name_of(script, transition.actions[0]));
    return same_start ? shared + 1.0 / (transition.count + 1) : 0;
}

void replay_witness(Surveyor *surveyor, const char *witness)
{
    g_auto(GStrv) words = g_strsplit(witness, " ", LONGEST_WITNESS + 2);
    if (g_strcmp0(words[0], FORMAT) != 0)
        return;
    const Program *program = surveyor->program;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(names, (int)program->action_count);
    Script script = {program, words + 1, g_strv_length(words + 1), (char **)names->pdata};
    walk(surveyor, script.step_count, score_by_likeness, &script);
}
