/* Finds what would stop a model or its queries from running in UPPAAL. */
#pragma once

#include "core/model/diagnostic.h"

/* Adds a warning for each thing that only tazone accepts, and returns how many there are. Errors
 * are not reported: they are network_new's and property_new's business. */
unsigned portability_check(const Document *document, GPtrArray *diagnostics);
