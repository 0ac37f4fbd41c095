/* Writes typed trees and diagnostics as short text, for tests to compare. Callers free the text. */
#pragma once

#include "core/model/diagnostic.h"
#include "core/network/property.h"

/* With every operation in parentheses: ((x - y) < 3). */
char *expr_notation(const Expr *expr);
/* A line for each: "error at 'text': message". */
char *diagnostics_notation(const Document *document, const GPtrArray *diagnostics);
/* A model with these global declarations and one process, P, that has the locations a and b and an
 * edge between them. `labels` is written as in XTA: "guard x > 1; assign x = 0;". */
Document *document_with_edge(const char *declarations, const char *labels);
/* The first element with this name, as names.h spells it. */
ElementId element_called(const Document *document, const char *name);
ElementId add_query(Document *document, const char *formula);
