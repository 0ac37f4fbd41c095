/* What the two groups of finite-state commands share. A check that does not hold is no failure of
 * its command: its reply has a row of TONE_BAD, which is how `tazone fsm` tells. */
#pragma once

#include "core/fsm/fsm.h"
#include "tui/commands/private.h"

/* What that argument names; if it was left out, the open component. */
const char *machine_name(const Call *call, int argument);
/* The caller frees it. */
Fsm *machine_of(const Call *call, int argument, GError **error);
