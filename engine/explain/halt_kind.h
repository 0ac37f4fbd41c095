/* Tells the kinds of halt apart. They depend on the discrete state alone. */
#pragma once

#include "engine/explain/halt.h"
#include "engine/step/expander.h"

/* At its final location or idle or, in a flat model, in a location with no way out. */
bool process_has_ended(const Document *document, const Process *process, uint32_t location);
/* Of a deadlock in the loaded state, whose timing must be loaded too. */
HaltKind halt_kind_at(const Document *document, const Network *network, const Expander *at);
