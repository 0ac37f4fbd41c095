/* The model's own words, fit for one line of a message. Callers free what is returned. */
#pragma once

#include "engine/compile/program.h"

/* The span of `text` on one line, cut short if it is long. */
char *quote_text(const char *text, Span span);
char *quote_model(const Document *document, Span span);
char *quote_field(const Document *document, ElementId element, Field field);

/* A helper location goes by the name of the instance, fork or join that it stands for. */
char *location_label(const Document *document, const Location *location);
/* As the labels of that process would write it: x for Train(0).x. */
char *cell_label(const Program *program, uint32_t process, Address cell);

/* Adds the text, which it takes, unless the array has an equal one. */
void add_distinct(GPtrArray *texts, char *text);
/* "a", "a and b", "a, b and c", "a, b, c and 4 more", with `conjunction` for "and". */
char *join_names(const GPtrArray *names, const char *conjunction);
/* The first few, joined by semicolons, and then `rest` if there are more. */
char *join_sentences(const GPtrArray *sentences, const char *rest);
