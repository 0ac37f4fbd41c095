/* Hashes that tell whether a result still fits an open model. Results refer to elements by id, so
 * unlike document_behaviour_hash these depend on the ids, and mean nothing after a restart. */
#pragma once

#include "core/model/document.h"

/* Of all that can change a verdict. Comments and blanks within code cannot. */
uint64_t fingerprint_behaviour(const Document *document);
/* Of all but the layout: what diagnostics, which point into the texts, can depend on. */
uint64_t fingerprint_texts(const Document *document);
/* The seed, mixed with which children of the model have the flag. */
uint64_t fingerprint_flags(const Document *document, Field flag, uint64_t seed);
