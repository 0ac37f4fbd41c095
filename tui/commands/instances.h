/* What the commands for projects share: instances.c builds a hierarchy, restructuring.c reshapes
 * it, and flattening.c writes it out flat. */
#pragma once

#include "tui/commands/private.h"

/* For Command.disabled. */
const char *needs_project(const Call *call);
const char *needs_instance(const Call *call);

/* What `save` answers when a project is to go into a flat file. `path` may be NULL. */
Reply *offer_project_saves(const Model *model, const char *path);
