/* Stepping over UPPAAL's comments in text that need not parse. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* 0 if no comment starts here. One that is not closed runs to the end. */
size_t comment_length(const char *at);
bool is_open_comment(const char *at);
/* One byte, or a whole string, since a path in that may look like a comment. */
size_t code_length(const char *at);
bool has_open_comment(const char *text);
