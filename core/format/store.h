/* Putting a bundle on disk without harming files that are somebody else's. */
#pragma once

#include "core/format/bundle.h"

/* `present` is what was last read or written, or NULL. If that is in the same place, its members
 * that the output lacks are removed. */
bool bundle_store(const Bundle *present, const Bundle *output, SaveMode mode, GError **error);
