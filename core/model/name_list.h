/* Several names, as a user types them in one argument. */
#pragma once

#include <glib.h>

/* The names in a list, which commas or blanks separate. Inside brackets a comma belongs to the name
 * and a blank to nothing, so "P(1, 2)" is the name P(1,2). NULL gives no names. The caller frees
 * the vector. */
GStrv split_names(const char *text);
