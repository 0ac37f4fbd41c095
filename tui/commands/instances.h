/* What the commands for projects share: instances.c builds a hierarchy, and restructuring.c
 * reshapes it. */
#pragma once

#include "tui/commands/private.h"

/* For Command.disabled. */
const char *needs_project(const Call *call);
const char *needs_instance(const Call *call);

/* Adds each sentence as a warning, and returns the reply. */
Reply *reply_with_notes(Reply *reply, const GPtrArray *notes);
