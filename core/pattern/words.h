/* The words and braces of an `ltl:` or `pattern:` query, read without the grammar, so that a query
 * with a mistake in one condition still opens in the builder. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LTL_OPENING "ltl"
#define PATTERN_OPENING "pattern"

/* What follows the opening and its colon; NULL if the text does not start with them. */
const char *after_opening(const char *text, const char *opening);

/* Bytes of a text: a word, a sign, or a condition with its braces. */
typedef struct {
    const char *start, *end;
} Piece;

/* The first at or after `at`, past blanks and comments. Its start is NULL if there is none. */
Piece next_piece(const char *at);
/* The text of each; the caller frees the list. */
char **pieces_of(const char *text);
bool piece_is_braced(Piece piece);
/* Braces that the text ends in. */
bool piece_is_open(Piece piece);
/* Without braces, comments and outer blanks. The caller frees it. */
char *piece_content(Piece piece);
/* The comments of a text, each with the blank or line break that ends it. The caller frees it. */
char *comments_in(const char *text);

/* What braces hold is CONDITION or NAME: CONDITION. The caller frees the name, which may be NULL.
 */
char *content_name(const char *content);
const char *content_condition(const char *content);
bool content_is_event(const char *content);
