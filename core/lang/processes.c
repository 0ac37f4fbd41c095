/* Checks what a query says of processes: P.Loc, P(1).x, P(i).f(). */
#include "core/lang/checker.h"

static const Node *without_parentheses(const Node *node)
{
    while (node && node->kind == NODE_PARENTHESISED)
        node = node->value;
    return node;
}

/* The P of P(1), or the oven of kitchen.oven. */
static const Node *process_name(const Node *node)
{
    node = without_parentheses(node);
    if (node && node->kind == NODE_CALL)
        node = node->left;
    else if (node && node->kind == NODE_MEMBER)
        node = node->name;
    return node && node->kind == NODE_IDENTIFIER ? node : NULL;
}

static const Symbol *inner_instance(const Symbol *outer, const char *name)
{
    const ProcessNames *names = outer && outer->family ? outer->family->members : NULL;
    return names && !scope_find_own(names->names, name) ? scope_find_own(names->instances, name)
                                                        : NULL;
}

const Symbol *named_process(Checker *checker, const Node *node)
{
    const Node *name = process_name(node);
    const Symbol *symbol = NULL;
    node = without_parentheses(node);
    if (name && node->kind != NODE_MEMBER) {
        symbol = scope_find(checker->scope, name->text);
    } else if (name && checker->in_query && enter_nesting(checker, node)) {
        symbol = inner_instance(named_process(checker, node->left), name->text);
        checker->nesting--;
    }
    return symbol && (symbol->kind == SYMBOL_COMPONENT || symbol->kind == SYMBOL_PROCESS) ? symbol
                                                                                          : NULL;
}

/* As named_process, where that has found one, but notes each name on the way. */
static const Symbol *resolve_process(Checker *checker, const Node *node)
{
    const Node *name = process_name(node);
    node = without_parentheses(node);
    if (node->kind != NODE_MEMBER)
        return resolve_name(checker, name);
    const Symbol *symbol = inner_instance(resolve_process(checker, node->left), name->text);
    note_mention(checker, node_span(checker, name), symbol);
    return symbol;
}

uint64_t family_size(const Family *family)
{
    uint64_t size = 1;
    for (uint32_t i = 0; i < family->parameter_count && size <= MAX_PROCESSES; i++)
        size *= type_width(family->parameters[i]);
    return size;
}

const int32_t *family_values(Arena *arena, const Family *family, uint64_t member)
{
    int32_t *values = ARENA_NEW(arena, int32_t, family->parameter_count);
    for (uint32_t i = family->parameter_count; i-- > 0;) {
        const Type *range = family->parameters[i];
        values[i] = range->low + (int32_t)(member % type_width(range));
        member /= type_width(range);
    }
    return values;
}

const char *family_member_name(Arena *arena, const char *name, const Family *family,
                               uint64_t member)
{
    if (family->members && family->members->path)
        return family->members->path;
    const int32_t *values = family_values(arena, family, member);
    g_autoptr(GString) text = g_string_new(name);
    for (uint32_t i = 0; i < family->parameter_count; i++)
        g_string_append_printf(text, "%c%d", i ? ',' : '(', values[i]);
    return arena_printf(arena, "%s%s", text->str, family->parameter_count ? ")" : "");
}

static const char *process_example(Arena *arena, const Symbol *symbol)
{
    return family_member_name(arena, symbol->name, symbol->family, 0);
}

const Symbol *find_in_process(const ProcessNames *names, const char *name)
{
    const Symbol *symbol = scope_find_own(names->names, name);
    symbol = symbol ? symbol : scope_find_own(names->locations, name);
    return symbol ? symbol : scope_find_own(names->instances, name);
}

const char *owner_hint(Checker *checker, const char *name)
{
    for (const Scope *scope = checker->scope; scope; scope = scope->parent)
        for (const Symbol *symbol = scope->first; symbol; symbol = symbol->next)
            if (symbol->family && find_in_process(symbol->family->members, name))
                return arena_printf(checker->arena, "; it belongs to a process, as in %s.%s",
                                    process_example(checker->arena, symbol), name);
    return "";
}

static void *refuse_not_running(Checker *checker, const Symbol *component, const Node *name)
{
    for (const Scope *scope = checker->scope; scope; scope = scope->parent)
        for (const Symbol *symbol = scope->first; symbol; symbol = symbol->next)
            if (symbol->family && symbol->family->component == component->span.element)
                return refuse(checker, name, "'%s' is a component; name one of its %s, such as %s",
                              component->name,
                              symbol->family->members->path ? "instances" : "processes",
                              process_example(checker->arena, symbol));
    if (!component->blueprint && !component->dynamic)
        return refuse(checker, name, "'%s' is a component that has no instance below the main one",
                      component->name);
    return refuse(checker, name, "'%s' is not in the system line, so it is no process",
                  component->name);
}

typedef struct {
    const Symbol *process;
    const Expr **indices;
    const Node *member, *call;
} Access;

static const char *hint_for_member(Checker *checker, const ProcessNames *names,
                                   const Suggestion *suggestion)
{
    const Symbol *outside = scope_find(checker->scope, suggestion->wanted);
    for (const Symbol *inner = names->instances ? names->instances->first : NULL; outside && inner;
         inner = inner->next)
        if (inner->family && inner->family->component == outside->span.element &&
            outside->kind == SYMBOL_COMPONENT)
            return arena_printf(checker->arena, "; that is a component, whose instance here is %s",
                                inner->family->members->path);
    if (outside && outside->kind != SYMBOL_COMPONENT && outside->kind != SYMBOL_PROCESS)
        return "; a global needs no process before it";
    return suggestion->best || !names->path ? suggestion_text(suggestion, checker->arena)
                                            : owner_hint(checker, suggestion->wanted);
}

static const Expr *new_location_test(Checker *checker, int process, uint32_t location, Span span)
{
    Expr *at = new_expr(checker, EXPR_AT, &BOOL_TYPE, span, 0, NULL);
    at->process = process;
    at->value = (int32_t)location;
    at->facts = FACT_STATE;
    return at;
}

/* P.location, as a balanced sum over the locations from `first` to before `end`. */
static const Expr *location_number(Checker *checker, int process, uint32_t first, uint32_t end,
                                   Span span)
{
    if (end - first == 1)
        return new_operation(checker, OP_MULTIPLY, &WIDE_TYPE,
                             new_location_test(checker, process, first, span),
                             new_number(checker, &WIDE_TYPE, (int32_t)first, span), span);
    uint32_t middle = first + (end - first) / 2;
    return new_operation(checker, OP_ADD, &WIDE_TYPE,
                         location_number(checker, process, first, middle, span),
                         location_number(checker, process, middle, end, span), span);
}

static const Expr *member_of(Checker *checker, const Access *access, const ProcessNames *names)
{
    const Node *name = access->member->name;
    const Symbol *symbol = find_in_process(names, name->text);
    Span span = node_span(checker, access->member);
    /* In a project, a process that waits for a call is in none of its locations. */
    if (!symbol && !access->call && !names->path && g_str_equal(name->text, "location")) {
        uint32_t count = 1;
        for (const Symbol *place = names->locations->first; place; place = place->next)
            count = MAX(count, place->location + 1);
        return location_number(checker, names->process, 0, count, span);
    }
    if (!symbol) {
        if (checker->doubtful && g_hash_table_contains(checker->doubtful, name->text))
            return NULL;
        Suggestion suggestion = {.wanted = name->text};
        suggestion_consider_scope(&suggestion, names->locations);
        suggestion_consider_scope(&suggestion, names->names);
        suggestion_consider_scope(&suggestion, names->instances);
        return refuse(checker, name, "'%s' has no location or variable '%s'%s",
                      names->path ? names->path : access->process->name, name->text,
                      hint_for_member(checker, names, &suggestion));
    }
    note_mention(checker, node_span(checker, name), symbol);
    if (reservation(name->text) == RESERVED_IN_QUERIES)
        note_extension(checker, node_span(checker, name),
                       "UPPAAL reserves the word '%s' in queries", name->text);
    if (access->call)
        return call_symbol(checker, symbol, access->call);
    if (symbol->kind != SYMBOL_LOCATION)
        return symbol_value(checker, symbol, access->member);
    return new_location_test(checker, names->process, symbol->location, span);
}

static const Expr *new_pick(Checker *checker, const GPtrArray *operands, int32_t low, Span span)
{
    const Type *type = ((const Expr *)operands->pdata[1])->type;
    for (guint i = 2; i < operands->len; i++) {
        const Type *other = ((const Expr *)operands->pdata[i])->type;
        if (types_match(type, other, true))
            continue;
        if (!is_integer(type) || !is_integer(other))
            return refuse_at(checker, span,
                             "the type of %s differs from process to process, so a "
                             "number must say which one is meant",
                             quote_span(checker, span));
        type = &WIDE_TYPE;
    }
    Expr *pick = new_expr(checker, EXPR_PICK, type, span, operands->len,
                          (const Expr *const *)operands->pdata);
    pick->value = low;
    pick->facts |= FACT_STATE;
    return pick;
}

/* Narrows the family down, one parameter after the other. `first` is the choice so far. */
static const Expr *choose(Checker *checker, const Access *access, uint32_t level, uint64_t first)
{
    const Family *family = access->process->family;
    if (level == family->parameter_count)
        return member_of(checker, access, &family->members[family->sampled ? 0 : first]);
    const Type *range = family->parameters[level];
    const Expr *index = access->indices[level];
    first *= type_width(range);
    if (index->kind == EXPR_NUMBER && index->value >= range->low && index->value <= range->high)
        return choose(checker, access, level + 1, first + (index->value - range->low));
    if (index->kind == EXPR_NUMBER)
        return refuse_at(
            checker, index->span,
            "there is no such process: this argument of '%s' runs from %d to %d, and is %d",
            access->process->name, range->low, range->high, index->value);

    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    g_ptr_array_add(operands, (Expr *)index);
    for (uint64_t i = 0; i < (family->sampled ? 1 : type_width(range)); i++) {
        const Expr *choice = choose(checker, access, level + 1, first + i);
        if (!choice)
            return NULL;
        g_ptr_array_add(operands, (Expr *)choice);
    }
    if (arena_size(checker->arena) > MAX_NETWORK_BYTES)
        return refuse_at(checker, index->span, "this query needs more than the limit of %d MiB",
                         MAX_NETWORK_BYTES >> 20);
    return new_pick(checker, operands, range->low,
                    node_span(checker, access->call ? access->call : access->member));
}

static const Expr *check_process_index(Checker *checker, const Node *node, const Type *range)
{
    const Expr *index = check_expression(checker, node);
    if (!index || index->type == range || (range->kind != TYPE_SCALAR && is_integer(index->type)))
        return index;
    if (range->kind != TYPE_SCALAR || index->kind != EXPR_NUMBER || !is_integer(index->type))
        return refuse_type(checker, index, type_text(checker->arena, range));
    note_extension(checker, index->span,
                   "UPPAAL cannot name a scalar by a number; use a quantifier");
    return index;
}

const Expr *check_process_member(Checker *checker, const Node *member, const Node *call)
{
    const Node *name = process_name(member->left);
    const Symbol *process = resolve_process(checker, member->left);
    if (!checker->in_query)
        return refuse(checker, member, "only a query can look into the process '%s'", name->text);
    if (!process->family)
        return refuse_not_running(checker, process, name);
    const Node *owner = without_parentheses(member->left);
    uint32_t count = process->family->parameter_count;
    if (owner->item_count != count && count == 0)
        return refuse(checker, owner, "the process '%s' takes no arguments", name->text);
    if (owner->item_count != count)
        return refuse(checker, owner, "'%s' stands for several processes; name one, such as %s",
                      name->text, process_example(checker->arena, process));
    Access access = {process, ARENA_NEW(checker->arena, const Expr *, count), member, call};
    bool fine = member->name;
    for (uint32_t i = 0; i < count; i++) {
        access.indices[i] =
            check_process_index(checker, owner->items[i], process->family->parameters[i]);
        fine &= access.indices[i] != NULL;
    }
    return fine ? choose(checker, &access, 0, 0) : NULL;
}
