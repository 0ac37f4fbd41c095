/* What the language knows about a text on the screen: its colours, its mistakes, and the names
 * that could go at the cursor. */
#pragma once

#include "core/network/analysis.h"
#include "tui/screen/config/theme.h"
#include "tui/workspace/results.h"

typedef struct Code Code;

Code *code_new(void);
void code_free(Code *code);

/* Learns the model's names anew if it has changed. When `hurried`, the names of an earlier revision
 * will do; the result is then false. */
bool code_refresh(Code *code, const Model *model, bool hurried);
void code_forget(Code *code);

/* How a name looks in that field: a clock is underlined. */
Look code_name_look(Code *code, const Element *element, Field field, const char *name);
/* As analysis_complete, at the caret in `text`. */
GPtrArray *code_complete(const Code *code, Span caret, const char *text, uint32_t *start);
/* A Look for each byte of `part`, which is a piece of `text`, the content of that field.
 * The caller frees the array. */
Look *code_looks(Code *code, const Model *model, Span part, const char *text);
/* Likewise for a formula that is not in the document yet. */
Look *code_formula_looks(Code *code, const char *text);
/* The error or warning in the field that is nearest to `place.start`, or NULL. */
const Diagnostic *code_problem(const Model *model, Span place);
