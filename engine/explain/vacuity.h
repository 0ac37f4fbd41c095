/* Tells when a query holds only because its premise is never true. */
#pragma once

#include "core/network/property.h"
#include "engine/search/settings.h"

/* For a property that is satisfied and was made from `formula`: if it is `p --> q` or
 * `A[] p imply q`, also under `forall` or joined by `&&`, searches for p, and adds a warning to
 * `diagnostics` if no run makes it true. Likewise for the premises of a pattern or an LTL formula,
 * and if the settings leave no run at all. The searches share the time limit. `watcher` may be
 * NULL. */
void warn_if_vacuous(const Network *network, const Property *property, const char *formula,
                     const SearchSettings *settings, const Watcher *watcher,
                     GPtrArray *diagnostics);
