/* Keeping a flat model's system section in step with its components. The functions that change it
 * need an open undo step, and touch only the names concerned. */
#pragma once

#include "core/history/history.h"

/* Whether the system line names the process. */
bool system_line_has(const Document *document, const char *process);
/* Adds a process, after the line `definition` unless that is NULL. False, with nothing changed, if
 * a syntax error hides the system line. */
bool system_line_add(History *history, const char *process, const char *definition);
/* Removes the component and the processes that are defined from it. */
void system_line_remove(History *history, const char *component);
/* `stem` and a number, that the model does not use yet. The caller frees it. */
char *system_line_fresh_name(const Document *document, const char *stem);
