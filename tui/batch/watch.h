/* --watch: running a sub-command again whenever one of its files changes. */
#pragma once

#include "tui/batch/options.h"
#include "tui/batch/output.h"

/* Returns, with the status of the last run, only after an interruption. */
ExitStatus watch_run(const Options *options, ExitStatus (*run)(const Options *options));
/* Whether the present run is of files that are no longer so. Cheap enough to ask often. */
bool watch_has_seen_change(void);
