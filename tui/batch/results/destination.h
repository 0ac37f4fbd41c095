/* The files that --results, --csv and --junit name; "-" is the standard output. */
#pragma once

#include "tui/batch/options.h"

#include <stdio.h>

/* Whether each can be written, and would replace nothing but an earlier one of its kind: in
 * "--junit *.xml" the first model would be lost. Says what is wrong on standard error. */
bool destinations_check(const Options *options);
/* How many of them, and of --json, take the standard output. */
unsigned destinations_on_stdout(const Options *options);
/* Whether an operand is one of them, as when *.xml finds the last run's report. */
bool destinations_include(const Options *options, const char *path);

/* Both say why they fail. */
FILE *destination_open(const char *path);
bool destination_close(const char *path, FILE *stream);
