/* The checker turns syntax trees into typed trees. This header joins its files, and serves
 * core/network, which drives it over a document.
 *
 * A function that returns NULL has reported why, or met something that was reported before. It
 * also takes NULL, so that a broken text is checked as far as it goes. */
#pragma once

#include "core/lang/ceilings.h"
#include "core/lang/scope.h"
#include "core/lang/syntax.h"
#include "core/model/diagnostic.h"

/* Expr.facts. All but the last pass from operands to the whole. */
enum {
    FACT_STATE = 1 << 0,      /* its value can differ from state to state */
    FACT_UNKNOWN = 1 << 1,    /* depends on a parameter that has no value */
    FACT_ENUMERATED = 1 << 2, /* depends on a parameter that the system line fills in */
    FACT_EFFECT = 1 << 3,     /* assigns something, if only a local */
    FACT_WRITES = 1 << 4,     /* may change the state */
    FACT_LENDS = 1 << 5,      /* hands state to a writable reference, which UPPAAL takes for that */
    FACT_DISJUNCTIVE = 1 << 6, /* its clock constraints are no conjunction */
    FACT_CLOCK_EQUAL = 1 << 7,
    FACT_DEADLOCK = 1 << 8,
    FACT_OPAQUE = 1 << 9, /* depends on random numbers or on a library */
    FACT_ASSIGNABLE = 1 << 10,
};

/* The stretch of text in which a scope is the innermost. FIELD_COUNT is the whole element. */
typedef struct {
    Span span;
    const Scope *scope;
} Region;

typedef struct {
    Arena *arena;
    GPtrArray *diagnostics;     /* NULL to check in silence */
    GPtrArray *extensions;      /* diagnostics for what only tazone accepts; or NULL */
    GArray *mentions, *regions; /* or NULL */
    GHashTable *doubtful;       /* the names in declarations that could not be parsed; or NULL */
    GHashTable *overrides;      /* a global constant's name to its new value's Node; or NULL */
    bool version_3;             /* the model has syntax of UPPAAL 3 */

    const Syntax *syntax; /* the text being checked */
    Span text;            /* its element and field */
    const Span *blame;    /* stands for every span in a text that is not in the document */
    Scope *scope;
    const Scope *locations; /* of the component being checked, or NULL */
    Routine *routine;       /* the function being checked, or NULL */
    int process;
    const char *process_name; /* NULL outside a process */
    bool in_query;
    bool ignores_values; /* of arguments, which matter only if the system line uses them */

    GPtrArray *variables; /* gathers those of the network; NULL while nothing is instantiated */
    const char *unsupported;
    uint64_t cells, steps, folding_steps;
    unsigned nesting, errors;
} Checker;

/* checker.c: places, messages and names */

void checker_read(Checker *checker, const Syntax *syntax, ElementId element, Field field);
Span node_span(const Checker *checker, const Node *node);
/* Return NULL, for the caller to pass on. */
void *refuse_at(Checker *checker, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define refuse(checker, node, ...) refuse_at(checker, node_span(checker, node), __VA_ARGS__)
void warn_at(Checker *checker, Rule rule, Span span, const char *format, ...) G_GNUC_PRINTF(4, 5);
/* Notes something that UPPAAL refuses. */
void note_extension(Checker *checker, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The text of an expression of the present text, shortened and in quotes. */
const char *quote_span(Checker *checker, Span span);
/* False past MAX_NESTING. After true, the caller decrements `nesting`. */
bool enter_nesting(Checker *checker, const Node *node);

void open_scope(Checker *checker, const Node *extent);
void close_scope(Checker *checker);
void note_region(Checker *checker, Span span, const Scope *scope);
void note_mention(Checker *checker, Span span, const Symbol *symbol);
/* Reports a name that is reserved, or taken in `scope`. False if it cannot be declared. */
bool name_is_free(Checker *checker, const Scope *scope, const char *name, Span span);
/* Adds a symbol to the present scope. After an error it is in no scope, but never NULL. */
Symbol *declare_name(Checker *checker, const Node *name, SymbolKind kind, const Type *type);
/* The user's or built-in symbol, without any report. */
const Symbol *find_symbol(Checker *checker, const char *name);
const Symbol *resolve_name(Checker *checker, const Node *name);

/* builtins.c */

typedef enum { RESERVED_NEVER, RESERVED_ALWAYS, RESERVED_LATELY, RESERVED_IN_QUERIES } Reserved;
Reserved reservation(const char *name);
/* Of the identifier that `text` starts with; else 0. */
size_t identifier_length(const char *text);
bool is_identifier(const char *text);
const Symbol *builtin_symbol(Checker *checker, const char *name);
/* Also the keywords that may start a declaration, statement or expression. */
void builtin_names(void (*visit)(const char *name, SymbolKind kind, void *data), void *data);
bool is_builtin_function(const char *name);
const Expr *check_builtin_call(Checker *checker, const Node *call);
/* Computes a foreign expression whose operands are known. False if nothing can. */
bool compute_foreign(const Expr *expr, const double *operands, double *result);

/* types.c */

extern const Type VOID_TYPE, INT_TYPE, WIDE_TYPE, BOOL_TYPE, CLOCK_TYPE, DOUBLE_TYPE, STRING_TYPE,
    CONSTRAINT_TYPE;

typedef struct {
    const Type *type; /* NULL after an error */
    bool constant, meta;
} Qualified;

Qualified check_type(Checker *checker, const Node *node);
/* Applies the dimensions of a declarator or parameter. */
const Type *check_dimensions(Checker *checker, const Type *element, const Node *declarator);
/* Declares the read-only variable of `i : T` in the present scope. */
const Variable *check_binding(Checker *checker, const Node *binding);
const Type *range_type(Checker *checker, int32_t low, int32_t high);

/* type_relations.c */

bool is_integer(const Type *type); /* or bool */
bool is_numeric(const Type *type); /* or a double or clock */
bool is_condition(const Type *type);
bool type_holds(const Type *type, TypeKind leaf);
const Type *leaf_type(const Type *type, uint32_t cell);
SymbolKind kind_of_type(const Type *type, SymbolKind otherwise);
/* Unless `exact`, a 32-bit integer matches any range. */
bool types_match(const Type *a, const Type *b, bool exact);
/* As a declaration would have it: int[0,3], bool[2]. */
const char *type_text(Arena *arena, const Type *type);
/* "expected WANTED, but 'x' is a clock" */
void *refuse_type(Checker *checker, const Expr *expr, const char *wanted);

/* build.c: making typed nodes. Each gathers the facts of its operands. */

Expr *new_expr(Checker *checker, ExprKind kind, const Type *type, Span span, uint32_t count,
               const Expr *const *operands);
Expr *new_number(Checker *checker, const Type *type, int32_t value, Span span);
/* A number or a floating-point constant, as the type says. */
Expr *new_constant(Checker *checker, const Type *type, double value, Span span);
Expr *new_foreign(Checker *checker, const char *feature, const Type *type, Span span,
                  uint32_t count, const Expr *const *operands);
/* Folds where that cannot fail. `b` is NULL for a unary operator. */
const Expr *new_operation(Checker *checker, Operator op, const Type *type, const Expr *a,
                          const Expr *b, Span span);
const Expr *new_sequence(Checker *checker, const GPtrArray *parts, Span span);
Variable *new_variable(Checker *checker, const char *name, const Type *type, Storage storage,
                       Span span);
Expr *new_reference(Checker *checker, const Variable *variable, uint32_t facts, Span span);
Expr *copy_expr(Checker *checker, const Expr *expr, uint32_t more_facts);
/* The constant that `expr` equals, if that is quickly found; else `expr`. */
const Expr *try_folding(Checker *checker, const Expr *expr);
/* The part of `expr` that gives it a fact. */
const Expr *innermost_with(const Expr *expr, uint32_t fact);
bool is_literal(const Expr *expr);
/* A floating-point constant that is a whole number becomes that integer. */
const Expr *whole_if_possible(Checker *checker, const Expr *expr);
extern const char FLOATING_POINT[];

/* expressions.c */

const Expr *check_expression(Checker *checker, const Node *node);
const Expr *check_integer(Checker *checker, const Node *node);
const Expr *symbol_value(Checker *checker, const Symbol *symbol, const Node *name);
/* A comma list of updates, or one. */
const Expr *check_effects(Checker *checker, const Node *node);
/* Reports a side effect in `what`, such as "a guard". */
const Expr *require_pure(Checker *checker, const Expr *expr, const char *what);

/* operators.c */

Operator operator_of(const char *text, size_t length);
const Expr *check_binary(Checker *checker, const Node *node);
const Expr *check_unary(Checker *checker, const Node *node);

/* conditions.c */

const Expr *combine_conditions(Checker *checker, Operator op, const Expr *a, const Expr *b,
                               Span span);
const Expr *negate_condition(Checker *checker, const Expr *value, Span span);
const Expr *check_conditional(Checker *checker, const Node *node);
const Expr *check_quantifier(Checker *checker, const Node *node);
/* Joins conditions by && or || into a balanced tree. */
const Expr *join_conditions(Checker *checker, Operator op, const Expr *const *parts,
                            uint32_t count);
/* 0 or 1. A clock constraint becomes foreign. */
const Expr *as_boolean(Checker *checker, const Expr *expr);

/* clocks.c */

const Expr *compare_clocks(Checker *checker, Operator op, const Expr *a, const Expr *b, Span span);
const Expr *check_rate(Checker *checker, const Node *node);
const Expr *equate_rate(Checker *checker, const Expr *rate, const Expr *value, Span span);
/* A clock itself, not a sum or difference. */
bool is_plain_clock(const Expr *expr);
/* A plain clock, perhaps with integers added or subtracted. */
bool is_shifted_clock(const Expr *expr);

/* stores.c */

const Expr *check_assignment(Checker *checker, const Node *node);
const Expr *check_increment(Checker *checker, const Node *node);
/* `value` made fit to be stored in a `target`. */
const Expr *convert_value(Checker *checker, const Expr *value, const Type *target);
/* The facts of writing to `place`. Inside a function, also notes the parameters written. */
uint32_t note_write(Checker *checker, const Expr *place);
/* Whether `argument` may be passed for a reference parameter. */
bool check_reference(Checker *checker, const Expr *argument, const Type *type, bool read_only);

/* calls.c */

const Expr *check_call(Checker *checker, const Node *node);
/* Stands for spawn, exit, numOf or a quantifier over processes. */
const Expr *new_dynamic(Checker *checker, const Node *node);
const Expr *call_symbol(Checker *checker, const Symbol *symbol, const Node *call);
bool check_argument_count(Checker *checker, const Node *call, const char *name, uint32_t wanted);

/* processes.c */

/* The symbol that `P` or `P(1, i)` names in a query, or NULL if `node` is neither. */
const Symbol *named_process(Checker *checker, const Node *node);
/* Anything above MAX_PROCESSES only means too many. */
uint64_t family_size(const Family *family);
/* One value for each parameter. */
const int32_t *family_values(Arena *arena, const Family *family, uint64_t member);
/* P(0,1) */
const char *family_member_name(Arena *arena, const char *name, const Family *family,
                               uint64_t member);
const Symbol *find_in_process(const ProcessNames *names, const char *name);
/* `P(i).x`, or with `call`, `P(i).f(...)`. */
const Expr *check_process_member(Checker *checker, const Node *member, const Node *call);
/* For a name that is missing in a query: "; it belongs to a process, as in P(0).x", or "". */
const char *owner_hint(Checker *checker, const char *name);

/* paths.c: follows names such as P(0).queue[i].id without checking them */

/* Where a path has led so far: to a process, a value of some type, or nowhere. */
typedef struct {
    const ProcessNames *process;
    const Type *type;
} PathEnd;

/* The symbol `name` in `scope`, or with `end`, behind its dot. Members are made in the arena. */
const Symbol *path_step(Arena *arena, const Scope *scope, const PathEnd *end, const char *name);
PathEnd path_end(const Symbol *symbol);
Symbol symbol_of_member(const Member *member);
/* Notes the names in a text of ENTRY_WORDS, as far as they can be told. */
void note_words(Checker *checker, const Node *words);

/* evaluate.c */

typedef struct {
    const char *fault; /* in words; NULL on success */
    Span span;
    uint64_t steps; /* counts down */
} Evaluation;

/* Fills one of `cells` for each cell of the expression's type. */
bool evaluate_constant(Arena *arena, const Expr *expr, double *cells, Evaluation *evaluation);

/* constants.c */

/* The cells of a constant expression in the range of `type`. If the expression has
 * FACT_UNKNOWN they are all zero. `what` is for messages: "the size of an array". */
const double *constant_cells(Checker *checker, const Expr *expr, const Type *type,
                             const char *what);
#define TOO_MANY_STEPS "it takes more steps than the limit"
/* Counts a variable towards MAX_CELLS; past that, it reports an error. */
bool count_cells(Checker *checker, const Symbol *symbol);
/* FACT_UNKNOWN if any part of the type is vague. */
uint32_t facts_of_type(const Type *type);
/* A number, which means nothing if it has FACT_UNKNOWN. */
const Expr *check_constant_integer(Checker *checker, const Node *node, const char *what);
/* Makes `symbol` a constant; without `value`, an unknown one. */
void define_constant(Checker *checker, Symbol *symbol, const Expr *value);
/* Makes `symbol` a variable of the network. `value` may be NULL. */
void define_variable(Checker *checker, Symbol *symbol, Storage storage, const Expr *value);
/* What a variable without an initialiser starts as; NULL if that is zero. */
const Expr *default_value(Checker *checker, const Symbol *symbol);

/* declarations.c, parameters.c, functions.c */

/* Variables, types and functions. False for a kind of node that is none of those. A function's
 * locals add their statements to `statements`; elsewhere that is NULL. */
bool check_declaration(Checker *checker, const Node *node, GPtrArray *statements);
/* Calls `visit` on each item, also on those that recovery from a syntax error has wrapped. */
void each_item(const Node *node, void (*visit)(const Node *item, void *data), void *data);

typedef struct {
    Qualified qualified;
    bool reference;
} Parameter;

/* `previous` is the parameter before, whose type one in the style of UPPAAL 3 may share. */
Symbol *check_parameter(Checker *checker, const Node *node, Parameter *previous);
uint32_t parameter_count(const Node *parameters);
/* The same variable or part of one, with numbers for its indices. */
const Expr *fix_place(Checker *checker, const Expr *place);

/* Where a component's parameters get their values. With neither list they get none. */
typedef struct {
    const Expr *const *arguments; /* one is NULL after an error */
    const Syntax *syntax;         /* the text of the arguments */
    const int32_t *values;        /* from the system line */
    bool constants;               /* no value parameter becomes a variable */
} Binder;

/* Declares the parameters in the present scope. */
void bind_parameters(Checker *checker, const Node *parameters, const Binder *binder);

/* Whether UPPAAL itself calls a function of this name, around its queries. */
bool is_event_hook(const char *name);
/* A function or a prototype. */
void check_function(Checker *checker, const Node *node);
