/* Between machines and the components of a document. */
#pragma once

#include "core/fsm/fsm.h"
#include "core/history/history.h"

/* `name` is a component, which needs no process unless it has parameters, or a process such as
 * Train(0). Fails with the reason if it has clocks or data. Constants and selects are worked out.
 */
Fsm *fsm_read(const Document *document, const char *name, GError **error);

/* Adds an arranged component without a process, as one revision. NO_ELEMENT, with nothing changed,
 * if it is too large or could not name one of its channels. `name` must be free. */
ElementId fsm_write(History *history, const Fsm *fsm, const char *name, const char *description,
                    GError **error);
