/* In a file, a pattern that UPPAAL has a query for is that query, with the pattern in
 * FIELD_PATTERN. In an open document it is the formula. */
#pragma once

#include "core/format/reading.h"

/* From the file's form to the document's. A formula that has been changed in another tool wins. */
void patterns_unfile(Reading *reading);
/* The other way, as a copy for the caller to free. A query whose formula is as in `base`, which is
 * in the file's form, keeps the form that it has there. */
Document *patterns_file(const Document *document, const Document *base);
/* Adds an error for each pattern that the file holds as such although UPPAAL has a query for it. */
void patterns_find_unfiled(const Reading *reading, GPtrArray *diagnostics);
