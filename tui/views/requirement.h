/* A pattern explained: its sentence, a run that passes and one that fails, and its formula. */
#pragma once

#include "core/pattern/requirement.h"
#include "tui/workspace/row.h"

/* With `in_words` the runs are told rather than drawn. */
void requirement_add_rows(GPtrArray *rows, const Requirement *requirement, bool in_words);
/* A row for each kind, or each scope, whose choice runs `command` with its name. Without a
 * command, a row gives the words to type. */
void requirement_add_kinds(GPtrArray *rows, const char *command);
void requirement_add_scopes(GPtrArray *rows, const char *command);

/* Reads what a user gives for a pattern: the name of a kind, which leaves the slots empty, or the
 * words with or without their opening. Returns a query, for the caller to free. */
char *pattern_query_from(const char *given);
