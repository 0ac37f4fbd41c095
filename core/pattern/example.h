/* A small run that passes a pattern, or fails it. After its last step, that one repeats. */
#pragma once

#include "core/pattern/catalogue.h"

/* Each text has a character for each step. */
typedef struct {
    GString *steps; /* the slot of the kind that holds, or a dot */
    GString *scope; /* Q or R where that holds; else = within the scope, and a blank outside it */
} Example;

enum { LEAST_EXAMPLE_BOUND = 2, MOST_EXAMPLE_BOUND = 12 };

/* A timed pattern's N is the shape's count, within those two, and each step lasts one unit. */
Example example_of(PatternShape shape, bool passing);
void example_clear(Example *example);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Example, example_clear)
