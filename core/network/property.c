#include "core/network/builder.h"

#include <string.h>

struct PropertyScope {
    Arena *arena;
};

static const Expr *check_predicate(Checker *checker, const Node *node)
{
    const Expr *predicate = require_pure(checker, check_expression(checker, node), "a query");
    return predicate && !is_condition(predicate->type)
               ? refuse_type(checker, predicate, "a condition")
               : predicate;
}

static bool check_path_query(Checker *checker, const Node *node, Property *property)
{
    const char *quantifier = node->op ? node->op->text : "";
    bool always = strchr(quantifier, '[');
    if (strlen(quantifier) > strlen("A[]"))
        note_extension(checker, node_span(checker, node->op), "UPPAAL allows no blank inside '%s'",
                       quantifier);
    if (*quantifier == 'A')
        property->kind = always ? PROPERTY_INVARIANTLY : PROPERTY_EVENTUALLY;
    else
        property->kind = always ? PROPERTY_POTENTIALLY_ALWAYS : PROPERTY_POSSIBLY;
    property->predicate = check_predicate(checker, node->value);
    return property->predicate;
}

static const Expr *check_term(Checker *checker, const Node *node, Property *property)
{
    const Expr *term = require_pure(checker, check_expression(checker, node), "a query");
    if (!term || is_integer(term->type) || is_shifted_clock(term))
        return term;
    if (term->type->kind == TYPE_CONSTRAINT)
        return refuse(
            checker, node,
            "expected an integer or a clock; a condition goes in braces, as in sup{P.Busy}: x");
    if (!is_numeric(term->type))
        return refuse_type(checker, term, "an integer or a clock");
    property->feature = term->type->kind == TYPE_CLOCK ? "extrema of sums and differences of clocks"
                                                       : FLOATING_POINT;
    return term;
}

static const char *text_of(Checker *checker, const Node *node)
{
    return arena_text(checker->arena, checker->syntax->text + node->start, node->end - node->start);
}

static bool check_extremum(Checker *checker, const Node *node, Property *property)
{
    const Expr *condition = node->condition ? check_expression(checker, node->condition) : NULL;
    if (condition && is_plain_clock(condition) && node->item_count == 1)
        return refuse(checker, node,
                      "the condition goes in the braces and the clock after the colon; did you "
                      "mean %s{%s}: %s?",
                      node->op->text, text_of(checker, node->items[0]),
                      text_of(checker, node->condition));
    if (condition && is_plain_clock(condition))
        return refuse(checker, node,
                      "the condition goes in the braces and the clock after the colon, "
                      "as in sup{P.Busy}: x");
    property->predicate = node->condition
                              ? check_predicate(checker, node->condition)
                              : new_number(checker, &BOOL_TYPE, 1, node_span(checker, node));
    const Expr **terms = ARENA_NEW(checker->arena, const Expr *, node->item_count);
    bool fine = property->predicate;
    for (uint32_t i = 0; i < node->item_count; i++) {
        terms[i] = check_term(checker, node->items[i], property);
        fine &= terms[i] != NULL;
    }
    if (fine && condition && condition->type->kind == TYPE_INT && terms[0]->type->kind == TYPE_BOOL)
        warn_at(
            checker, RULE_SWAPPED_CONDITION, node_span(checker, node),
            "the braces hold a number and a condition follows the colon; did you mean %s{%s}: %s?",
            node->op->text, text_of(checker, node->items[0]), text_of(checker, node->condition));
    property->terms = terms;
    property->term_count = node->item_count;
    property->kind = property->feature          ? PROPERTY_UNSUPPORTED
                     : node_has_op(node, "sup") ? PROPERTY_SUP
                     : node_has_op(node, "inf") ? PROPERTY_INF
                                                : PROPERTY_BOUNDS;
    return fine;
}

static void note_deadlock(Checker *checker, const struct NetworkScope *scope, PropertyKind kind,
                          const Expr *predicate)
{
    if (!predicate || !(predicate->facts & FACT_DEADLOCK))
        return;
    Span span = innermost_with(predicate, FACT_DEADLOCK)->span;
    if (kind != PROPERTY_POSSIBLY && kind != PROPERTY_INVARIANTLY)
        note_extension(checker, span, "UPPAAL allows 'deadlock' only after E<> and A[]");
    else if (scope->rules_out_deadlock)
        note_extension(checker, span,
                       "UPPAAL cannot check 'deadlock' in a model with priorities, "
                       "or with clock guards on the receivers of a broadcast");
}

static bool check_formula(Checker *checker, const Node *node, Property *property)
{
    switch (node->kind) {
    case NODE_PATH_QUERY:
        return check_path_query(checker, node, property);
    case NODE_EXTREMUM:
        return check_extremum(checker, node, property);
    case NODE_LTL:
    case NODE_PATTERN:
        return check_temporal(checker, node, property);
    case NODE_LEADS_TO:
        property->kind = PROPERTY_LEADS_TO;
        property->predicate = check_predicate(checker, node->left);
        property->conclusion = check_predicate(checker, node->right);
        return property->predicate && property->conclusion;
    default:
        return false;
    }
}

static void read_formula(Checker *checker, Parser *parser, Entry entry, const char *formula,
                         ElementId query)
{
    checker_read(checker, parse_into(checker->arena, parser, entry, formula), query, FIELD_FORMULA);
}

/* Checks the present text. False after an error. */
static bool check_property(Checker *checker, const struct NetworkScope *scope, Property *property)
{
    const Syntax *syntax = checker->syntax;
    checker->in_query = true;
    checker->scope = scope_new(checker->arena, scope->names);
    checker->errors = 0;
    if (syntax->foreign_query) {
        *property = (Property){.kind = PROPERTY_UNSUPPORTED, .feature = syntax->foreign_query};
        return true;
    }
    if (syntax->error) {
        report_syntax_error(checker, syntax, checker->text.element, FIELD_FORMULA);
        return false;
    }
    bool fine =
        !syntax->root->item_count || check_formula(checker, syntax->root->items[0], property);
    note_deadlock(checker, scope, property->kind, property->predicate);
    note_deadlock(checker, scope, property->kind, property->conclusion);
    return fine && checker->errors == 0;
}

static bool is_formula(Parser *parser, const char *text)
{
    g_autoptr(Syntax) syntax = syntax_parse(parser, ENTRY_QUERY, text);
    return !syntax->error && syntax->root->item_count;
}

void check_query_comments(Builder *builder, Parser *parser)
{
    g_autoptr(GPtrArray) queries =
        element_children(document_model(builder->document), ELEMENT_QUERY);
    builder->checker.syntax = NULL;
    for (guint i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i];
        if (!element_flag(query, FIELD_COMMENT) ||
            is_formula(parser, element_text(query, FIELD_FORMULA)))
            continue;
        g_autoptr(Syntax) comment =
            syntax_parse(parser, ENTRY_QUERY, element_text(query, FIELD_COMMENT));
        if (!comment->error && !comment->foreign_query && comment->root->item_count)
            warn_at(&builder->checker, RULE_FORMULA_IN_COMMENT, whole_field(query, FIELD_COMMENT),
                    "this comment is a formula, and a comment is never checked; make it the "
                    "query's formula");
    }
}

void check_queries(Builder *builder)
{
    Checker *checker = &builder->checker;
    g_autoptr(Parser) parser = parser_new();
    g_autoptr(GPtrArray) queries =
        element_children(document_model(builder->document), ELEMENT_QUERY);
    for (guint i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i];
        const char *formula = element_text(query, FIELD_FORMULA);
        read_formula(checker, parser, ENTRY_QUERY, formula, query->id);
        bool has_tree = !checker->syntax->error && !checker->syntax->foreign_query;
        check_property(checker, builder->network->scope, &(Property){0});
        if (!has_tree && checker->mentions) {
            read_formula(checker, parser, ENTRY_WORDS, formula, query->id);
            note_words(checker, checker->syntax->root);
        }
    }
}

Property *property_new(const Network *network, const char *formula, ElementId query,
                       GPtrArray *diagnostics)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Parser) parser = parser_new();
    Checker checker = {.arena = arena, .diagnostics = diagnostics, .process = NO_PROCESS};
    read_formula(&checker, parser, ENTRY_QUERY, formula, query);
    Property *property = ARENA_NEW(arena, Property, 1);
    if (!check_property(&checker, network->scope, property))
        return NULL;
    property->scope = ARENA_NEW(arena, struct PropertyScope, 1);
    property->scope->arena = g_steal_pointer(&arena);
    return property;
}

void property_free(Property *property)
{
    if (property)
        arena_free(property->scope->arena);
}
