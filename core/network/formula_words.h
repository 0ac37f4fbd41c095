/* What may be typed between the braces of an `ltl:` or `pattern:` query, as opposed to in them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { IN_OTHER_QUERY, BETWEEN_BRACES, AT_START_OF_BRACES, IN_BRACES } FormulaPlace;

/* `before` is the query up to the word that is being typed. */
FormulaPlace formula_place(const char *before);

typedef void WordTaker(void *data, const char *word, const char *meaning);
/* For BETWEEN_BRACES. The texts last only for the call. */
void formula_words(const char *before, WordTaker *take, void *data);
