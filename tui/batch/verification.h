/* Running one model's queries for a script: what verify and verifyta share. */
#pragma once

#include "tui/batch/options.h"
#include "tui/batch/output.h"
#include "tui/views/run_log.h"

typedef struct {
    const char *model; /* its path, as it was given */
    const Document *document;
    unsigned number;
    const char *formula, *comment;
    FilePosition position; /* of the formula, if the Verification asks for it */
    const Answer *answer;
    const RunLog *log;
    const char *warning; /* the last about this query, or NULL */
} Outcome;

typedef struct {
    const Options *options;
    const char *query_file; /* or NULL */
    bool hide_warnings, locate_formulas;
    bool traces;  /* are wanted unless a flag or a query's settings say otherwise */
    bool vacuity; /* warn of a premise that is never true */
    bool single;  /* more than one query is an error */
    unsigned model_number, model_count; /* for the line of progress, if there are several */
    void (*report)(const Outcome *outcome, void *data);
    /* Hears the first error that is not one query's, as it was printed. May be NULL. */
    void (*refuse)(const char *model, const char *message, void *data);
    void *data;
} Verification;

/* Reports each query as soon as it is answered, and prints diagnostics. */
ExitStatus verification_run(const Verification *verification, const char *path);
