/* The engine's instructions. They work on one flat memory of 32-bit cells that holds the state,
 * the constants, and (since nothing recurses) every function's locals. A clock's or a channel's
 * cell holds its number, so arrays and references treat them like any other value. */
#pragma once

#include "core/lang/tree.h"

typedef int32_t Address;

/* Where a piece of code starts. */
typedef uint32_t Code;
enum { NO_CODE = 0 };

typedef enum {
    CELL_STATE, /* the locations too */
    CELL_META,
    CELL_LOCAL,
    CELL_TEMPORARY, /* never carries a value round a loop */
    CELL_CONSTANT,
    CELL_IGNORED, /* a double or a string */
} CellKind;

typedef struct {
    int32_t low, high;
    CellKind kind;
    uint32_t offset;
    const Variable *variable; /* or NULL */
} Cell;

/* a, b and c are cells, and [a] is the cell whose address is in a; d, e and f are numbers. */
typedef enum {
    DO_END,
    DO_REJECT,       /* the condition is false */
    DO_MOVE,         /* a = b */
    DO_LOAD,         /* a = [b] */
    DO_STORE,        /* a = b, within a's range */
    DO_STORE_AT,     /* [a] = b, likewise */
    DO_COPY,         /* d cells from [b] to [a], likewise */
    DO_CLEAR,        /* d cells from a on are zero */
    DO_SAME,         /* a = whether d cells from [b] equal those from [c] */
    DO_CHECK,        /* b is between d and e */
    DO_ADD,          /* a = b + c */
    DO_COMPUTE,      /* a = b (Operator d) c */
    DO_INDEX,        /* a = b + (c - d) * f, where c is between d and e */
    DO_JUMP,         /* forwards, to d */
    DO_JUMP_EQUAL,   /* if b == c */
    DO_JUMP_UNEQUAL, /* if b != c */
    DO_JUMP_LESS,    /* if b < c */
    DO_JUMP_AT_MOST, /* if b <= c */
    DO_LOOP,         /* back to d */
    DO_CALL,         /* routine e, which starts at d; a keeps the way back */
    DO_RETURN,       /* to a */
    DO_CONSTRAIN,    /* clock a - clock b is below d * c, or at most that if e */
    DO_RESET,        /* clock a = clock c + b */
    DO_DISTURB,      /* clock a gets a value that no zone can hold */
    DO_RATE,         /* clock a runs at rate b */
    DO_FOREIGN,      /* has no symbolic meaning */
    DO_FAIL,         /* an assertion is false, or a function ends without a result */
    DO_NOTE,         /* in a narrated program: tells the machine's listener of Note d */
} Opcode;

typedef enum { NOTE_UPDATE, NOTE_STATEMENT, NOTE_CALL, NOTE_RETURN, NOTE_UPDATE_END } Note;

typedef struct {
    Opcode op;
    Address a, b, c;
    int32_t d, e, f;
} Instruction;

/* What an instruction came from. */
typedef struct {
    Span span;
    const char *subject; /* the array, function, feature or failure that a message names */
} Origin;
