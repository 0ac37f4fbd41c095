/* The words in which a pattern is typed: matching them, and saying what may come next. */
#pragma once

#include "core/pattern/catalogue.h"

/* With marks for the slots. The caller frees it. */
char *shape_phrase(PatternShape shape);

/* Finds the kind and scope whose phrases are these words, and for each slot the number of its word,
 * or -1. A word in braces can only fill a slot. */
bool shape_match(const char *const *words, PatternShape *shape, int places[SLOT_COUNT]);
/* The words that can follow the longest start of these that fits a phrase; `*fitting` is its
 * length. The caller frees the array. */
GPtrArray *shape_continuations(const char *const *words, unsigned *fitting);
/* The same in words, which the caller frees. */
char *shape_complaint(const char *const *words, unsigned *fitting);
#define NEXT_IS_CONDITION "a condition in braces"
#define NEXT_IS_NUMBER "a number"
