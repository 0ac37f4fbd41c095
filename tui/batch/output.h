/* What the sub-commands print, and the statuses that they exit with. */
#pragma once

#include "core/format/file.h"
#include "engine/query/query.h"
#include "tui/workspace/row.h"

#include <jansson.h>
#include <stdio.h>

typedef enum { EXIT_FINE, EXIT_NOT_SATISFIED, EXIT_INVALID, EXIT_UNDECIDED } ExitStatus;
/* The one that a script must hear of first: invalid, then undecided, then not satisfied. */
ExitStatus exit_worse(ExitStatus a, ExitStatus b);
ExitStatus exit_status_of(AnswerStatus status);
/* One line, made printable. */
void print_line(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* "WHO: error: ..." on standard error. Returns EXIT_INVALID. */
ExitStatus print_failure(const char *who, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* NULL after saying why on standard error. */
ModelFile *open_or_complain(const char *path);

/* Says why a save to `path` failed, if there is an error, or else warns of each of its notes. */
ExitStatus print_save(const char *path, const GPtrArray *notes, const GError *error);

/* Every step in words, then the state that it ends in. */
void print_trace(FILE *stream, const Document *document, const Answer *answer);

/* Prints the object on a line of standard output, and frees it. */
void print_json(json_t *object);
void write_json(FILE *stream, json_t *object);
