/* One line of a text drawing, into which things are put at any column. It is a GArray. */
#pragma once

#include <glib.h>

GArray *strip_new(void);
/* `text` is printable. Returns the column after it. */
int strip_put(GArray *strip, int x, const char *text);
/* Columns `from` up to, but without, `to`. */
void strip_fill(GArray *strip, int from, int to, gunichar character);
/* From this column on, without blanks at the end. The caller frees it. */
char *strip_text(const GArray *strip, int from);
