/* Rearranges the members of a symmetry in a state, so that states which differ only in who is who
 * mostly become one. Any arrangement is sound. One thread owns it. */
#pragma once

#include "engine/reduce/symmetry.h"
#include "engine/step/expander.h"

typedef struct Arranger Arranger;

/* NULL if `symmetry` is, or if the plan has differences of clocks. */
Arranger *arranger_new(const Symmetry *symmetry, const Plan *plan, const ZoneKernels *kernels);
void arranger_free(Arranger *arranger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arranger, arranger_free)

/* The successor, with its state, frame and zone rearranged. Its old zone is spent, and the result
 * lasts until the next call. With no arranger it is the successor itself. */
const Successor *arrange(Arranger *arranger, const Successor *successor);
/* To be called for each step of a path from the initial state, after arranging its successor: gives
 * the transition that stands for the step in a run without rearranging. It lasts likewise. */
Transition arranger_unwind(Arranger *arranger, Transition transition);
