/* Work that needs all that the editor knows, but may take too long for its one thread. It runs in a
 * job's copy of the editor, where it must only read. A model has one such job at a time. */
#pragma once

#include "tui/workspace/model.h"

/* Runs in the job. Returns its result as text, which it gives away. */
typedef char *SideWork(void *input);

/* Takes `input`. Nothing may be pending. */
void model_start_side_job(Model *model, SideWork *work, void *input, GDestroyNotify free_input);
/* From its start until it is taken. */
bool model_side_job_is_pending(const Model *model);
/* False while it runs. Then it sets either the result, or why there is none; an edit is one reason.
 * The caller frees both. */
bool model_take_side_job(Model *model, char **result, char **failure);
