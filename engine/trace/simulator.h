/* One run of a network, made step by step with exact clock values. What can happen is asked of the
 * Expander, on a small zone round those values, so a simulation and a search cannot disagree.
 *
 *   Simulator *simulator = simulator_new(network, &(SimulatorOptions){0}, &reason);
 *   GPtrArray *choices = simulator_choices(simulator);
 *   Choice *choice = choices->pdata[0];
 *   simulator_take(simulator, choice_transition(choice), simulator_nearest(simulator,
 * choice->windows, 0)); Trace *trace = simulator_finish(simulator);
 *
 * There is no going back: follow the trace so far with a new simulator. Delays and windows count
 * the ticks of its trace, which a function that says so may make finer. */
#pragma once

#include "engine/trace/narrator.h"
#include "engine/trace/path.h"
#include "engine/trace/window.h"

typedef struct {
    const Property *property; /* compiled along, for its formulas and terms; or NULL */
    bool narrated;            /* as in program_new_narrated */
    bool all_clocks;          /* zones also hold the clocks that no longer matter */
    bool silent;              /* the trace gets no steps, which is quicker */
} SimulatorOptions;

/* Read its members freely; only its functions change them. */
typedef struct {
    Program *program;
    Plan *plan;
    Expander *expander; /* stands in the present state, with its timing loaded */
    Trace *trace;       /* so far */
    int64_t time;
    int64_t *clocks; /* by clock */
    GArray *written; /* of Address: what the last step stored to, locations and clocks included */
    Fault fault;     /* once it is set, the run is over */
    Narrator narrator;
    bool silent;
} Simulator;

/* Borrows the network and the property. Returns NULL, with a reason for the caller to free, if the
 * network cannot be simulated. */
Simulator *simulator_new(const Network *network, const SimulatorOptions *options, char **reason);
void simulator_free(Simulator *simulator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Simulator, simulator_free)
/* Hands over the trace, which ends in an error, in a deadlock or open. Only freeing may follow. */
Trace *simulator_finish(Simulator *simulator);

/* A transition that is possible now or after some delay. */
typedef struct {
    const Action **actions;
    uint32_t count;
    int32_t channel; /* or -1 */
    GArray *windows; /* never empty */
    Fault fault;     /* what is illegal about it. A faulty guard is a choice of no actions */
} Choice;

static inline Transition choice_transition(const Choice *choice)
{
    return (Transition){choice->actions, choice->count};
}

/* Of Choice, always in the same order. The caller frees the array. */
GPtrArray *simulator_choices(Simulator *simulator);
/* How long it may wait. */
Window simulator_patience(const Simulator *simulator);
/* The delays after which a formula of the property holds. The caller frees them. NULL if reading
 * it is illegal, which `fault` then describes. */
GArray *simulator_when(Simulator *simulator, const Formula *formula, Fault *fault);
/* Whether it holds now or within the delay. Where reading it is illegal, it does not. */
Holding simulator_holding(Simulator *simulator, const Formula *formula, int64_t delay);

/* Waits, then makes the transition, if it has actions. If that is not possible, nothing changes
 * and the result is false. So it is if the transition is illegal, but that ends the run. */
bool simulator_take(Simulator *simulator, Transition transition, int64_t delay);
/* The same for a choice, including a faulty guard. */
bool simulator_choose(Simulator *simulator, const Choice *choice, int64_t delay);

/* The duration in ticks, which may become finer. Negative if it is too long or too fine. */
int64_t simulator_ticks(Simulator *simulator, Duration duration);
/* The delay in the windows that is nearest to the wanted one. If the ticks become finer for it,
 * the windows follow. Negative if there is none. */
int64_t simulator_nearest(Simulator *simulator, GArray *windows, int64_t wanted);

/* Takes the step to `position` of a trace of the same network. The ticks may become finer. */
bool simulator_follow_step(Simulator *simulator, const Trace *trace, unsigned position);
/* All steps up to there. */
bool simulator_follow(Simulator *simulator, const Trace *trace, unsigned position);
/* The actions of that step, in `actions`, which needs room for one of each process. It has fewer
 * than the step has moves if the network lacks one. */
Transition simulator_transition_of(const Simulator *simulator, const TraceStep *step,
                                   const Action **actions);
/* The transitions up to `position`, in any program of the network. The caller frees the path. */
Path *path_of_trace(const Program *program, const Trace *trace, unsigned position);

/* Milestones (of int64_t) spare a silent simulator most of the way along a long trace. One that
 * follows the trace lays them, by a call at each position; any of the same network can use them. */
void simulator_lay_milestone(const Simulator *simulator, unsigned position, GArray *milestones);
/* As simulator_follow. `milestones` may be NULL. */
bool simulator_skip_to(Simulator *simulator, const Trace *trace, const GArray *milestones,
                       unsigned position);
