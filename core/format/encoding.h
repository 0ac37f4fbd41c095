/* The character set that a file states in its byte order mark or XML declaration, or else UTF-8. */
#pragma once

#include <stddef.h>

#define BYTE_ORDER_MARK "\uFEFF"

/* A name for g_convert, which the caller frees. */
char *encoding_of(const char *bytes, size_t size);
/* Of UTF-8 text, which need not have one. */
const char *after_byte_order_mark(const char *text);
