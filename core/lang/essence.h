/* Code without what cannot change its meaning. */
#pragma once

#include <glib.h>

/* Appends the code without its comments, and with its blanks reduced. Two texts with the same
 * essence have the same tokens. It needs no parser, so it is quick enough for every key. */
void essence_append(GString *essence, const char *code);
