/* Names and what they stand for. Everything here lives in an arena. */
#pragma once

#include "core/lang/arena.h"
#include "core/lang/mention.h"
#include "core/lang/tree.h"

typedef struct Scope Scope;

/* A function, and what calling it does. */
typedef struct {
    Function function;
    uint32_t facts, depth;     /* as in Expr, for its body */
    bool *read_only, *written; /* for each parameter */
    bool finished;             /* false inside its own body */
    bool broken;               /* it has an error */
} Routine;

/* What a query finds behind "P." */
typedef struct {
    const Scope *names, *locations;
    int process;
    const char *path; /* in a project: kitchen.oven; else NULL */
    Scope *instances; /* in a project: those inside it, and `running`; else NULL */
} ProcessNames;

/* The processes of one name in the system line: one for each combination of parameter values, the
 * last parameter varying fastest. */
typedef struct {
    ElementId component;
    const Type **parameters;
    uint32_t parameter_count;
    ProcessNames *members;
    bool sampled; /* members[0] stands for all of them */
} Family;

/* A broken declaration leaves its symbol without a type, so that its uses raise no more errors. */
typedef struct Symbol Symbol;
struct Symbol {
    SymbolKind kind;
    const char *name;
    Span span; /* of the name where it is declared; NO_ELEMENT if it is built in */
    const Type *type;
    bool constant, meta; /* a type name's qualifiers */
    const Expr *value;   /* variable, constant, clock, channel */
    const Routine *routine;
    uint32_t location;
    bool dynamic;                      /* a component that processes are spawned from */
    const struct Blueprint *blueprint; /* component, process: how to instantiate it */
    const Family *family;              /* component, process: NULL unless in the system line */
    const Symbol *prefix, *suffix;     /* of an instance's joined name, such as kitchen_oven */
    Symbol *next;
};

struct Scope {
    const Scope *parent;
    Symbol *first, *last; /* in the order of declaration */
    uint32_t count;
    bool continues_parent; /* the system section may not hide a global */
    bool global;
    GHashTable *table; /* once there are many */
};

Scope *scope_new(Arena *arena, const Scope *parent);
/* `name` must live as long as the arena. */
Symbol *scope_add(Arena *arena, Scope *scope, SymbolKind kind, const char *name, Span span);
/* Looks in this scope alone, which may be NULL. */
Symbol *scope_find_own(const Scope *scope, const char *name);
Symbol *scope_find(const Scope *scope, const char *name);

/* Keeps the candidate that `wanted` is most likely a slip for. */
typedef struct {
    const char *wanted, *best;
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);
void suggestion_consider_scope(Suggestion *suggestion, const Scope *scope);
/* "; did you mean 'x'?", or "". */
const char *suggestion_text(const Suggestion *suggestion, Arena *arena);
