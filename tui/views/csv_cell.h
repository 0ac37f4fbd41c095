/* Users' text in CSV, quoted so that a spreadsheet shows it and never computes it. */
#pragma once

#include <glib.h>

/* The caller frees it. */
char *csv_text_cell(const char *text);
/* Appends a comma and the cell. */
void csv_add_text(GString *out, const char *text);
