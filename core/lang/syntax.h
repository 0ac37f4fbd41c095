/* Text to syntax tree. A broken text still yields a tree, and one located error that says what was
 * expected. grammar/grammar.js shows which children each kind of node has. */
#pragma once

#include "core/model/document.h"

/* The parts of the language. The values are the grammar's markers. */
typedef enum {
    ENTRY_NONE = 0,           /* not code, such as a name or a comment */
    ENTRY_DECLARATIONS = 'D', /* also the system section, and a whole XTA file */
    ENTRY_PARAMETERS = 'P',
    ENTRY_EXPRESSIONS = 'E', /* guard, invariant, update, probability, arguments */
    ENTRY_BINDINGS = 'B',    /* select */
    ENTRY_SYNCHRONISATION = 'S',
    ENTRY_RATE = 'R',
    ENTRY_QUERY = 'Q',
    ENTRY_WORDS = 'W', /* any row of tokens */
} Entry;

Entry entry_of_field(Field field);

/* Each is NODE_ and the name of a rule of the grammar. */
// clang-format off
#define NODE_KINDS(X) \
    X(TEXT) X(ERROR) X(TOKEN) X(EMPTY) X(VARIABLES) X(DECLARATOR) X(DIMENSION) X(INITIALISERS) \
    X(NAMED_INITIALISER) X(OLD_CONSTANTS) X(TYPEDEF) X(TYPE) X(QUALIFIER) X(PARAMETERS) \
    X(PARAMETER) X(FUNCTION) X(IMPORT) X(PROTOTYPE) X(DYNAMIC) X(UPDATE_HOOK) \
    X(CHANNEL_PRIORITIES) X(PRIORITY_LEVEL) X(INSTANTIATION) X(SYSTEM) X(PROGRESS) X(GANTT) \
    X(GANTT_ROW) X(GANTT_BAR) X(QUERY) X(PROCESS) X(STATES) X(STATE) X(BRANCHPOINTS) X(COMMITTED) \
    X(URGENT) X(INIT) X(TRANSITIONS) X(TRANSITION) X(SELECT) X(GUARD) X(SYNC) X(ASSIGN) \
    X(PROBABILITY) X(EXPRESSIONS) X(BINDINGS) X(BINDING) X(SYNCHRONISATION) X(RATE) X(BLOCK) \
    X(EXPRESSION_STATEMENT) X(IF) X(WHILE) X(DO) X(FOR) X(FOR_EACH) X(RETURN) X(ASSERT) \
    X(PARENTHESISED) X(INDEX) X(MEMBER) X(CALL) X(POSTFIX) X(PREFIX) X(BINARY) X(CONDITIONAL) \
    X(ASSIGNMENT) X(QUANTIFIER) X(SPAWN) X(PATH_QUERY) X(PATH_QUANTIFIER) X(LEADS_TO) X(EXTREMUM) \
    X(LTL) X(TEMPORAL) X(ATOM) X(PATTERN) \
    X(BRACES) X(SIGN) X(IDENTIFIER) X(NUMBER) X(REAL) X(BOOLEAN) X(STRING) X(COMMENT)
// clang-format on

typedef enum {
#define X(name) NODE_##name,
    NODE_KINDS(X)
#undef X
} NodeKind;

/* A child that the grammar names with field() is in the member of that name, which is NULL if the
 * child is absent. The other children are `items`, without punctuation and comments. Only in a
 * broken text may a required child be NULL, or an item be a NODE_ERROR. */
typedef struct Node Node;
struct Node {
    NodeKind kind;
    uint32_t start, end; /* bytes of the text */
    uint32_t item_count;
    const Node *const *items;
    const char *text; /* of a token, name or literal; else "" */
    const Node *name, *type, *parameters, *op, *value, *left, *right, *condition, *body;
};

/* Whether the node has the operator or leading keyword `text`. */
bool node_has_op(const Node *node, const char *text);

typedef struct {
    const char *text;
    const Node *root;  /* a NODE_TEXT; never NULL */
    const char *error; /* the first syntax error, or NULL */
    uint32_t error_start, error_end;
    /* A query that we recognise but never run, in words: "statistical queries (Pr)"; or NULL.
     * The root's items are then its words. */
    const char *foreign_query;
    bool version_3;      /* it has `const N 4;` or parameters in the style of UPPAAL 3 */
    struct Arena *arena; /* private */
} Syntax;

/* Reusing one parser for many texts saves time. It belongs to one thread. */
typedef struct Parser Parser;
Parser *parser_new(void);
void parser_free(Parser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parser, parser_free)

/* The result holds a copy of the text, and does not need the parser. */
Syntax *syntax_parse(Parser *parser, Entry entry, const char *text);
void syntax_free(Syntax *syntax);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Syntax, syntax_free)

typedef enum {
    HIGHLIGHT_COMMENT,
    HIGHLIGHT_NUMBER,
    HIGHLIGHT_STRING,
    HIGHLIGHT_TYPE,
    HIGHLIGHT_FUNCTION,
    HIGHLIGHT_KEYWORD,
    HIGHLIGHT_OPERATOR,
} HighlightKind;

typedef struct {
    HighlightKind kind;
    uint32_t start, end;
} Highlight;

/* An array of Highlight in the order of the text, without overlaps, which the caller frees.
 * A parser's first call compiles the highlight query, so keep the parser. */
GArray *syntax_highlight(Parser *parser, Entry entry, const char *text);
