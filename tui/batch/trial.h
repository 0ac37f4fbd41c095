/* Opening one model of many. Running out of memory ends a process, and under ulimit -v one huge
 * file would so cost the others their results. */
#pragma once

#include "core/format/file.h"

/* As model_file_open, but where memory is limited a child reads the model first. */
ModelFile *open_after_trial(const char *path, GError **error);
