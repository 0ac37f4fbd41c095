/* A pattern with its slots filled in as text, and the ways to write it. The caller frees each text
 * that is returned. */
#pragma once

#include "core/pattern/catalogue.h"

/* Owns its texts. */
typedef struct {
    PatternShape shape;      /* only its kind and scope */
    char *slots[SLOT_COUNT]; /* what the braces hold; NULL or "" until it is filled in */
    char *comments;          /* of the query that it was read from; or NULL */
    uint32_t starts[SLOT_COUNT], ends[SLOT_COUNT]; /* of the slots in that query */
} Requirement;

/* False, with nothing to free, unless the query is `pattern:` and a whole phrase. */
bool requirement_read(const char *query, Requirement *requirement);
/* Why a query that starts with `pattern:` cannot be read. The caller frees it. */
char *requirement_complaint(const char *query);
/* Why no model could accept it; NULL if one might. */
char *requirement_fault(const Requirement *requirement);
void requirement_clear(Requirement *requirement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Requirement, requirement_clear)
bool requirement_is_filled(const Requirement *requirement, PatternSlot slot);

char *requirement_query(const Requirement *requirement);
/* In these three, an empty slot appears as its letter, and a named condition as its name. */
char *requirement_summary(const Requirement *requirement);
char *requirement_sentence(const Requirement *requirement);
/* NULL while it depends on a count that is not written as a number. */
char *requirement_formula(const Requirement *requirement);
/* The query of UPPAAL that says the same as this one; NULL if it is no pattern, or there is none.
 */
char *pattern_as_plain(const char *query);
/* A text of the catalogue, with bare letters for its marks. */
char *without_marks(const char *marked);
