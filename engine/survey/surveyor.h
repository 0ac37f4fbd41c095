/* What the means of one survey share. Each of them works in short turns. */
#pragma once

#include "engine/search/explore.h"
#include "engine/survey/tally.h"

typedef struct {
    Tally *tally;
    const Program *program;
    const Plan *plan;
    const Symmetry *symmetry; /* or NULL */
    Run run;
    GRand *random;
    bool is_hard; /* the exact search was not done at once, so witnesses are worth keeping */
    uint32_t witness_count;
    bool wants_trace;
    Trace *trace; /* if it wants one: to the first thing that was reached */
    char *error;  /* a run-time error that some run meets; it ends the survey */
} Surveyor;

/* credit.c */

/* Makes a path that ends with the action's transition, or NULL. */
typedef Path *PathMaker(void *source);
/* Notes that the action was seen to happen, and returns whether that answered something. If
 * `inflated`, it counts only if its path replays. */
bool credit_action(Surveyor *surveyor, const Action *action, bool inflated, PathMaker *make_path,
                   void *source);
/* The same, for Exploration.fired, and hands out the witness. Returns whether all is answered. */
bool credit_explored(Surveyor *surveyor, const Action *action, Explorer *explorer);
/* Takes note of a fault that the path leads to, if it is an error and the path replays. */
void credit_fault(Surveyor *surveyor, const Path *path);
/* Whether all is answered, or an error, the time limit or the watcher has ended the survey. */
bool surveyor_is_done(const Surveyor *surveyor);
bool surveyor_has_time(const Surveyor *surveyor);

static inline int32_t surveyor_horizon(const Surveyor *surveyor)
{
    return (int32_t)MIN(surveyor->plan->largest_limit, INT32_MAX);
}

/* walk.c */

/* The transition with the highest score is taken, unless that is 0. */
typedef double Scorer(void *data, uint32_t step, Transition transition);
/* Follows one run for at most `most_steps`, crediting every transition that it could take on the
 * way, and hands out a witness if that answered something. */
void walk(Surveyor *surveyor, uint32_t most_steps, Scorer *score, void *data);
/* `turn` counts the calls. */
void walk_at_random(Surveyor *surveyor, uint32_t turn);

/* witness.c */

void hand_out_witness(Surveyor *surveyor, const Path *path, uint32_t length);
void replay_witness(Surveyor *surveyor, const char *witness);

/* directed.c */

/* Searches best first for one open action next to what has been reached. */
void search_directed(Surveyor *surveyor, uint32_t turn);

/* values.c */

void prove_by_graph(Tally *tally);
void prove_by_values(Tally *tally, const Program *program);

/* proofs.c */

/* A queue of abstractions to try, with the first component's first. */
GQueue *attempts_new(const Surveyor *surveyor);
void attempts_free(GQueue *attempts);
/* Tries the next one, and reports what it proves. The queue must not be empty. */
void attempt_proof(Surveyor *surveyor, GQueue *attempts);
/* Looks for obstacles that are still missing in the process by itself. */
void explain_in_isolation(Surveyor *surveyor, uint32_t process);

/* growth.c */

/* An even sample of the states of a search. {0} is empty. */
typedef struct {
    GArray *words;
    uint64_t offered;
    unsigned halvings;
} Sample;

void sample_add(Sample *sample, const Plan *plan, const Word *state);
void sample_clear(Sample *sample);
/* "most states come from ...", or NULL. The caller frees it. */
char *describe_growth(const Surveyor *surveyor, const Sample *sample);
