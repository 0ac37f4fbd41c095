/* The table of sub-commands, from which the dispatch, --help, the manual page and the shells'
 * completion derive. The names of operands decide what tui/manual/offers.c completes. */
#pragma once

#include "tui/batch/options.h"
#include "tui/batch/output.h"

typedef struct {
    const char *name, *operands, *help;
    Audience audience;
    unsigned least, most;                      /* operands */
    ExitStatus (*run)(const Options *options); /* NULL for verifyta, which has flags of its own */
    /* What the statuses 1 and 3 mean for it; NULL if it never gives that one. */
    const char *negative, *undecided;
} Subcommand;

/* Ends with an entry without a name. */
extern const Subcommand SUBCOMMANDS[];
/* What runs when there is no sub-command. */
extern const Subcommand IDE;
