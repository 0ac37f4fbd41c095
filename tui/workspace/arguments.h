/* Taking apart what the user has typed as one argument of a command or an option. */
#pragma once

#include <glib.h>

/* The place of `word` among choices that are separated by |, or -1. */
int choice_index(const char *choices, const char *word);
