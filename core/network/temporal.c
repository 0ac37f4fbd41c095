/* Checks the queries that speak of whole runs: `ltl:` and `pattern:`. */
#include "core/network/temporal.h"

#include <string.h>

#include "core/lang/essence.h"
#include "core/network/builder.h"
#include "core/pattern/meaning.h"
#include "core/pattern/phrase.h"

typedef struct {
    Checker *checker;
    Property *property;
    Temporal *temporal;
    const Expr **terms;
    GPtrArray *texts; /* of the atoms so far, so that equal ones are one */
    bool fine;
} Reading;

/* `place` has numbers for its indices. */
static void locate_channel(const Expr *place, Atom *atom)
{
    for (; place->kind != EXPR_VARIABLE; place = place->operands[0]) {
        const Type *whole = place->operands[0]->type;
        atom->first_cell +=
            place->kind == EXPR_MEMBER
                ? whole->members[place->value].offset
                : (uint32_t)(place->operands[1]->value - whole->low) * place->type->cells;
    }
    atom->channel = place->variable;
}

static bool is_channels(const Type *type)
{
    return type->kind == TYPE_ARRAY ? is_channels(type->element) : type->kind == TYPE_CHANNEL;
}

static const Expr *check_event(Checker *checker, const Node *node, const Expr *channel, Atom *atom)
{
    if (!is_channels(channel->type))
        return refuse_type(checker, channel, "a channel");
    const Expr *place = fix_place(checker, channel);
    if (!place)
        return NULL;
    *atom =
        (Atom){node_has_op(node, "!") ? SYNC_SEND : SYNC_RECEIVE, .cell_count = place->type->cells};
    locate_channel(place, atom);
    return place;
}

static const Expr *check_state(Checker *checker, const Expr *condition, bool may_be_timed)
{
    if (is_channels(condition->type))
        return refuse_at(checker, condition->span,
                         "expected '!' for sending or '?' for receiving after %s",
                         quote_span(checker, condition->span));
    if (condition->type->kind == TYPE_CONSTRAINT && !may_be_timed)
        return refuse_at(
            checker, condition->span,
            "this query takes conditions on locations and variables, not on clocks or "
            "'deadlock'; a time bound needs a timed pattern, such as {p} leads to {q} within 5");
    return is_condition(condition->type) ? condition
                                         : refuse_type(checker, condition, "a condition");
}

/* What is in the braces, without its ! or ?. */
static const Expr *check_content(Checker *checker, const Node *node)
{
    if (node->kind != NODE_ATOM)
        return refuse(checker, node, "a condition goes in braces: {%s}", node->text);
    if (!node->value)
        return refuse(checker, node, "this condition is not filled in yet");
    /* First, so that renaming knows the names in it whatever it is called. */
    const Expr *content = check_expression(checker, node->value->value);
    if (node->name && scope_find(checker->scope, node->name->text))
        return refuse(checker, node->name,
                      "the model declares '%s'; give the condition another name", node->name->text);
    return require_pure(checker, content, "a query");
}

static bool is_event(const Node *node)
{
    return node->kind == NODE_ATOM && node->value && node->value->op;
}

static void check_atom(Reading *reading, const Node *node, unsigned number)
{
    Checker *checker = reading->checker;
    Atom *atom = &reading->temporal->atoms[number];
    const Expr *expr = check_content(checker, node);
    if (expr && is_event(node)) {
        expr = check_event(checker, node->value, expr, atom);
    } else if (expr) {
        atom->term = reading->property->term_count++;
        expr = reading->terms[atom->term] = check_state(checker, expr, false);
    }
    if (expr)
        atom->span = node_span(checker, node->value);
    reading->temporal->used |= LETTER(number);
    reading->fine &= expr != NULL;
}

/* A repeated atom is checked too, so that each name in it is known to renaming. */
static unsigned read_atom(void *data, const Node *node)
{
    Reading *reading = data;
    Checker *checker = reading->checker;
    g_autofree char *text = g_strndup(checker->syntax->text + node->start, node->end - node->start);
    GString *essence = g_string_new(NULL);
    essence_append(essence, text);
    g_autofree char *key = g_string_free(essence, FALSE);
    unsigned number = reading->texts->len;
    if (g_ptr_array_find_with_equal_func(reading->texts, key, g_str_equal, &number)) {
        if (checker->mentions)
            check_content(checker, node);
        return number;
    }
    if (number == MOST_ATOMS) {
        if (reading->fine)
            refuse(checker, node, "a formula may have at most %d different atoms", MOST_ATOMS);
        reading->fine = false;
        return 0;
    }
    g_ptr_array_add(reading->texts, g_steal_pointer(&key));
    check_atom(reading, node, number);
    return number;
}

static bool cannot_fail(const Expr *expr)
{
    bool is_safe = expr->kind == EXPR_NUMBER || expr->kind == EXPR_VARIABLE ||
                   expr->kind == EXPR_AT || expr->kind == EXPR_MEMBER ||
                   (expr->kind == EXPR_UNARY && expr->op == OP_NOT) ||
                   (expr->kind == EXPR_BINARY && expr->op >= OP_LESS && expr->op <= OP_IMPLY);
    for (uint32_t i = 0; is_safe && i < expr->operand_count; i++)
        is_safe = cannot_fail(expr->operands[i]);
    return is_safe;
}

/* NULL unless the formula speaks of one state. Every atom is read in every state, but an operator
 * of an expression may skip its right side, which would hide an error there. */
static const Expr *as_condition(Reading *reading, const Ltl *formula, Span span)
{
    const Atom *atom = &reading->temporal->atoms[formula->atom];
    if (formula->op == LTL_ATOM)
        return atom->sync ? NULL : reading->terms[atom->term];
    Operator op = formula->op == LTL_NOT     ? OP_NOT
                  : formula->op == LTL_AND   ? OP_AND
                  : formula->op == LTL_OR    ? OP_OR
                  : formula->op == LTL_IMPLY ? OP_IMPLY
                                             : OP_NONE;
    const Expr *left = op ? as_condition(reading, formula->left, span) : NULL;
    const Expr *right = left && op != OP_NOT ? as_condition(reading, formula->right, span) : NULL;
    if (!left || (op != OP_NOT && !(right && cannot_fail(right))))
        return NULL;
    return new_operation(reading->checker, op, &BOOL_TYPE, left, right, span);
}

static bool check_ltl(Reading *reading, const Node *node)
{
    Checker *checker = reading->checker;
    note_extension(checker, node_span(checker, node), "UPPAAL cannot check an LTL query");
    const Ltl *formula = ltl_read(checker->arena, node->value, read_atom, reading);
    if (!formula)
        return refuse(checker, node, "this formula is nested more than %d deep", MOST_LTL_DEPTH);
    const Ltl *body = formula->left;
    if (formula->op == LTL_ALWAYS && body->op == LTL_IMPLY && body->left->op == LTL_ATOM)
        reading->temporal->premises = LETTER(body->left->atom);
    if (formula->op == LTL_ALWAYS && reading->fine)
        reading->temporal->invariant = as_condition(reading, body, node_span(checker, node));
    reading->temporal->formula = formula;
    return true;
}

/* Negative after an error. */
static int32_t check_amount(Checker *checker, const Node *node, const PatternKind *kind)
{
    bool braced = node->kind == NODE_ATOM;
    const Expr *amount =
        braced && (!node->value || node->value->op || node->name)
            ? refuse(checker, node,
                     node->value ? "expected a number" : "this number is not filled in yet")
            : check_constant_integer(checker, braced ? node->value->value : node, "this number");
    if (!amount || amount->facts & FACT_UNKNOWN)
        return amount ? 1 : -1;
    int32_t least = kind_least_amount(kind), most = kind_most_amount(kind);
    if (amount->value >= least && amount->value <= most)
        return amount->value;
    refuse(checker, node, "expected a number from %d to %d, but this is %d", least, most,
           amount->value);
    return -1;
}

static bool refuse_words(Checker *checker, const Node *node, const char *const *words)
{
    unsigned fitting;
    g_autofree char *complaint = shape_complaint(words, &fitting);
    return refuse(checker, node->items[MIN(fitting, node->item_count - 1)],
                  "%s. The command patterns lists them all", complaint);
}

/* Such a pattern is saved as a query of UPPAAL, so it is checked as that, with all its reductions.
 */
static bool check_plain(Checker *checker, const Node *node, const PatternKind *kind,
                        const int *places, Property *property)
{
    const Expr *conditions[SLOT_S + 1] = {0};
    for (unsigned slot = SLOT_P; slot <= SLOT_S && places[slot] >= 0; slot++) {
        const Expr *content = check_content(checker, node->items[places[slot]]);
        conditions[slot] = content ? check_state(checker, content, true) : NULL;
    }
    *property = (Property){conditions[SLOT_S]                     ? PROPERTY_LEADS_TO
                           : g_str_has_prefix(kind->plain, "A<>") ? PROPERTY_EVENTUALLY
                                                                  : PROPERTY_INVARIANTLY,
                           conditions[SLOT_P], conditions[SLOT_S]};
    const Expr *first = property->predicate;
    if (first && strstr(kind->plain, "not")) {
        Span whole = node_span(checker, node->items[places[SLOT_P]]);
        whole.start = node_span(checker, node->items[0]).start;
        property->predicate = negate_condition(checker, first, whole);
    }
    return first && (places[SLOT_S] < 0 || property->conclusion);
}

static Letter premises_of(PatternShape shape)
{
    bool needs_end = strstr(shape.scope->opens, "F {R}");
    return (shape.kind->premise ? LETTER(slot_of_letter(shape.kind->premise)) : 0) |
           (shape_has_slot(shape, SLOT_Q) ? LETTER(SLOT_Q) : 0) | (needs_end ? LETTER(SLOT_R) : 0);
}

static bool check_pattern(Reading *reading, const Node *node)
{
    Checker *checker = reading->checker;
    Temporal *temporal = reading->temporal;
    const char **words = ARENA_NEW(checker->arena, const char *, node->item_count + 1);
    bool has_event = false;
    for (uint32_t i = 0; i < node->item_count; i++) {
        words[i] = node->items[i]->text;
        has_event |= is_event(node->items[i]);
    }
    PatternShape shape;
    int places[SLOT_COUNT];
    if (!shape_match(words, &shape, places))
        return refuse_words(checker, node, words);
    if (shape.kind->plain && shape.scope == PATTERN_SCOPES && !has_event)
        return check_plain(checker, node, shape.kind, places, reading->property);
    note_extension(checker, node_span(checker, node), "UPPAAL has no query for this pattern");
    for (unsigned slot = 0; slot < SLOT_N; slot++)
        if (places[slot] >= 0)
            check_atom(reading, node->items[places[slot]], slot);
    shape.of_event = temporal->atoms[SLOT_P].sync;
    if (shape_needs_duration(shape))
        return refuse(checker, node->items[places[SLOT_P]], NO_DURATION);
    int32_t amount =
        places[SLOT_N] < 0 ? 0 : check_amount(checker, node->items[places[SLOT_N]], shape.kind);
    if (amount < 0)
        return false;
    shape.count = (unsigned)amount;
    temporal->test = shape.kind->test;
    temporal->bound = amount;
    temporal->premises = premises_of(shape);
    temporal->formula = shape_meaning(checker->arena, shape);
    return true;
}

bool check_temporal(Checker *checker, const Node *node, Property *property)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    Reading reading = {checker,
                       property,
                       ARENA_NEW(checker->arena, Temporal, 1),
                       ARENA_NEW(checker->arena, const Expr *, MOST_ATOMS),
                       texts,
                       true};
    *property =
        (Property){PROPERTY_TEMPORAL, new_number(checker, &BOOL_TYPE, 1, node_span(checker, node)),
                   .terms = reading.terms, .temporal = reading.temporal};
    return (node->kind == NODE_LTL ? check_ltl : check_pattern)(&reading, node) && reading.fine;
}
