/* The typed tree: what the checker makes of a model's text once its names are resolved.
 * Nodes are immutable, and belong to the network or property that they are reached from.
 *
 * In a network every size and range is a number. A template's constant parameters are replaced by
 * their values and its reference parameters by their arguments, so each process has its own copy
 * of its template's variables and functions. Functions are never recursive. */
#pragma once

#include "core/model/document.h"

typedef enum {
    TYPE_VOID,
    TYPE_INT,
    TYPE_BOOL,
    TYPE_SCALAR, /* one Type object for each scalar set; its values are 0 to high */
    TYPE_CLOCK,  /* also a difference of clocks, or a clock plus an integer */
    TYPE_CHANNEL,
    TYPE_DOUBLE,
    TYPE_STRING,
    TYPE_ARRAY,
    TYPE_RECORD,
    TYPE_CONSTRAINT, /* a truth value that depends on clocks, rates or `deadlock` */
} TypeKind;

typedef struct Type Type;

typedef struct {
    const char *name;
    const Type *type;
    uint32_t offset; /* in cells */
    Span span;
} Member;

/* A value is a row of cells, one for each leaf of its type: arrays row by row, members in order. */
struct Type {
    TypeKind kind;
    uint32_t cells;
    int32_t low, high;   /* int, bool and scalar: the values; array: the indices */
    const Type *element; /* array */
    const Type *index;   /* array: the type that gave its size, or NULL if a number did */
    const Member *members;
    uint32_t member_count;
    uint32_t depth;         /* of arrays and records inside each other */
    bool urgent, broadcast; /* channel */
    bool hybrid;            /* clock */
    bool vague;             /* depends on a parameter without a value; never so in a network */
};

static inline bool is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_RECORD;
}

/* The number of values, or of elements. */
static inline uint64_t type_width(const Type *type)
{
    return (int64_t)type->high - type->low + 1;
}

typedef enum {
    STORAGE_STATE,     /* also clocks and channels, and a template's value parameters */
    STORAGE_META,      /* carried along, but no part of a state's identity */
    STORAGE_CONSTANT,  /* a constant array or record; single constants become EXPR_NUMBER */
    STORAGE_LOCAL,     /* a function's local or value parameter */
    STORAGE_REFERENCE, /* a function's reference parameter */
    STORAGE_BOUND,     /* bound by select, forall, exists, sum or `for (i : T)`; read-only */
} Storage;

enum { NO_PROCESS = -1 };

typedef struct {
    const char *name; /* as a query would write it: len, Train(0).x; locals have their bare name */
    const Type *type;
    Storage storage;
    const int32_t *initial; /* state, meta and constant: a value for each cell; else NULL */
    const double *reals;    /* constant with doubles in it: each cell's exact value; else NULL */
    int process;            /* the one that declares it, or NO_PROCESS */
    bool helper;            /* generated, and never shown */
    Span span;
} Variable;

typedef enum {
    OP_NONE,
    OP_NEGATE,
    OP_NOT,
    OP_ABS,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_POWER,
    OP_MIN,
    OP_MAX,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_EQUAL, /* this and the next also compare arrays and records */
    OP_NOT_EQUAL,
    OP_GREATER_EQUAL,
    OP_GREATER,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_IMPLY,
} Operator;

/* a, b and c stand for operands[0], [1] and [2]. */
typedef enum {
    EXPR_NUMBER,      /* value */
    EXPR_VARIABLE,    /* variable */
    EXPR_INDEX,       /* a[b] */
    EXPR_MEMBER,      /* member number `value` of a */
    EXPR_UNARY,       /* op a */
    EXPR_BINARY,      /* a op b */
    EXPR_CONDITIONAL, /* a ? b : c */
    EXPR_ASSIGN,      /* a = b, or a op= b; ++a is a += 1 */
    EXPR_POSTFIX,     /* a++ or a--: adds `value` to a and yields the old a */
    EXPR_SEQUENCE,    /* the operands in order; yields the last */
    EXPR_LIST,        /* { operands }: a local's initialiser, one for each element or member */
    EXPR_CALL,        /* function(operands) */
    EXPR_QUANTIFIER,  /* a over `variable`, joined by op: OP_AND, OP_OR or OP_ADD */
    EXPR_PICK,        /* operands[1 + a - value]: P(i).x, where i is not a number; may nest */
    EXPR_AT,          /* `process` is in its location number `value` */
    EXPR_DEADLOCK,
    EXPR_RATE,    /* a', in an invariant's a' == b */
    EXPR_FOREIGN, /* has no symbolic meaning, such as 0.5, random(a) or spawn; see `feature` */
} ExprKind;

typedef struct Expr Expr;
typedef struct Function Function;

struct Expr {
    ExprKind kind;
    Operator op;
    const Type *type;
    int32_t value;
    int process;
    const Variable *variable;
    const Function *function;
    const char *feature; /* in words: "floating-point numbers" */
    const Expr *const *operands;
    uint32_t operand_count;
    Span span;
    uint32_t facts, depth; /* the checker's own notes */
    double real;           /* EXPR_FOREIGN: the value of a floating-point constant */
};

/* The expression without its indices and members: the a of a[i].m. */
static inline const Expr *expr_root(const Expr *expr)
{
    while (expr->kind == EXPR_INDEX || expr->kind == EXPR_MEMBER)
        expr = expr->operands[0];
    return expr;
}

typedef enum {
    STATEMENT_BLOCK,   /* children */
    STATEMENT_DECLARE, /* variable = expr; without expr every cell is zero */
    STATEMENT_EXPR,
    STATEMENT_IF,       /* expr, children[0], and children[1] if there is an else */
    STATEMENT_WHILE,    /* while (expr) { children[0]; step; }; a C `for` is a block around one */
    STATEMENT_DO_WHILE, /* children[0], expr */
    STATEMENT_FOR_EACH, /* children[0] for each value of variable, ascending */
    STATEMENT_RETURN,   /* expr, or NULL */
    STATEMENT_ASSERT,
} StatementKind;

typedef struct Statement Statement;
struct Statement {
    StatementKind kind;
    const Expr *expr;
    const Expr *step; /* or NULL */
    const Variable *variable;
    const Statement *const *children;
    uint32_t child_count;
    Span span;
};

struct Function {
    const char *name;
    const Type *result;
    const Variable *const *parameters;
    uint32_t parameter_count;
    const Statement *body; /* NULL if it is imported from a library */
    Span span;
};
