/* The tree-sitter grammar of UPPAAL's language, and its highlight query. */
#pragma once

#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_uppaal(void);
/* The text of queries/highlights.scm. */
extern const char grammar_highlights[];
