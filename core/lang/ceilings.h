/* The sizes past which a model is refused. docs/limits.md lists them. */
#pragma once

enum {
    MAX_TEXT_BYTES = 16 << 20,
    MAX_PARSE_SECONDS = 10,
    MAX_WAITING_TOKENS = 60000,   /* in one expression or statement, with those around it */
    MAX_NESTING = 2500,           /* operands and statements inside each other */
    MAX_EXPRESSION_DEPTH = 10000, /* a + b + c is three deep; && and || chains are balanced */
    MAX_TYPE_DEPTH = 100,         /* also of instantiations of instantiations */
    MAX_CELLS = 1 << 22,          /* in one type, and in all variables together */
    MAX_PROCESSES = 10000,
    MAX_SELECT_COMBINATIONS = 1 << 20, /* on one edge */
    MAX_CONSTANT_STEPS = 20000000,     /* to compute all the constants of a model */
    MAX_NETWORK_BYTES = 1 << 30,
    MAX_ERRORS = 200, /* further ones are not reported */
};
