/* Errors and warnings as a compiler prints them. */
#pragma once

#include "core/format/file.h"
#include "core/model/diagnostic.h"

/* To standard error: place, message, the faulty text and a caret. `formula` is the text that a
 * span without an element points into, or NULL. */
void print_diagnostic(ModelFile *file, const Diagnostic *diagnostic, const char *formula);
/* Its first line. The caller frees it. */
char *diagnostic_heading(ModelFile *file, const Diagnostic *diagnostic, const char *formula);
