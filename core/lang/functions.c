/* Checks functions and their statements. After an error a statement may lack parts; no network is
 * made of it, and it is never evaluated. */
#include "core/lang/checker.h"

static const Statement *check_statement(Checker *checker, const Node *node);

static Statement *new_statement(Checker *checker, StatementKind kind, const Node *node,
                                uint32_t count, const Statement *const *children)
{
    Statement statement = {.kind = kind,
                           .child_count = count,
                           .span = node_span(checker, node),
                           .children =
                               arena_copy(checker->arena, children, count * sizeof(Statement *))};
    for (uint32_t i = 0; i < count; i++)
        checker->routine->broken |= !children[i];
    return arena_copy(checker->arena, &statement, sizeof statement);
}

static const Expr *needed(Checker *checker, const Expr *expr)
{
    checker->routine->broken |= !expr;
    return expr;
}

static const Expr *check_condition(Checker *checker, const Node *node)
{
    bool is_list = node && node->kind == NODE_EXPRESSIONS;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (uint32_t i = 0; is_list && i + 1 < node->item_count; i++)
        g_ptr_array_add(parts, (Expr *)check_effects(checker, node->items[i]));
    const Expr *test = check_expression(
        checker, is_list && node->item_count ? node->items[node->item_count - 1] : node);
    if (test && !is_condition(test->type))
        test = refuse_type(checker, test, "a condition");
    if (test && test->type->kind == TYPE_CONSTRAINT)
        test = new_foreign(checker, "clock constraints inside functions", &BOOL_TYPE, test->span, 1,
                           &test);
    g_ptr_array_add(parts, (Expr *)test);
    if (g_ptr_array_find(parts, NULL, NULL))
        return needed(checker, NULL);
    return new_sequence(checker, parts, node_span(checker, node));
}

typedef struct {
    Checker *checker;
    GPtrArray *statements;
    bool past_declarations;
} Block;

static void add_to_block(const Node *node, void *data)
{
    Block *block = data;
    Checker *checker = block->checker;
    if (node->kind != NODE_VARIABLES && node->kind != NODE_TYPEDEF) {
        block->past_declarations = true;
        g_ptr_array_add(block->statements, (Statement *)check_statement(checker, node));
        return;
    }
    if (block->past_declarations)
        refuse(checker, node, "a declaration must come before the first statement of its block");
    check_declaration(checker, node, block->statements);
}

/* Declares into the present scope. */
static const Statement *check_block(Checker *checker, const Node *node)
{
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    each_item(node, add_to_block, &(Block){checker, statements, false});
    return new_statement(checker, STATEMENT_BLOCK, node, statements->len,
                         (const Statement *const *)statements->pdata);
}

static const Statement *check_if(Checker *checker, const Node *node)
{
    const Expr *test = check_condition(checker, node->condition);
    const Statement *branches[2] = {check_statement(checker, node->left)};
    branches[1] = check_statement(checker, node->right);
    Statement *statement =
        new_statement(checker, STATEMENT_IF, node, node->right ? 2 : 1, branches);
    statement->expr = test;
    return statement;
}

static const Statement *check_simple(Checker *checker, StatementKind kind, const Node *node,
                                     const Expr *expr)
{
    Statement *statement = new_statement(checker, kind, node, 0, NULL);
    statement->expr = needed(checker, expr);
    return statement;
}

static const Statement *check_loop(Checker *checker, const Node *node)
{
    const Statement *start =
        node->kind == NODE_FOR
            ? check_simple(checker, STATEMENT_EXPR, node, check_effects(checker, node->left))
            : NULL;
    const Expr *test = check_condition(checker, node->condition);
    const Expr *step = start ? needed(checker, check_effects(checker, node->right)) : NULL;
    const Statement *body = check_statement(checker, node->body);
    Statement *loop = new_statement(
        checker, node->kind == NODE_DO ? STATEMENT_DO_WHILE : STATEMENT_WHILE, node, 1, &body);
    loop->expr = test;
    loop->step = step;
    return start ? new_statement(checker, STATEMENT_BLOCK, node, 2,
                                 (const Statement *[]){start, loop})
                 : loop;
}

static const Statement *check_for_each(Checker *checker, const Node *node)
{
    open_scope(checker, node);
    const Variable *variable = check_binding(checker, node->parameters);
    const Statement *body = check_statement(checker, node->body);
    close_scope(checker);
    if (!variable)
        return NULL;
    checker->routine->facts |= facts_of_type(variable->type);
    Statement *loop = new_statement(checker, STATEMENT_FOR_EACH, node, 1, &body);
    loop->variable = variable;
    return loop;
}

static const Statement *check_return(Checker *checker, const Node *node)
{
    const Type *result = checker->routine->function.result;
    const Expr *value = check_expression(checker, node->value);
    if (!result)
        return NULL;
    if (result->kind == TYPE_VOID && !node->value)
        return new_statement(checker, STATEMENT_RETURN, node, 0, NULL);
    if (result->kind == TYPE_VOID && value && value->type->kind == TYPE_VOID)
        return new_statement(
            checker, STATEMENT_BLOCK, node, 2,
            (const Statement *[]){check_simple(checker, STATEMENT_EXPR, node, value),
                                  new_statement(checker, STATEMENT_RETURN, node, 0, NULL)});
    if (result->kind == TYPE_VOID)
        return refuse(checker, node->value, "a void function returns no value");
    if (!node->value)
        return refuse(checker, node, "this function must return %s",
                      type_text(checker->arena, result));
    return check_simple(checker, STATEMENT_RETURN, node, convert_value(checker, value, result));
}

/* A model from before `assert` was a keyword may have a function of that name. */
static const Statement *check_assert(Checker *checker, const Node *node)
{
    const Symbol *own = scope_find(checker->scope, "assert");
    if (own && node->value) {
        Node name = {.kind = NODE_IDENTIFIER,
                     .start = node->start,
                     .end = node->start + 6,
                     .text = "assert"};
        Node call = {.kind = NODE_CALL,
                     .start = node->start,
                     .end = node->value->end,
                     .text = "",
                     .left = &name,
                     .item_count = 1,
                     .items = &node->value};
        return check_simple(checker, STATEMENT_EXPR, node, check_expression(checker, &call));
    }
    return check_simple(
        checker, STATEMENT_ASSERT, node,
        require_pure(checker, check_condition(checker, node->value), "an assertion"));
}

static const Statement *check_by_kind(Checker *checker, const Node *node)
{
    switch (node->kind) {
    case NODE_BLOCK: {
        open_scope(checker, node);
        const Statement *block = check_block(checker, node);
        close_scope(checker);
        return block;
    }
    case NODE_EMPTY:
        return new_statement(checker, STATEMENT_BLOCK, node, 0, NULL);
    case NODE_EXPRESSION_STATEMENT:
        return check_simple(checker, STATEMENT_EXPR, node, check_effects(checker, node->value));
    case NODE_IF:
        return check_if(checker, node);
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
        return check_loop(checker, node);
    case NODE_FOR_EACH:
        return check_for_each(checker, node);
    case NODE_RETURN:
        return check_return(checker, node);
    case NODE_ASSERT:
        return check_assert(checker, node);
    default: /* a scrap of a broken text, whose names may still be found */
        check_expression(checker, node);
        return NULL;
    }
}

static const Statement *check_statement(Checker *checker, const Node *node)
{
    if (!node || !enter_nesting(checker, node))
        return NULL;
    const Statement *statement = check_by_kind(checker, node);
    checker->routine->depth = MAX(checker->routine->depth, checker->nesting);
    checker->nesting--;
    return statement;
}

/* With `strictly`, by UPPAAL's rule, which looks only at the last statement of a block. */
static bool always_returns(const Statement *statement, bool strictly)
{
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        for (uint32_t i = statement->child_count; i-- > 0;) {
            if (always_returns(statement->children[i], strictly))
                return true;
            if (strictly)
                break;
        }
        /* UPPAAL lets an empty block pass, and so models keep stubs such as bool ready() {}. */
        return strictly && !statement->child_count;
    case STATEMENT_IF:
        return statement->child_count == 2 && always_returns(statement->children[0], strictly) &&
               always_returns(statement->children[1], strictly);
    case STATEMENT_DO_WHILE:
        return always_returns(statement->children[0], strictly);
    case STATEMENT_WHILE:
        return !strictly && statement->expr->kind == EXPR_NUMBER && statement->expr->value;
    default:
        return statement->kind == STATEMENT_RETURN;
    }
}

static void check_parameters(Checker *checker, Routine *routine, const Node *parameters)
{
    uint32_t count = routine->function.parameter_count = parameter_count(parameters);
    const Variable **variables = ARENA_NEW(checker->arena, const Variable *, count);
    routine->function.parameters = variables;
    routine->read_only = ARENA_NEW(checker->arena, bool, count);
    routine->written = ARENA_NEW(checker->arena, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        Parameter parameter = {0};
        Symbol *symbol = check_parameter(checker, parameters->items[i], &parameter);
        const Type *type = symbol->type;
        if (!type) {
            routine->broken = true;
            continue;
        }
        /* A clock passed by value is a reading of it. */
        if (type->kind == TYPE_CLOCK && !parameter.reference)
            type = &DOUBLE_TYPE;
        bool reference = parameter.reference || type_holds(type, TYPE_CHANNEL);
        routine->broken |= !reference && !count_cells(checker, symbol);
        routine->read_only[i] = parameter.qualified.constant;
        variables[i] = new_variable(checker, symbol->name, type,
                                    reference ? STORAGE_REFERENCE : STORAGE_LOCAL, symbol->span);
        symbol->value = new_reference(checker, variables[i],
                                      routine->read_only[i] ? 0 : FACT_ASSIGNABLE, symbol->span);
        routine->facts |= facts_of_type(type);
    }
}

static const Type *check_result(Checker *checker, const Node *node)
{
    const Type *type = check_type(checker, node).type;
    if (type && (type_holds(type, TYPE_CLOCK) || type_holds(type, TYPE_CHANNEL)))
        return refuse(checker, node, "a function cannot return clocks or channels");
    if (type && type->kind == TYPE_ARRAY)
        note_extension(checker, node_span(checker, node),
                       "in UPPAAL, a function cannot return an array");
    return type;
}

static void check_body(Checker *checker, Routine *routine, const Node *node)
{
    Function *function = &routine->function;
    if (node->kind == NODE_PROTOTYPE) {
        routine->facts |= FACT_OPAQUE;
        for (uint32_t i = 0; i < function->parameter_count; i++)
            routine->written[i] = true;
        return;
    }
    function->body = node->body ? check_block(checker, node->body) : NULL;
    routine->broken |= !function->body;
    if (routine->broken || !function->body || function->result->kind == TYPE_VOID)
        return;
    if (!always_returns(function->body, false) && always_returns(function->body, true))
        warn_at(checker, RULE_MISSING_RETURN, function->span,
                "'%s' can end without returning a value, which is an error when it happens",
                function->name);
    else if (!always_returns(function->body, false))
        refuse_at(checker, function->span, "'%s' can reach its end without returning a value",
                  function->name);
    else if (!always_returns(function->body, true))
        note_extension(checker, function->span, "UPPAAL needs a return at the very end of '%s'",
                       function->name);
}

bool is_event_hook(const char *name)
{
    static const char *const HOOKS[] = {"__ON_CONSTRUCT__", "__ON_BEGIN__", "__ON_END__",
                                        "__ON_DESTRUCT__", NULL};
    return g_strv_contains(HOOKS, name);
}

/* UPPAAL's reference does not say which of their changes the initial state keeps. */
static void note_hook(Checker *checker, const Routine *routine)
{
    if (checker->variables && routine->facts & FACT_WRITES && is_event_hook(routine->function.name))
        checker->unsupported =
            arena_printf(checker->arena, "changes to variables in %s", routine->function.name);
}

void check_function(Checker *checker, const Node *node)
{
    const Node *name = node->left ? node->left : node->name;
    if (!name)
        return;
    unsigned errors = checker->errors;
    Routine *routine = ARENA_NEW(checker->arena, Routine, 1);
    const Type *result = check_result(checker, node->type);
    Symbol *symbol = declare_name(checker, name, SYMBOL_FUNCTION, result);
    symbol->routine = routine;
    routine->broken = !result;
    routine->function = (Function){.name = symbol->name, .result = result, .span = symbol->span};

    checker->routine = routine;
    open_scope(checker, node);
    check_parameters(checker, routine, node->parameters);
    bool callable = !routine->broken;
    check_body(checker, routine, node);
    close_scope(checker);
    checker->routine = NULL;

    routine->finished = true;
    note_hook(checker, routine);
    routine->facts &=
        FACT_STATE | FACT_UNKNOWN | FACT_ENUMERATED | FACT_WRITES | FACT_LENDS | FACT_OPAQUE;
    routine->facts |= routine->facts & FACT_WRITES ? FACT_EFFECT : 0;
    if (routine->broken || checker->errors != errors || checker->syntax->error)
        routine->facts |= FACT_UNKNOWN;
    if (!callable)
        symbol->routine = NULL;
}
