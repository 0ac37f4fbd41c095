/* Tries to settle E<> or A[] on abstractions that keep only the processes near the query, or only
 * some clocks and variables. It can only prove that no state meets the goal, and that no run-time
 * error can happen. It preserves neither deadlock nor liveness nor extrema. */
#pragma once

#include "engine/search/run.h"

typedef struct LocalProof LocalProof;

/* Borrows all three; it keeps to the run's limits. NULL for a query that it cannot prove. */
LocalProof *local_proof_new(const Run *run, const Program *program, const Property *property);
void local_proof_free(LocalProof *proof);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LocalProof, local_proof_free)

/* Grants it that many more states, which it may save up. Returns whether it has succeeded by now.
 */
bool local_proof_advance(LocalProof *proof, uint64_t states);
bool local_proof_holds(const LocalProof *proof);
