/* UPPAAL's .q files: a query on each line, after the block comment that describes it. */
#pragma once

#include "core/format/reading.h"

/* Adds the queries of that member to the reading's document. */
bool queries_read(Reading *reading, const char *member, GError **error);
/* Emits MEMBER_QUERIES, unless there are no queries and there was no such file. */
bool queries_write(const Saving *saving, GError **error);
