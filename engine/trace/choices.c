/* What a simulator can do next, and when. */
#include "engine/step/predicate.h"
#include "engine/trace/moment.h"

#include <string.h>

typedef struct {
    Simulator *simulator;
    GPtrArray *choices;
} Listing;

static void choice_free(void *item)
{
    Choice *choice = item;
    g_free(choice->actions);
    g_array_unref(choice->windows);
    fault_clear(&choice->fault);
    g_free(choice);
}

static bool is_same(Transition a, Transition b)
{
    return a.count == b.count &&
           (!a.count || !memcmp(a.actions, b.actions, a.count * sizeof(Action *)));
}

/* Only a broadcast or a priority gives a transition in several pieces. */
static Choice *choice_for(const Listing *listing, Transition transition)
{
    bool may_repeat = listing->simulator->program->has_priorities ||
                      (transition.count && transition.actions[0]->broadcast);
    for (unsigned i = listing->choices->len; may_repeat && i-- > 0;)
        if (is_same(choice_transition(listing->choices->pdata[i]), transition))
            return listing->choices->pdata[i];
    Choice choice = {g_memdup2(transition.actions, transition.count * sizeof(Action *)),
                     transition.count,
                     transition.count ? listing->simulator->expander->channel : -1, windows_new()};
    g_ptr_array_add(listing->choices, g_memdup2(&choice, sizeof choice));
    return listing->choices->pdata[listing->choices->len - 1];
}

static bool note_enabled(void *data, Zone *enabled)
{
    const Listing *listing = data;
    const Expander *expander = listing->simulator->expander;
    Window window = moment_window(listing->simulator, enabled);
    Transition transition = expander_transition(expander);
    if (!window_is_empty(window) && (!expander->only || is_same(*expander->only, transition)))
        windows_add(choice_for(listing, transition)->windows, window);
    zone_free(enabled);
    return true;
}

static void note_fault(const Listing *listing, Transition transition, const Zone *future)
{
    Expander *expander = listing->simulator->expander;
    Window window =
        moment_window(listing->simulator, expander->fault_zone ? expander->fault_zone : future);
    if (expander->machine.fault.kind && !window_is_empty(window)) {
        Choice *choice = choice_for(listing, transition);
        windows_add(choice->windows, window);
        fault_move(&choice->fault, &expander->machine.fault);
    }
    fault_clear(&expander->machine.fault);
    g_clear_pointer(&expander->fault_zone, zone_free);
}

static bool note_candidate(Expander *expander, G_GNUC_UNUSED const Zone *guarded, void *listing)
{
    if (listing)
        choice_for(listing, expander_transition(expander));
    return true;
}

/* A fault stops the expander, so each transition is then tried by itself. */
static void list_one_by_one(const Listing *listing, const Zone *future)
{
    Expander *expander = listing->simulator->expander;
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(choice_free);
    expander->only = &(Transition){0};
    enumerate_transitions(expander, future, note_candidate,
                          &(Listing){listing->simulator, candidates});
    for (unsigned i = 0; i < candidates->len; i++) {
        Transition transition = choice_transition(candidates->pdata[i]);
        expander->only = &transition;
        expander_enabled(expander, future, note_enabled, (void *)listing);
        note_fault(listing, transition, future);
        expander->only = NULL;
    }
    expander->only = NULL;
    enumerate_transitions(expander, future, note_candidate, NULL);
    note_fault(listing, (Transition){0}, future);
}

static Zone *future_of(Simulator *simulator)
{
    Zone *future = moment_zone(simulator, simulator->clocks);
    frame_settle(&simulator->expander->here, future, true);
    return future;
}

GPtrArray *simulator_choices(Simulator *simulator)
{
    Expander *expander = simulator->expander;
    Listing listing = {simulator, g_ptr_array_new_with_free_func(choice_free)};
    if (simulator->fault.kind)
        return listing.choices;
    Zone *future = future_of(simulator);
    if (!expander_enabled(expander, future, note_enabled, &listing)) {
        note_fault(&listing, (Transition){0}, future);
        g_ptr_array_set_size(listing.choices, 0);
        list_one_by_one(&listing, future);
    }
    zone_free(future);
    return listing.choices;
}

GArray *simulator_when(Simulator *simulator, const Formula *formula, Fault *fault)
{
    GArray *windows = windows_new();
    Glance glance = formula_glance(formula, &simulator->expander->machine);
    if (glance == GLANCE_TRUE)
        windows_add(windows, simulator_patience(simulator));
    if (glance != GLANCE_DEPENDS || simulator->fault.kind)
        return windows;
    g_auto(Federation) parts = {future_of(simulator)};
    parts.first->next = NULL;
    if (!formula_cut(formula, simulator->expander, &parts)) {
        fault_move(fault, &simulator->expander->machine.fault);
        g_array_unref(windows);
        return NULL;
    }
    for (const Zone *part = parts.first; part; part = part->next)
        windows_add(windows, moment_window(simulator, part));
    return windows;
}

Holding simulator_holding(Simulator *simulator, const Formula *formula, int64_t delay)
{
    Fault illegal = {0};
    g_autoptr(GArray) windows = simulator_when(simulator, formula, &illegal);
    fault_clear(&illegal);
    if (!windows || !windows->len)
        return HOLDS_NOT;
    Window first = g_array_index(windows, Window, 0);
    window_end_at(&first, delay, false);
    return window_is_empty(first)          ? HOLDS_NOT
           : first.from || first.from_open ? HOLDS_WHILE_WAITING
                                           : HOLDS_AT_ONCE;
}
