#include "engine/compile/compiler.h"

static Routine *routine_at(const Compiler *compiler, int32_t number)
{
    return &g_array_index(compiler->routines, Routine, number);
}

static int32_t routine_number(Compiler *compiler, const Function *function)
{
    void *found;
    if (g_hash_table_lookup_extended(compiler->routine_numbers, function, NULL, &found))
        return GPOINTER_TO_INT(found);
    Routine routine = {.function = function};
    routine.way_back = add_cell(compiler, (Cell){.kind = CELL_TEMPORARY}, 0);
    if (function->result->kind != TYPE_VOID)
        routine.result = add_cells(compiler, function->result, CELL_LOCAL);
    int32_t number = (int32_t)compiler->routines->len;
    g_array_append_val(compiler->routines, routine);
    g_hash_table_insert(compiler->routine_numbers, (void *)function, GINT_TO_POINTER(number));
    return number;
}

static bool is_number(const Type *type)
{
    return type->kind == TYPE_INT || type->kind == TYPE_BOOL || type->kind == TYPE_SCALAR;
}

static Value keep_aggregate(Compiler *compiler, Value address, const Type *type, Span span)
{
    Value copy = known(add_cells(compiler, type, CELL_LOCAL));
    compile_copy(compiler, copy, address, type, span);
    return copy;
}

/* All arguments are computed before any is passed, since a later one may call the same function. */
static Value compile_argument(Compiler *compiler, const Expr *call, uint32_t i)
{
    const Variable *parameter = call->function->parameters[i];
    const Expr *argument = call->operands[i];
    unsigned later = 0;
    for (uint32_t j = i + 1; j < call->operand_count; j++)
        later |= expr_traits(compiler, call->operands[j]);
    bool endangered = later & (TRAIT_WRITES_STATE | TRAIT_WRITES_LOCAL);
    if (parameter->storage == STORAGE_REFERENCE)
        return compile_address(compiler, argument);
    if (is_ignored(parameter->type)) {
        compile_effects(compiler, argument);
        return known(0);
    }
    if (is_aggregate(parameter->type)) {
        Value address = compile_address(compiler, argument);
        return endangered ? keep_aggregate(compiler, address, argument->type, argument->span)
                          : address;
    }
    Value value = compile_value(compiler, argument);
    return endangered ? protect(compiler, value, NULL) : value;
}

static void pass(Compiler *compiler, const Variable *parameter, Value argument, Span span)
{
    Address home = variable_address(compiler, parameter);
    if (parameter->storage == STORAGE_REFERENCE)
        emit(compiler, (Instruction){.op = DO_MOVE, home, cell_of(compiler, argument)});
    else if (is_aggregate(parameter->type))
        compile_copy(compiler, known(home), argument, parameter->type, span);
    else if (!is_ignored(parameter->type))
        compile_store(compiler, known(home), argument, span);
}

/* The expression of a function that is nothing but `return expression;`, if the call can be
 * replaced by it. Guards such as `e == front()` then need no code at all. */
static const Expr *inline_body(Compiler *compiler, const Function *function, const Value *arguments)
{
    const Statement *body = function->body;
    while (body->kind == STATEMENT_BLOCK && body->child_count == 1)
        body = body->children[0];
    if (body->kind != STATEMENT_RETURN || !is_number(function->result) ||
        expr_traits(compiler, body->expr))
        return NULL;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->parameters[i];
        if (parameter->storage == STORAGE_REFERENCE || !is_number(parameter->type) ||
            !arguments[i].known || arguments[i].number < parameter->type->low ||
            arguments[i].number > parameter->type->high)
            return NULL;
    }
    return body->expr;
}

static Value compile_result(Compiler *compiler, const Function *function, const Expr *expr)
{
    Value value = compile_value(compiler, expr);
    char *subject = g_strdup_printf("the result of %s", function->name);
    g_ptr_array_add(compiler->program->memory, subject);
    compile_check(compiler, value, function->result, expr->span, subject);
    return value;
}

static Value compile_inline(Compiler *compiler, const Function *function, const Expr *body,
                            const Value *arguments)
{
    for (uint32_t i = 0; i < function->parameter_count; i++)
        bind_variable(compiler, function->parameters[i], arguments[i].number);
    Value result = compile_result(compiler, function, body);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        unbind_variable(compiler, function->parameters[i]);
    return result;
}

Value compile_call(Compiler *compiler, const Expr *call)
{
    const Function *function = call->function;
    if (!function->body) {
        emit_foreign(compiler, call->span, "functions imported from a library");
        return known(0);
    }
    g_autofree Value *arguments = g_new0(Value, function->parameter_count + 1);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        arguments[i] = compile_argument(compiler, call, i);
    const Expr *body = compiler->narrated ? NULL : inline_body(compiler, function, arguments);
    if (body)
        return compile_inline(compiler, function, body, arguments);
    emit_note(compiler, NOTE_CALL, call->span);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        pass(compiler, function->parameters[i], arguments[i], call->operands[i]->span);
    int32_t number = routine_number(compiler, function);
    Routine routine = *routine_at(compiler, number);
    emit_about(compiler, (Instruction){DO_CALL, routine.way_back, .e = number}, call->span,
               function->name);
    emit_note(compiler, NOTE_RETURN, call->span);
    if (is_aggregate(function->result))
        return keep_aggregate(compiler, known(routine.result), function->result, call->span);
    if (is_number(function->result))
        return protect(compiler, held_in(routine.result), NULL);
    return known(0);
}

static void compile_statement(Compiler *compiler, const Statement *statement);

static void compile_loop_body(Compiler *compiler, void *statement)
{
    compile_statement(compiler, statement);
}

static void compile_if(Compiler *compiler, const Statement *statement)
{
    Label otherwise = {0}, done = {0};
    Truth truth = compile_branch(compiler, statement->expr, false, &otherwise);
    if (truth != KNOWN_FALSE)
        compile_statement(compiler, statement->children[0]);
    if (truth == DEPENDS && statement->child_count > 1)
        emit_goto(compiler, &done);
    place_label(compiler, &otherwise);
    if (truth != KNOWN_TRUE && statement->child_count > 1)
        compile_statement(compiler, statement->children[1]);
    place_label(compiler, &done);
}

static void compile_while(Compiler *compiler, const Statement *statement)
{
    Label done = {0};
    Code top = compiler->code->len;
    if (statement->kind == STATEMENT_WHILE)
        emit_note(compiler, NOTE_STATEMENT,
                  statement->expr ? statement->expr->span : statement->span);
    if (statement->kind == STATEMENT_WHILE && statement->expr)
        compile_jump_if(compiler, statement->expr, false, &done);
    compile_statement(compiler, statement->children[0]);
    if (statement->step) {
        emit_note(compiler, NOTE_STATEMENT, statement->step->span);
        compile_effects(compiler, statement->step);
    }
    if (statement->kind == STATEMENT_DO_WHILE) {
        emit_note(compiler, NOTE_STATEMENT, statement->expr->span);
        compile_jump_if(compiler, statement->expr, false, &done);
    }
    emit_about(compiler, (Instruction){DO_LOOP, .d = (int32_t)top}, statement->span,
               compiler->function->name);
    place_label(compiler, &done);
}

static void compile_return(Compiler *compiler, const Statement *statement)
{
    const Function *function = compiler->function;
    Address result = routine_at(compiler, routine_number(compiler, function))->result;
    if (statement->expr && is_number(function->result)) {
        Value value = compile_result(compiler, function, statement->expr);
        emit(compiler, (Instruction){.op = DO_MOVE, result, cell_of(compiler, value)});
    } else if (statement->expr && is_aggregate(function->result)) {
        compile_initialiser(compiler, result, function->result, statement->expr);
    } else if (statement->expr) {
        compile_effects(compiler, statement->expr);
    }
    emit_goto(compiler, &compiler->leave);
}

static void compile_declaration(Compiler *compiler, const Statement *statement)
{
    const Type *type = statement->variable->type;
    Address address = variable_address(compiler, statement->variable);
    if (!statement->expr || statement->expr->kind == EXPR_LIST)
        emit(compiler, (Instruction){DO_CLEAR, address, .d = (int32_t)type->cells});
    if (statement->expr)
        compile_initialiser(compiler, address, type, statement->expr);
}

static void compile_assertion(Compiler *compiler, const Statement *statement)
{
    Label fine = {0};
    compile_jump_if(compiler, statement->expr, true, &fine);
    emit_about(compiler, (Instruction){.op = DO_FAIL}, statement->span, "the assertion is false");
    place_label(compiler, &fine);
}

static void compile_statement(Compiler *compiler, const Statement *statement)
{
    enum { LOOP_COPIES = 32 };
    if (statement->kind != STATEMENT_BLOCK && only_floats(statement_traits(compiler, statement)))
        return;
    if (statement->kind != STATEMENT_BLOCK && statement->kind != STATEMENT_WHILE &&
        statement->kind != STATEMENT_DO_WHILE)
        emit_note(compiler, NOTE_STATEMENT, statement->span);
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        for (uint32_t i = 0; i < statement->child_count; i++)
            compile_statement(compiler, statement->children[i]);
        break;
    case STATEMENT_DECLARE:
        compile_declaration(compiler, statement);
        break;
    case STATEMENT_EXPR:
        if (statement->expr)
            compile_effects(compiler, statement->expr);
        break;
    case STATEMENT_IF:
        compile_if(compiler, statement);
        break;
    case STATEMENT_WHILE:
    case STATEMENT_DO_WHILE:
        compile_while(compiler, statement);
        break;
    case STATEMENT_FOR_EACH:
        compile_for_each(compiler, statement->variable, LOOP_COPIES, compile_loop_body,
                         (void *)statement->children[0]);
        break;
    case STATEMENT_RETURN:
        compile_return(compiler, statement);
        break;
    case STATEMENT_ASSERT:
        compile_assertion(compiler, statement);
        break;
    }
}

static bool always_returns(const Statement *statement)
{
    const Statement *const *children = statement->children;
    if (statement->kind == STATEMENT_BLOCK)
        return statement->child_count && always_returns(children[statement->child_count - 1]);
    if (statement->kind == STATEMENT_IF)
        return statement->child_count > 1 && always_returns(children[0]) &&
               always_returns(children[1]);
    return statement->kind == STATEMENT_RETURN;
}

static void compile_routine(Compiler *compiler, int32_t number)
{
    const Function *function = routine_at(compiler, number)->function;
    routine_at(compiler, number)->entry = compiler->code->len;
    compiler->function = function;
    compile_statement(compiler, function->body);
    if (function->result->kind != TYPE_VOID && !always_returns(function->body))
        emit_about(compiler, (Instruction){.op = DO_FAIL}, function->span,
                   "the function ends without a result");
    place_label(compiler, &compiler->leave);
    emit(compiler, (Instruction){.op = DO_RETURN, routine_at(compiler, number)->way_back});
    compiler->function = NULL;
}

void compile_routines(Compiler *compiler)
{
    for (uint32_t i = 0; i < compiler->routines->len && !compiler_is_full(compiler); i++)
        compile_routine(compiler, (int32_t)i);
    for (uint32_t i = 0; i < compiler->code->len; i++) {
        Instruction *instruction = &g_array_index(compiler->code, Instruction, i);
        if (instruction->op == DO_CALL)
            instruction->d = (int32_t)routine_at(compiler, instruction->e)->entry;
    }
}
