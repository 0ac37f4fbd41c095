/* Timed lassos over the letters P, S, T, Q and R, and a model whose only run is such a lasso. */
#pragma once

#include "engine/query/query.h"

enum { LONGEST_WORD = 48 };
#define WORD_LETTERS "PSTQR"

typedef struct {
    unsigned letters[LONGEST_WORD]; /* a bit for each of WORD_LETTERS */
    int delays[LONGEST_WORD];       /* how long each position lasts */
    int count, loop;
    bool ends; /* the loop is the last position, which the model has no edge out of */
} TimedWord;

/* Time passes in its loop. With `p_is_event`, P is false at the start and after the end. */
TimedWord word_random(GRand *random, bool p_is_event);
/* Any position of the endless word will do. */
int word_index(const TimedWord *word, int position);
bool word_has(const TimedWord *word, int position, char letter);
int word_time(const TimedWord *word, int position);

/* XTA with a bool for each letter, and a broadcast on `event` into each position with P. The caller
 * frees it. */
char *word_model(const TimedWord *word);

/* Fails the test unless the answer is a verdict. `settings` may be NULL. */
bool verdict_of(const Network *network, const char *formula, const SearchSettings *settings);
/* From LTL_SEED and LTL_COUNT. */
int first_seed(void);
int seed_count(int usual);
