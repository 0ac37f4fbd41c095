#include "tests/lang/notation.h"

#include "core/model/names.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

#include <string.h>

static const char *const SIGNS[] = {
    [OP_NONE] = "",         [OP_NEGATE] = "-",         [OP_NOT] = "!",         [OP_ABS] = "abs",
    [OP_ADD] = "+",         [OP_SUBTRACT] = "-",       [OP_MULTIPLY] = "*",    [OP_DIVIDE] = "/",
    [OP_MODULO] = "%",      [OP_POWER] = "**",         [OP_MIN] = "<?",        [OP_MAX] = ">?",
    [OP_SHIFT_LEFT] = "<<", [OP_SHIFT_RIGHT] = ">>",   [OP_BIT_AND] = "&",     [OP_BIT_OR] = "|",
    [OP_BIT_XOR] = "^",     [OP_LESS] = "<",           [OP_LESS_EQUAL] = "<=", [OP_EQUAL] = "==",
    [OP_NOT_EQUAL] = "!=",  [OP_GREATER_EQUAL] = ">=", [OP_GREATER] = ">",     [OP_AND] = "&&",
    [OP_OR] = "||",         [OP_XOR] = "xor",          [OP_IMPLY] = "imply",
};

static char *operands_notation(const Expr *expr, const char *before, const char *between,
                               const char *after)
{
    GString *text = g_string_new(before);
    for (uint32_t i = 0; i < expr->operand_count; i++) {
        g_autofree char *operand = expr_notation(expr->operands[i]);
        g_string_append_printf(text, "%s%s", i ? between : "", operand);
    }
    return g_string_free(g_string_append(text, after), FALSE);
}

char *expr_notation(const Expr *expr)
{
    char words[100];
    switch (expr->kind) {
    case EXPR_NUMBER:
        return g_strdup_printf("%d", expr->value);
    case EXPR_VARIABLE:
        return g_strdup(expr->variable->name);
    case EXPR_INDEX:
        return operands_notation(expr, "", "[", "]");
    case EXPR_MEMBER:
        g_snprintf(words, sizeof words, ".%s", expr->operands[0]->type->members[expr->value].name);
        return operands_notation(expr, "", "", words);
    case EXPR_UNARY:
        return operands_notation(expr, SIGNS[expr->op], "", "");
    case EXPR_BINARY:
    case EXPR_ASSIGN:
        g_snprintf(words, sizeof words, " %s%s ", SIGNS[expr->op],
                   expr->kind == EXPR_ASSIGN ? "=" : "");
        return operands_notation(expr, "(", words, ")");
    case EXPR_CONDITIONAL:
        return operands_notation(expr, "if(", ", ", ")");
    case EXPR_POSTFIX:
        return operands_notation(expr, "", "", expr->value > 0 ? "++" : "--");
    case EXPR_CALL:
        g_snprintf(words, sizeof words, "%s(", expr->function->name);
        return operands_notation(expr, words, ", ", ")");
    case EXPR_QUANTIFIER:
        g_snprintf(words, sizeof words, "%s{%s: ", SIGNS[expr->op], expr->variable->name);
        return operands_notation(expr, words, "", "}");
    case EXPR_PICK:
        g_snprintf(words, sizeof words, "pick%d(", expr->value);
        return operands_notation(expr, words, ", ", ")");
    case EXPR_AT:
        return g_strdup_printf("%d@%d", expr->process, expr->value);
    case EXPR_DEADLOCK:
        return g_strdup("deadlock");
    case EXPR_RATE:
        return operands_notation(expr, "", "", "'");
    case EXPR_FOREIGN:
        return g_strdup_printf("<%s>", expr->feature);
    default:
        return operands_notation(expr, "{", ", ", "}");
    }
}

char *diagnostics_notation(const Document *document, const GPtrArray *diagnostics)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        Span span = diagnostic->span;
        const char *field = element_text(document_find(document, span.element), span.field);
        assert_true(span.start <= span.end && span.end <= strlen(field));
        g_string_append_printf(text, "%s at '%.*s': %s\n",
                               diagnostic->severity == SEVERITY_ERROR ? "error" : "warning",
                               (int)MIN(span.end - span.start, 60), field + span.start,
                               diagnostic->message);
    }
    return g_string_free(text, FALSE);
}

Document *document_with_edge(const char *declarations, const char *labels)
{
    g_autofree char *text = g_strdup_printf(
        "process P() { state a, b; init a; trans a -> b { %s }; } system P;", labels);
    Document *document = document_from_xta(text);
    document_set(document, MODEL_ELEMENT, FIELD_DECLARATIONS, declarations);
    return document;
}

ElementId element_called(const Document *document, const char *name)
{
    g_autoptr(GPtrArray) found = document_lookup(document, NULL, name);
    if (found->len == 0)
        fail_test("nothing is called %s", name);
    return ((const Element *)found->pdata[0])->id;
}

ElementId add_query(Document *document, const char *formula)
{
    ElementId query = document_insert(document, NO_ELEMENT, ELEMENT_QUERY, MODEL_ELEMENT, AT_END);
    document_set(document, query, FIELD_FORMULA, formula);
    return query;
}
