/* Where the records of `verify` and `merge` go: lines on standard output as they come, and the
 * files of --results, --csv and --junit. */
#pragma once

#include "tui/batch/options.h"
#include "tui/batch/results/record.h"

typedef struct Delivery Delivery;

/* Checks the options' files before any time is spent on a search. NULL after saying what is wrong.
 * With `several`, each line says what model it is about. */
Delivery *delivery_new(const Options *options, bool several);
/* Takes the record, and adds what is wanted of it. A problem is not printed. Returns whether the
 * record was printed in words. */
bool delivery_add(Delivery *delivery, json_t *record);
/* The same without words: for a query that an interruption kept from starting. */
void delivery_add_quietly(Delivery *delivery, json_t *record);
/* Writes the files, frees the delivery, and returns the exit status. A query that has a wanted
 * verdict but no record counts as `if_missing`. */
ExitStatus delivery_finish(Delivery *delivery, AnswerStatus if_missing);
