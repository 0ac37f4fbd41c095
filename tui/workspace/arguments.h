/* Taking apart what the user has typed as one argument of a command or an option. */
#pragma once

#include <glib.h>

/* The place of `word` among choices that are separated by |, or -1. */
int choice_index(const char *choices, const char *word);
/* The names in a list, which commas or blanks separate. Inside brackets a comma belongs to the name
 * and a blank to nothing, so "P(1, 2)" is the name P(1,2). NULL gives no names. The caller frees
 * the vector. */
GStrv split_names(const char *text);
