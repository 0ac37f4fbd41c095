/* A record is what one query of one model came to, as the JSON object that `verify --json` prints.
 * One without a query is a problem of the whole model. Every other output is made from records,
 * so merged runs give the same files as a single one. Callers free what is not const. */
#pragma once

#include "tui/batch/output.h"

/* An array that owns its records. */
GPtrArray *records_new(void);

/* `overrides` are the NAME=VALUE texts of --set. */
json_t *record_new(const char *model, const GPtrArray *overrides);
/* A problem of the model and the constants that `about` has. */
json_t *record_of_problem(const json_t *about, AnswerStatus status, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Whether an object from a file has all that the functions below rely on. */
bool record_is_well_formed(const json_t *record);

/* "" if there is no such key. */
const char *record_text(const json_t *record, const char *key);
/* 0 for a problem. */
unsigned record_query(const json_t *record);
double record_seconds(const json_t *record);
AnswerStatus record_status(const json_t *record);
/* Whether it has a truth value or a number. */
bool record_is_decided(const json_t *record);
/* Its value, or else the name of its status. */
const char *record_verdict(const json_t *record);
/* "fischer.xml N=4 PAUSE=1". */
char *record_subject(const json_t *record);
/* "not satisfied, but satisfied is wanted". */
char *record_in_words(const json_t *record);

/* The wanted verdict that every decided one meets. */
#define ANY_VERDICT "any"
/* EXIT_FINE if the verdict is the wanted one or, where none is wanted, if the query holds. */
ExitStatus record_judge(const json_t *record);
/* passed, failed, invalid or undecided. */
const char *judgement_name(ExitStatus judgement);
