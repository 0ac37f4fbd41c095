/* What the files behind syntax.h share: the tree-sitter parser and the markers. */
#pragma once

#include "core/lang/arena.h"
#include "core/lang/syntax.h"
#include "grammar/grammar.h"

enum { MARKER_LENGTH = 2 };

struct Parser {
    TSParser *parser;
    uint64_t patience;   /* microseconds for one text */
    TSQuery *highlights; /* compiled on first use */
    NodeKind *kinds;     /* by the grammar's symbol */
    size_t *members;     /* by the grammar's field: the offset in Node */
};

/* Parses `length` bytes behind the marker. NULL if the text is too much for the parser. */
TSTree *parser_run(Parser *parser, Entry entry, const char *text, size_t length);
/* The same for a text without `overflow`, until `cancelled` is set. Logging is slow. */
TSTree *parser_run_logged(Parser *parser, Entry entry, const char *text, size_t length,
                          TSLogger logger, const size_t *cancelled);
/* The parser logs "resume" when it is stuck, and "process ... row:R, col:C" before each token. */
bool log_line_is_recovery(const char *line);
bool log_line_advances(const char *line, TSPoint *furthest);

typedef struct {
    size_t tokens;
    const char *overflow; /* where more than MAX_WAITING_TOKENS would wait; or NULL */
} TextBulk;

#define OVERFLOW_MESSAGE                                                                           \
    "this expression, statement or run of comments is longer than the limit of %d words and signs"

TextBulk measure_text(const char *text, size_t length);

/* Where a tree-sitter byte offset is in the text without the marker. */
uint32_t unmarked(uint32_t offset);

/* Fills in the error of a text whose tree is broken. */
void syntax_explain(Parser *parser, Entry entry, Syntax *syntax);
/* Advice for a query that stops making sense at offset `valid`; or NULL. */
const char *temporal_slip(const char *text, size_t valid);
/* The feature that a query needs, given as ENTRY_WORDS; NULL if it is a symbolic query. */
const char *foreign_query_feature(const Node *words);
