/* Records, sorted into a row for each model and choice of constants. A scoreboard keeps a reference
 * to each record that it holds. Callers free the texts that are returned. */
#pragma once

#include "tui/batch/results/record.h"

/* A row is an array of records, never empty: its problems, then its queries by number. */
typedef struct {
    GPtrArray *rows; /* in the order in which they were first heard of */
    GHashTable *by_subject;
} Scoreboard;

Scoreboard *scoreboard_new(void);
void scoreboard_free(Scoreboard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scoreboard, scoreboard_free)

/* Of two records for one query, a verdict replaces `unknown`, a fault replaces a verdict, and two
 * verdicts that differ become `invalid`. */
void scoreboard_add(Scoreboard *board, json_t *record);
/* By model and constants, with N=9 before N=10. */
void scoreboard_sort(Scoreboard *board);

typedef struct {
    unsigned judged[EXIT_UNDECIDED + 1]; /* how many records, by record_judge */
    unsigned queries;
    ExitStatus worst;
    double seconds;
} Score;

/* Adds the row to the score, which starts as zeros. */
void score_add(Score *score, const GPtrArray *row);

/* docs/ci.md describes both. */
char *scoreboard_csv(const Scoreboard *board);
char *scoreboard_junit(const Scoreboard *board);
