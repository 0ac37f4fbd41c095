/* What one reachability job has found, and the mark that this gives each element. The IDE and
 * `tazone reach` share it, so that they cannot disagree. */
#pragma once

#include "engine/survey/survey.h"
#include "tui/workspace/results.h"

typedef struct Findings Findings;

Findings *findings_new(void);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* These three take what the job's listener hears. */
void findings_checked(Findings *findings, bool valid, const GArray *used);
void findings_add(Findings *findings, const Finding *finding);
void findings_end(Findings *findings, const char *failure);
/* For a further job on the same model: what is decided stays, the rest is pending again. */
void findings_reopen(Findings *findings);

bool findings_are_complete(const Findings *findings);
/* Of a location or an edge. `findings` may be NULL. */
Mark findings_mark(const Findings *findings, const Element *element);
/* Counts the component's locations into the tally. */
void findings_count(const Findings *findings, const Element *component, Tally *tally);
