/* The words, constants, types and functions that every model has. */
#include "core/lang/checker.h"
#include "core/model/names.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char *const KEYWORDS[] = {
    "and",   "assign", "bool",    "broadcast", "chan",   "clock", "commit", "const", "do",
    "else",  "exists", "false",   "for",       "forall", "guard", "if",     "imply", "init",
    "int",   "not",    "or",      "process",   "return", "state", "struct", "sync",  "system",
    "trans", "true",   "typedef", "urgent",    "void",   "while", NULL};

static const char *const LATE_KEYWORDS[] = {
    "IO",          "after_update", "assert",   "before_update", "branchpoint",
    "default",     "double",       "dynamic",  "exit",          "gantt",
    "hybrid",      "import",       "location", "meta",          "priority",
    "probability", "progress",     "query",    "scalar",        "select",
    "spawn",       "string",       "sum",      "xor",           NULL};

static const char *const QUERY_KEYWORDS[] = {
    "Pr",   "X",     "control", "control_t", "deadlock", "foreach",  "imitate", "maxE", "maxPr",
    "minE", "minPr", "numOf",   "sat",       "simulate", "strategy", "under",   NULL};

static const struct {
    const char *name;
    const Type *type;
    double value;
} CONSTANTS[] = {
    {"INT8_MIN", &WIDE_TYPE, INT8_MIN},
    {"INT8_MAX", &WIDE_TYPE, INT8_MAX},
    {"UINT8_MAX", &WIDE_TYPE, UINT8_MAX},
    {"INT16_MIN", &WIDE_TYPE, INT16_MIN},
    {"INT16_MAX", &WIDE_TYPE, INT16_MAX},
    {"UINT16_MAX", &WIDE_TYPE, UINT16_MAX},
    {"INT32_MIN", &WIDE_TYPE, INT32_MIN},
    {"INT32_MAX", &WIDE_TYPE, INT32_MAX},
    {"FLT_MIN", &DOUBLE_TYPE, FLT_MIN},
    {"FLT_MAX", &DOUBLE_TYPE, FLT_MAX},
    {"DBL_MIN", &DOUBLE_TYPE, DBL_MIN},
    {"DBL_MAX", &DOUBLE_TYPE, DBL_MAX},
    {"M_PI", &DOUBLE_TYPE, M_PI},
    {"M_PI_2", &DOUBLE_TYPE, M_PI_2},
    {"M_PI_4", &DOUBLE_TYPE, M_PI_4},
    {"M_E", &DOUBLE_TYPE, M_E},
    {"M_LOG2E", &DOUBLE_TYPE, M_LOG2E},
    {"M_LOG10E", &DOUBLE_TYPE, M_LOG10E},
    {"M_LN2", &DOUBLE_TYPE, M_LN2},
    {"M_LN10", &DOUBLE_TYPE, M_LN10},
    {"M_1_PI", &DOUBLE_TYPE, M_1_PI},
    {"M_2_PI", &DOUBLE_TYPE, M_2_PI},
    {"M_2_SQRTPI", &DOUBLE_TYPE, M_2_SQRTPI},
    {"M_SQRT2", &DOUBLE_TYPE, M_SQRT2},
    {"M_SQRT1_2", &DOUBLE_TYPE, M_SQRT1_2},
};

#define RANGE(from, to)                                                                            \
    &(const Type)                                                                                  \
    {                                                                                              \
        .kind = TYPE_INT, .cells = 1, .low = (from), .high = (to)                                  \
    }
static const struct {
    const char *name;
    const Type *type;
} TYPES[] = {
    {"double", &DOUBLE_TYPE},
    {"string", &STRING_TYPE},
    {"int8_t", RANGE(INT8_MIN, INT8_MAX)},
    {"uint8_t", RANGE(0, UINT8_MAX)},
    {"int16_t", &INT_TYPE},
    {"uint16_t", RANGE(0, UINT16_MAX)},
    {"int32_t", &WIDE_TYPE},
};

static double scale(double value, double exponent)
{
    return scalbln(value, lround(exponent));
}

/* One with neither `unary` nor `binary` is accepted, but never computed. */
typedef struct {
    const char *name;
    uint32_t arity;
    const Type *result;
    double (*unary)(double);
    double (*binary)(double, double);
} Builtin;

#define UNARY(f)                                                                                   \
    {                                                                                              \
#f, 1, &DOUBLE_TYPE, f, NULL                                                               \
    }
#define BINARY(f)                                                                                  \
    {                                                                                              \
#f, 2, &DOUBLE_TYPE, NULL, f                                                               \
    }
#define OPAQUE(f, arity, result)                                                                   \
    {                                                                                              \
#f, arity, &result##_TYPE, NULL, NULL                                                      \
    }
// clang-format off
static const Builtin FUNCTIONS[] = {
    OPAQUE(abs, 1, WIDE), {"fint", 1, &WIDE_TYPE, trunc, NULL}, {"ilogb", 1, &WIDE_TYPE, logb, NULL},
    {"ln", 1, &DOUBLE_TYPE, log, NULL}, {"ldexp", 2, &DOUBLE_TYPE, NULL, scale},
    UNARY(fabs), UNARY(exp), UNARY(exp2), UNARY(expm1), UNARY(log), UNARY(log10), UNARY(log2),
    UNARY(log1p), UNARY(sqrt), UNARY(cbrt), UNARY(sin), UNARY(cos), UNARY(tan), UNARY(asin),
    UNARY(acos), UNARY(atan), UNARY(sinh), UNARY(cosh), UNARY(tanh), UNARY(asinh), UNARY(acosh),
    UNARY(atanh), UNARY(erf), UNARY(erfc), UNARY(tgamma), UNARY(lgamma), UNARY(ceil), UNARY(floor),
    UNARY(trunc), UNARY(round), UNARY(logb),
    BINARY(fmod), BINARY(fmax), BINARY(fmin), BINARY(fdim), BINARY(pow), BINARY(hypot),
    BINARY(atan2), BINARY(nextafter), BINARY(copysign),
    OPAQUE(fma, 3, DOUBLE), OPAQUE(fpclassify, 1, WIDE), OPAQUE(isfinite, 1, BOOL),
    OPAQUE(isinf, 1, BOOL), OPAQUE(isnan, 1, BOOL), OPAQUE(isnormal, 1, BOOL),
    OPAQUE(signbit, 1, BOOL), OPAQUE(isunordered, 1, BOOL),
    OPAQUE(random, 1, DOUBLE), OPAQUE(random_poisson, 1, DOUBLE), OPAQUE(random_arcsine, 2, DOUBLE),
    OPAQUE(random_beta, 2, DOUBLE), OPAQUE(random_gamma, 2, DOUBLE),
    OPAQUE(random_normal, 2, DOUBLE), OPAQUE(random_weibull, 2, DOUBLE),
    OPAQUE(random_tri, 3, DOUBLE),
};
// clang-format on

static const Builtin *find_function(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++)
        if (FUNCTIONS[i].name[0] == name[0] && g_str_equal(FUNCTIONS[i].name, name))
            return &FUNCTIONS[i];
    return NULL;
}

bool is_builtin_function(const char *name)
{
    return find_function(name);
}

Reserved reservation(const char *name)
{
    if (g_strv_contains(KEYWORDS, name))
        return RESERVED_ALWAYS;
    if (g_strv_contains(LATE_KEYWORDS, name) || find_function(name))
        return RESERVED_LATELY;
    return g_strv_contains(QUERY_KEYWORDS, name) ? RESERVED_IN_QUERIES : RESERVED_NEVER;
}

static Symbol *new_symbol(Checker *checker, SymbolKind kind, const char *name, const Type *type)
{
    return arena_copy(checker->arena, &(Symbol){.kind = kind, .name = name, .type = type},
                      sizeof(Symbol));
}

const Symbol *builtin_symbol(Checker *checker, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++)
        if (g_str_equal(TYPES[i].name, name))
            return new_symbol(checker, SYMBOL_TYPE, TYPES[i].name, TYPES[i].type);
    for (size_t i = 0; i < G_N_ELEMENTS(CONSTANTS); i++) {
        if (!g_str_equal(CONSTANTS[i].name, name))
            continue;
        Symbol *symbol = new_symbol(checker, SYMBOL_CONSTANT, CONSTANTS[i].name, CONSTANTS[i].type);
        symbol->value = new_constant(checker, symbol->type, CONSTANTS[i].value, symbol->span);
        return symbol;
    }
    return NULL;
}

void builtin_names(void (*visit)(const char *name, SymbolKind kind, void *data), void *data)
{
    static const char *const OFFERED[] = {
        "bool", "broadcast", "chan",    "clock",  "const", "else",   "exists", "false",
        "for",  "forall",    "imply",   "int",    "meta",  "return", "scalar", "struct",
        "sum",  "true",      "typedef", "urgent", "void",  "while"};
    for (size_t i = 0; i < G_N_ELEMENTS(OFFERED); i++)
        visit(OFFERED[i], SYMBOL_KEYWORD, data);
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++)
        visit(TYPES[i].name, SYMBOL_TYPE, data);
    for (size_t i = 0; i < G_N_ELEMENTS(CONSTANTS); i++)
        visit(CONSTANTS[i].name, SYMBOL_CONSTANT, data);
    for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++)
        visit(FUNCTIONS[i].name, SYMBOL_FUNCTION, data);
}

const Expr *check_builtin_call(Checker *checker, const Node *call)
{
    const Builtin *builtin = find_function(call->left->text);
    if (!builtin || !check_argument_count(checker, call, builtin->name, builtin->arity))
        return NULL;
    Span span = node_span(checker, call);
    if (g_str_equal(builtin->name, "abs")) {
        const Expr *value = check_integer(checker, call->items[0]);
        return value ? new_operation(checker, OP_ABS, &WIDE_TYPE, value, NULL, span) : NULL;
    }
    const Expr *arguments[3] = {NULL};
    for (uint32_t i = 0; i < builtin->arity; i++) {
        arguments[i] = check_expression(checker, call->items[i]);
        if (!arguments[i])
            return NULL;
        if (!is_numeric(arguments[i]->type))
            return refuse_type(checker, arguments[i], "a number");
    }
    bool is_random = g_str_has_prefix(builtin->name, "random");
    Expr *expr = new_foreign(checker, is_random ? "random numbers" : FLOATING_POINT,
                             builtin->result, span, builtin->arity, arguments);
    expr->value = (int32_t)(builtin - FUNCTIONS) + 1;
    expr->facts |= is_random ? FACT_OPAQUE : 0;
    return try_folding(checker, expr);
}

static bool compute_operator(Operator op, double a, double b, double *result)
{
    const double RESULTS[] = {
        [OP_NEGATE] = -a,
        [OP_ADD] = a + b,
        [OP_SUBTRACT] = a - b,
        [OP_MULTIPLY] = a * b,
        [OP_DIVIDE] = a / b,
        [OP_POWER] = pow(a, b),
        [OP_MIN] = fmin(a, b),
        [OP_MAX] = fmax(a, b),
        [OP_LESS] = a<b, [OP_LESS_EQUAL] = a <= b, [OP_EQUAL] = a == b, [OP_NOT_EQUAL] = a != b,
                      [OP_GREATER_EQUAL] = a >= b, [OP_GREATER] = a>
            b,
    };
    *result = RESULTS[op];
    return true;
}

/* A foreign expression applies `op`, or built-in function number `value` - 1, or is a constant. */
bool compute_foreign(const Expr *expr, const double *operands, double *result)
{
    if (expr->op != OP_NONE)
        return compute_operator(expr->op, operands[0], operands[1], result);
    if (expr->value == 0) {
        *result = expr->real;
        return is_literal(expr);
    }
    const Builtin *builtin = &FUNCTIONS[expr->value - 1];
    if (builtin->unary)
        *result = builtin->unary(operands[0]);
    else if (builtin->binary)
        *result = builtin->binary(operands[0], operands[1]);
    else
        return false;
    return expr->type->kind == TYPE_DOUBLE || (*result >= INT32_MIN && *result <= INT32_MAX);
}

size_t identifier_length(const char *text)
{
    return g_ascii_isalpha(*text) || *text == '_' ? strspn(text, IDENTIFIER_CHARACTERS) : 0;
}

bool is_identifier(const char *text)
{
    return *text && !text[identifier_length(text)];
}
