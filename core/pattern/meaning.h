/* What a pattern means, in linear temporal logic. */
#pragma once

#include "core/pattern/catalogue.h"
#include "core/pattern/ltl_syntax.h"

/* For show, with marks for the slots; the caller frees it. Unless the pattern is timed, it is a
 * whole query. */
char *shape_formula(PatternShape shape);
/* What is checked. Its atoms are the slots and, in a timed pattern, those of the clock. */
const Ltl *shape_meaning(Arena *arena, PatternShape shape);
