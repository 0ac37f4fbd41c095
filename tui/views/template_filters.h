/* The ways in which a template writes a value, so that a model's text stays text where it lands. */
#pragma once

#include <jansson.h>

/* Writes a value that is neither a list nor an object. The caller frees the text. */
typedef char *Filter(const json_t *value);

#define FILTER_NAMES "csv, identifier, json, python, shell, text or xml"
/* NULL if there is none of that name. */
Filter *filter_named(const char *name);

/* On one line, without control characters and without quotes round it; "" for null, or for none. */
char *filter_text(const json_t *value);
/* The same, but NULL for any text other than a name such as Node(1, 2).sent[0]. */
char *filter_none(const json_t *value);
