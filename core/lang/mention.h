/* A name in a text, and what it stands for. */
#pragma once

#include "core/lang/tree.h"

typedef enum {
    SYMBOL_VARIABLE,
    SYMBOL_CONSTANT,
    SYMBOL_CLOCK,
    SYMBOL_CHANNEL,
    SYMBOL_TYPE,
    SYMBOL_FUNCTION,
    SYMBOL_MEMBER, /* of a record; a clock or channel there has that kind instead */
    SYMBOL_LOCATION,
    SYMBOL_COMPONENT,
    SYMBOL_PROCESS, /* declared by P = Component(...) */
    SYMBOL_KEYWORD,
} SymbolKind;

/* One lower-case word. */
const char *symbol_kind_name(SymbolKind kind);

typedef struct {
    Span span;
    /* The name in its declaration, which identifies the symbol. For a location or component that is
     * its FIELD_NAME, which may be empty; for what is built in, the element is NO_ELEMENT. */
    Span definition;
    SymbolKind kind;
    const char *name;
    const Type *type; /* a function's result; or NULL */
} Mention;
