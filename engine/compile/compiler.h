/* What the parts of the compiler share. Constants fold as code is made: an expression whose
 * value is known emits nothing. */
#pragma once

#include "engine/compile/program.h"

/* A number that is known now, or the cell that will hold it. An address is a Value too. */
enum { MOST_INSTRUCTIONS = 1 << 24 };

typedef struct {
    bool known;
    int32_t number;
} Value;

/* The jumps that wait for one target, chained through their operands. */
typedef struct {
    uint32_t last;
} Label;

typedef enum { KNOWN_FALSE, KNOWN_TRUE, DEPENDS } Truth;

typedef struct {
    const Function *function;
    Code entry;
    Address way_back, result;
} Routine;

/* What running something may do. */
typedef enum {
    TRAIT_WRITES_STATE = 1,
    TRAIT_WRITES_LOCAL = 2,
    TRAIT_RETURNS = 4,
    TRAIT_CALLS = 8,
    TRAIT_FLOATS = 16,
} Trait;

typedef struct {
    Program *program;
    GArray *code, *origins, *cells, *initial, *clock_cells, *channels;
    GHashTable *addresses; /* Variable to its first cell */
    GHashTable *constants; /* number to its cell */
    GHashTable *bindings;  /* Variable to the number that it stands for now */
    GHashTable *function_traits, *routine_numbers;
    GArray *routines;
    GArray *temporaries; /* of Address, shared by all code outside functions */
    uint32_t temporaries_used;
    const Function *function; /* being compiled, or NULL */
    Label leave;              /* its end */
    int64_t unrolled;         /* how many times the present code is being repeated */
    Origin origin;            /* of the next instructions */
    bool narrated;            /* see program_new_narrated */
    bool overgrown;           /* something other than the code has passed its limit */
} Compiler;

/* emit.c */

void compiler_init(Compiler *compiler, Program *program);
void compiler_clear(Compiler *compiler);
/* Moves the array's items to memory that the program owns, and frees the array. */
void *compiler_keep(Compiler *compiler, GArray *array);
void *compiler_allocate(Compiler *compiler, size_t count, size_t size);
bool compiler_is_full(const Compiler *compiler);

Address add_cell(Compiler *compiler, Cell cell, int32_t initial);
/* Cells of the given kind for a value of the type. */
Address add_cells(Compiler *compiler, const Type *type, CellKind kind);
Address variable_address(Compiler *compiler, const Variable *variable);
Address temporary(Compiler *compiler);
Address cell_of(Compiler *compiler, Value value);
const Cell *cell_at(const Compiler *compiler, Address address);

void bind_variable(Compiler *compiler, const Variable *variable, int32_t number);
void unbind_variable(Compiler *compiler, const Variable *variable);

Code begin_code(Compiler *compiler);
/* NO_CODE if nothing was emitted since `start`. */
Code end_code(Compiler *compiler, Code start);
void emit(Compiler *compiler, Instruction instruction);
void emit_about(Compiler *compiler, Instruction instruction, Span span, const char *subject);
void emit_note(Compiler *compiler, Note note, Span span);
void emit_foreign(Compiler *compiler, Span span, const char *feature);
void emit_jump(Compiler *compiler, Instruction jump, Label *label);
void emit_goto(Compiler *compiler, Label *label);
void place_label(Compiler *compiler, Label *label);

static inline Value known(int32_t number)
{
    return (Value){true, number};
}

static inline Value held_in(Address cell)
{
    return (Value){false, cell};
}

static inline bool is_ignored(const Type *type)
{
    return type->kind == TYPE_DOUBLE || type->kind == TYPE_STRING;
}

/* traits.c */

unsigned expr_traits(Compiler *compiler, const Expr *expr);
unsigned statement_traits(Compiler *compiler, const Statement *statement);
/* Whether code with these traits only computes with doubles, and so can be left out. */
bool only_floats(unsigned traits);

/* expression.c */

Value compile_value(Compiler *compiler, const Expr *expr);
/* The address of a variable, of a part of one, or of an array or record that was computed. */
Value compile_address(Compiler *compiler, const Expr *expr);
Value compile_operator(Compiler *compiler, Operator op, Value a, Value b, Span span);
Value compile_load(Compiler *compiler, Value address);
/* Copies the value if running `later` could change the cell that it is in. */
Value protect(Compiler *compiler, Value value, const Expr *later);
void compile_check(Compiler *compiler, Value value, const Type *type, Span span,
                   const char *subject);

/* branch.c */

/* Jumps to `target` if the expression's truth equals `sense`. Unless the result is DEPENDS, no
 * jump was emitted and the caller knows the truth. */
Truth compile_branch(Compiler *compiler, const Expr *expr, bool sense, Label *target);
/* The same, but emits the jump when the truth is known, too. */
void compile_jump_if(Compiler *compiler, const Expr *expr, bool sense, Label *target);

/* Calls `body` to compile the code for each value of the variable: once for each value if there
 * are at most `most_copies`, else once, inside a loop. */
typedef void LoopBody(Compiler *compiler, void *data);
void compile_for_each(Compiler *compiler, const Variable *variable, int64_t most_copies,
                      LoopBody *body, void *data);
bool can_unroll(const Compiler *compiler, const Variable *variable, int64_t most_copies);
enum { FEW_COPIES = 64, MANY_COPIES = 4096 };

/* update.c */

/* Runs the expression for its effects alone. */
void compile_effects(Compiler *compiler, const Expr *expr);
/* Both return the address that was written, or for a postfix the old value. */
Value compile_assignment(Compiler *compiler, const Expr *expr);
Value compile_postfix(Compiler *compiler, const Expr *expr);
void compile_store(Compiler *compiler, Value address, Value value, Span span);
void compile_copy(Compiler *compiler, Value to, Value from, const Type *type, Span span);
void compile_initialiser(Compiler *compiler, Address address, const Type *type, const Expr *expr);

/* function.c */

/* The result, or its address if it is an array or a record. */
Value compile_call(Compiler *compiler, const Expr *call);
/* Compiles every function that was called, and links the calls. */
void compile_routines(Compiler *compiler);

/* condition.c */

/* plus - minus + number, where the first two are clocks. */
typedef struct {
    Value plus, minus, number;
} ClockSum;

ClockSum compile_clock_sum(Compiler *compiler, const Expr *expr);
/* A length of the model's time, as the clocks count it. */
Value compile_duration(Compiler *compiler, Value units, Span span);
/* `expr` may be NULL. */
Condition compile_condition(Compiler *compiler, const Expr *expr, bool negated);
/* The comparison of clocks in `expr`, with another operator. */
Condition compile_comparison(Compiler *compiler, const Expr *expr, Operator op);
bool condition_is_false(const Compiler *compiler, const Condition *condition);
Operator opposite_comparison(Operator op);
bool is_comparison(const Expr *expr);

/* formula.c */

void compile_property(Compiler *compiler, const Property *property);

/* ranges.c */

/* Fills in the ranges of the cells, the channels and the terms, and what is possible. */
void analyse_ranges(Program *program, Range *ranges);

/* tables.c */

/* Indexes the actions by location and by channel. */
void build_tables(Compiler *compiler);
