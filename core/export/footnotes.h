/* The last resort for a crowded figure: labels that find no free place go below it. */
#pragma once

#include "core/export/draft.h"

/* On a sheet whose texts have their places. A label that overlaps another text or a node becomes a
 * tag, or nothing if there is no room even for that, and the footer spells it out. */
void footnotes_relieve(const Draft *draft);
