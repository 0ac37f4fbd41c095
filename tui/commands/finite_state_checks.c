/* The finite-state tools that answer a question. */
#include "tui/commands/finite_state.h"

#include "core/fsm/checks.h"
#include "tui/workspace/arguments.h"

#include <string.h>

enum { WIDEST_GRID = 72 };

/* The targets of the transitions from *at on that share its action; moves *at past them. */
static char *take_targets(const Fsm *fsm, const Transition **at, const char *separator)
{
    const Transition *first = *at, *end = fsm_out(fsm, first->from, true);
    GString *text = g_string_new(NULL);
    for (; *at != end && (*at)->action.text == first->action.text; ++*at)
        g_string_append_printf(text, "%s%s", *at == first ? "" : separator,
                               fsm_state(fsm, (*at)->to)->name);
    return g_string_free(text, FALSE);
}

/* Of Action: the alphabet, after the silent action if the machine has it. */
static GArray *table_columns(const Fsm *fsm)
{
    GArray *columns = fsm_alphabet(fsm);
    for (guint i = 0; i < fsm->transitions->len; i++) {
        Action action = g_array_index(fsm->transitions, Transition, i).action;
        if (action_is_silent(action))
            return g_array_prepend_val(columns, action);
    }
    return columns;
}

/* Row by row, the heading first; the first column has the states. */
static GPtrArray *table_cells(const Fsm *fsm, const GArray *columns)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(cells, g_strdup("from"));
    for (guint c = 0; c < columns->len; c++)
        g_ptr_array_add(cells, g_strdup(action_word(g_array_index(columns, Action, c))));
    for (uint32_t s = 0; s < fsm->states->len; s++) {
        const Transition *at = fsm_out(fsm, s, false), *end = fsm_out(fsm, s, true);
        g_ptr_array_add(cells, g_strdup(fsm_state(fsm, s)->name));
        for (guint c = 0; c < columns->len; c++) {
            bool filled = at != end && at->action.text == g_array_index(columns, Action, c).text;
            g_ptr_array_add(cells, filled ? take_targets(fsm, &at, ",") : g_strdup("-"));
        }
    }
    return cells;
}

/* False, with no row added, if the grid would be too wide. */
static bool add_grid(Reply *reply, const Fsm *fsm)
{
    g_autoptr(GArray) columns = table_columns(fsm);
    guint across = columns->len + 1;
    if (across > WIDEST_GRID / 4)
        return false;
    g_autoptr(GPtrArray) cells = table_cells(fsm, columns);
    int widths[WIDEST_GRID / 4] = {0}, total = 0;
    for (guint i = 0; i < cells->len; i++)
        widths[i % across] = MAX(widths[i % across], (int)strlen(cells->pdata[i]) + 2);
    for (guint c = 0; c < across; c++)
        total += widths[c];
    if (total > WIDEST_GRID)
        return false;
    for (guint r = 0; r <= fsm->states->len; r++) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (guint c = 0; c < across; c++)
            g_string_append_printf(line, "%-*s", widths[c], (char *)cells->pdata[r * across + c]);
        rows_add(reply->rows, r ? TONE_PLAIN : TONE_HEADING, "%s", g_strchomp(line->str))->place =
            place_of(r ? fsm_state(fsm, r - 1)->location : NO_ELEMENT);
    }
    return true;
}

static void add_lines(Reply *reply, const Fsm *fsm)
{
    for (uint32_t s = 0; s < fsm->states->len; s++) {
        const State *state = fsm_state(fsm, s);
        g_autoptr(GString) line = g_string_new(state->count ? NULL : "nothing");
        for (const Transition *at = fsm_out(fsm, s, false); at != fsm_out(fsm, s, true);) {
            g_string_append_printf(line, "%s%s to ", line->len ? "; " : "",
                                   action_word(at->action));
            g_autofree char *targets = take_targets(fsm, &at, " or ");
            g_string_append(line, targets);
        }
        rows_add(reply->rows, TONE_PLAIN, "%s: %s", state->name, line->str)->place =
            place_of(state->location);
    }
}

static Reply *table(const Call *call)
{
    GError *error = NULL;
    g_autoptr(Fsm) fsm = machine_of(call, 0, &error);
    if (!fsm)
        return reply_error(error);
    Reply *reply = reply_list("Transitions of %s, which starts in %s", machine_name(call, 0),
                              fsm_state(fsm, 0)->name);
    if (g_strcmp0(call->arguments[1], "lines") == 0 || !add_grid(reply, fsm))
        add_lines(reply, fsm);
    return reply;
}

/* "at the start", "after coin? tau". The caller frees it. */
static char *way_text(const GPtrArray *ways, uint32_t state)
{
    enum { LONGEST = 200 };
    GString *text = g_string_new(NULL);
    const Transition *step = ways->pdata[state];
    for (; step && text->len < LONGEST; step = ways->pdata[step->from])
        g_string_prepend_c(g_string_prepend(text, action_word(step->action)), ' ');
    g_string_prepend(text, state == 0 ? "at the start" : step ? "after ..." : "after");
    return g_string_free(text, FALSE);
}

static Reply *check_deterministic(const Call *call)
{
    GError *error = NULL;
    g_autoptr(Fsm) fsm = machine_of(call, 0, &error);
    if (!fsm)
        return reply_error(error);
    g_autoptr(GArray) choices = fsm_choices(fsm);
    if (choices->len == 0)
        return reply_done("%s is deterministic", machine_name(call, 0));
    g_autoptr(GPtrArray) ways = fsm_shortest_ways(fsm);
    Reply *reply = reply_list("%s is not deterministic", machine_name(call, 0));
    for (guint i = 0; i < choices->len; i++) {
        const Transition *choice = &g_array_index(choices, Transition, i);
        const Transition *at = fsm_out(fsm, choice->from, false);
        while (at->action.text != choice->action.text)
            at++;
        bool silent = action_is_silent(choice->action);
        g_autofree char *way = way_text(ways, choice->from);
        g_autofree char *targets = take_targets(fsm, &at, " or ");
        rows_add(reply->rows, TONE_BAD, "in %s, %s, %s leads to %s",
                 fsm_state(fsm, choice->from)->name, way,
                 silent ? "a silent step" : choice->action.text,
                 silent ? fsm_state(fsm, choice->to)->name : targets)
            ->place = place_of(choice->edge);
    }
    return reply;
}

static Reply *check_inputs(const Call *call)
{
    GError *error = NULL;
    g_autoptr(Fsm) fsm = machine_of(call, 0, &error);
    if (!fsm)
        return reply_error(error);
    g_autoptr(GArray) missing = fsm_missing_inputs(fsm);
    if (missing->len == 0)
        return reply_done("%s takes each of its inputs in every location", machine_name(call, 0));
    g_autoptr(GPtrArray) ways = fsm_shortest_ways(fsm);
    Reply *reply = reply_list("Inputs that %s does not take", machine_name(call, 0));
    for (guint i = 0; i < missing->len;) {
        uint32_t state = g_array_index(missing, MissingInput, i).state;
        g_autoptr(GString) inputs = g_string_new(NULL);
        for (; i < missing->len && g_array_index(missing, MissingInput, i).state == state; i++)
            g_string_append_printf(inputs, " %s",
                                   g_array_index(missing, MissingInput, i).input.text);
        g_autofree char *way = way_text(ways, state);
        rows_add(reply->rows, TONE_BAD, "in %s, %s:%s", fsm_state(fsm, state)->name, way,
                 inputs->str)
            ->place = place_of(fsm_state(fsm, state)->location);
    }
    return reply;
}

typedef struct {
    const Fsm *machines[2];
    const char *names[2];
    Reply *reply;
    GError *error;
} Comparison;

static bool compare_traces(Comparison *comparison, int side)
{
    const char *own = comparison->names[side], *other = comparison->names[!side];
    g_autoptr(GArray) extra = fsm_extra_trace(comparison->machines[side],
                                              comparison->machines[!side], &comparison->error);
    if (!extra)
        return false;
    g_autoptr(GString) trace = g_string_new(NULL);
    for (guint i = 0; i < extra->len; i++)
        g_string_append_printf(trace, " %s", g_array_index(extra, Action, i).text);
    if (extra->len == 0)
        rows_add(comparison->reply->rows, TONE_GOOD, "holds: every trace of %s is one of %s", own,
                 other);
    else
        rows_add(comparison->reply->rows, TONE_BAD, "FAILS: %s has a trace that %s lacks:%s", own,
                 other, trace->str);
    return true;
}

static void add_round(const Comparison *comparison, const Round *round, bool last, bool weak)
{
    int mover = round->mover;
    const Fsm *own = comparison->machines[mover], *other = comparison->machines[!mover];
    const State *reached = fsm_state(own, round->to[mover]);
    const State *answered = fsm_state(other, round->to[!mover]);
    const char *action =
        weak && action_is_silent(round->action) ? "silent steps" : action_word(round->action);
    rows_add(
        comparison->reply->rows, TONE_PLAIN,
        last ? "  %s does %s to %s; %s cannot, in %s" : "  %s does %s to %s; %s at best gets to %s",
        comparison->names[mover], action, reached->name, comparison->names[!mover], answered->name)
        ->place = place_of(last ? answered->location : reached->location);
}

static bool compare_branching(Comparison *comparison, bool weak)
{
    g_autoptr(GArray) play = fsm_distinguishing_play(
        comparison->machines[0], comparison->machines[1], weak, &comparison->error);
    if (!play)
        return false;
    g_autoptr(GString) sequence = g_string_new(NULL);
    for (guint i = 0; i < play->len; i++)
        g_string_append_printf(sequence, " %s", action_word(g_array_index(play, Round, i).action));
    const char *how = weak ? "weakly" : "strongly";
    if (play->len == 0)
        rows_add(comparison->reply->rows, TONE_GOOD, "holds: they are %s bisimilar", how);
    else
        rows_add(comparison->reply->rows, TONE_BAD, "FAILS: they are not %s bisimilar:%s", how,
                 sequence->str);
    for (guint i = 0; i < play->len; i++)
        add_round(comparison, &g_array_index(play, Round, i), i + 1 == play->len, weak);
    return true;
}

#define RELATIONS EQUIVALENCE_NAMES "|inclusion"

static Reply *compare(const Call *call)
{
    enum { INCLUSION = EQUIVALENCE_WEAK + 1 };
    GError *error = NULL;
    g_autoptr(Fsm) a = machine_of(call, 0, &error);
    g_autoptr(Fsm) b = a ? machine_of(call, 1, &error) : NULL;
    if (!b)
        return reply_error(error);
    Comparison comparison = {
        {a, b},
        {call->arguments[0], call->arguments[1]},
        reply_list("%s compared with %s", call->arguments[0], call->arguments[1])};
    unsigned asked = call->arguments[2] ? 1U << choice_index(RELATIONS, call->arguments[2]) : ~0U;
    if ((!(asked & (1 << INCLUSION | 1 << EQUIVALENCE_TRACES)) || compare_traces(&comparison, 0)) &&
        (!(asked & 1 << EQUIVALENCE_TRACES) || compare_traces(&comparison, 1)) &&
        (!(asked & 1 << EQUIVALENCE_WEAK) || compare_branching(&comparison, true)) &&
        (!(asked & 1 << EQUIVALENCE_STRONG) || compare_branching(&comparison, false)))
        return comparison.reply;
    reply_free(comparison.reply);
    return reply_error(comparison.error);
}

static const Command COMMANDS[] = {
    {"table",
     "show the transition table of an untimed component",
     {{"COMPONENT", ARGUMENT_COMPONENT, .optional = true},
      {"FORM", ARGUMENT_CHOICE, true, "grid|lines"}},
     .disabled = needs_component,
     .run = table,
     .slow = "studying the machine"},
    {"check-deterministic",
     "list where an untimed component has a silent step or a choice on one action",
     {{"COMPONENT", ARGUMENT_COMPONENT, .optional = true}},
     .disabled = needs_component,
     .run = check_deterministic,
     .slow = "studying the machine"},
    {"check-inputs",
     "list where an untimed component does not take one of its inputs",
     {{"COMPONENT", ARGUMENT_COMPONENT, .optional = true}},
     .disabled = needs_component,
     .run = check_inputs,
     .slow = "studying the machine"},
    {"compare",
     "compare two untimed components by their traces and by bisimulation, or as chosen",
     {{"FIRST", ARGUMENT_COMPONENT},
      {"SECOND", ARGUMENT_COMPONENT},
      {"RELATION", ARGUMENT_CHOICE, true, RELATIONS}},
     .run = compare,
     .slow = "studying the machine"},
};
DEFINE_GROUP(FINITE_STATE_CHECK_COMMANDS, "Checking finite-state machines", COMMANDS);
