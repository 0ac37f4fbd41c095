/* Follows a log through a model. Between two entries the model may take any steps that are not
 * seen, at any times: the search keeps all of them, as zones, so nothing is sampled or rounded. */
#pragma once

#include "engine/search/run.h"
#include "engine/testgen/log.h"
#include "engine/trace/window.h"

typedef struct Follower Follower;

/* Borrows all three. Returns NULL, with a reason for the caller to free, past the limits. */
Follower *follower_new(Run *run, const Boundary *boundary, const Log *log, char **reason);
void follower_free(Follower *follower);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Follower, follower_free)

/* Sets how many entries some run shows, and returns that run, which has been replayed with exact
 * numbers. No run shows more. NULL, with a reason for the caller to free, if that is unknown. */
Trace *follower_follow(Follower *follower, unsigned *count, char **reason);

/* What could be seen next. The delays count the log's ticks from log_earliest. Far beyond the
 * log's delays and the model's constants they are not told apart, and a window is endless. */
typedef struct {
    int32_t channel; /* as in LogEntry; NO_EVENT is nothing at all, for that long */
    Direction direction;
    GArray *windows;
} Prospect;

/* Works out the prospects after `first` entries and after each later one. Returns NULL, or why it
 * could not, for the caller to free. */
char *follower_look_ahead(Follower *follower, unsigned first);
/* Of Prospect; borrowed. */
const GArray *follower_prospects(const Follower *follower, unsigned after);
/* The windows of the entry's own event, or NULL if it could not come next at any time. */
const GArray *follower_windows(const Follower *follower, unsigned entry);
/* Of Reading: what the model has instead, where only the values of entry `first` do not fit. */
const GArray *follower_other_readings(const Follower *follower);
