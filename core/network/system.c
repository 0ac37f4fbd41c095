/* Decides which processes a flat model has: its instantiations and its system line. */
#include "core/network/builder.h"

#include <string.h>

/* A component, or `Name(parameters) = base(arguments);` */
typedef struct Blueprint {
    const Element *component; /* the one at the end of the chain */
    const struct Blueprint *base;
    const Node *node;
    Field field; /* of the model, which holds `node` */
    uint32_t parameter_count, depth;
    bool broken;
} Blueprint;

typedef struct {
    Builder *builder;
    bool has_system_line;
    uint64_t process_count;
} System;

static void declare_component(Builder *builder, const Element *component)
{
    Checker *checker = &builder->checker;
    const char *text = element_text(component, FIELD_NAME);
    Span span = whole_field(component, FIELD_NAME);
    Symbol *symbol = scope_find_own(builder->globals, text);
    if (symbol && symbol->dynamic && !symbol->blueprint) {
        note_mention(checker, span, symbol);
    } else if (check_element_name(builder, component, builder->system) &&
               (!symbol || name_is_free(checker, builder->globals, text, span))) {
        symbol = scope_add(checker->arena, builder->system, SYMBOL_COMPONENT,
                           arena_text(checker->arena, text, span.end), span);
        note_mention(checker, span, symbol);
    } else {
        g_hash_table_add(checker->doubtful, arena_text(checker->arena, text, span.end));
        return;
    }
    const Node *parameters = select_label(builder, component, FIELD_PARAMETERS);
    Blueprint blueprint = {.component = component,
                           .parameter_count = parameter_count(parameters),
                           .broken = checker->syntax->error};
    symbol->blueprint = arena_copy(checker->arena, &blueprint, sizeof blueprint);
}

void declare_components(Builder *builder)
{
    g_autoptr(GPtrArray) components =
        element_children(document_model(builder->document), ELEMENT_COMPONENT);
    for (guint i = 0; i < components->len; i++)
        declare_component(builder, components->pdata[i]);
}

/* Opens a scope with the blueprint's own parameters, and returns their syntax. */
static const Node *enter_blueprint(Builder *builder, const Blueprint *blueprint,
                                   const Binder *binder)
{
    if (!blueprint->base) {
        enter_component(builder, blueprint->component, binder);
        return select_label(builder, blueprint->component, FIELD_PARAMETERS);
    }
    Checker *checker = &builder->checker;
    select_text(builder, document_model(builder->document), blueprint->field);
    checker->scope = builder->system;
    open_scope(checker, blueprint->node);
    Binder own = *binder;
    own.constants = true;
    bind_parameters(checker, blueprint->node->parameters, &own);
    return blueprint->node->parameters;
}

/* Passes the values of a blueprint's parameters down the chain to its component. */
static Binder bind_down(Builder *builder, const Blueprint *blueprint, Binder binder)
{
    Checker *checker = &builder->checker;
    for (; blueprint->base; blueprint = blueprint->base) {
        enter_blueprint(builder, blueprint, &binder);
        const Node *node = blueprint->node;
        const Expr **arguments = ARENA_NEW(checker->arena, const Expr *, node->item_count);
        for (uint32_t i = 0; i < node->item_count; i++)
            arguments[i] =
                require_pure(checker, check_expression(checker, node->items[i]), "an argument");
        binder = (Binder){.arguments = arguments, .syntax = checker->syntax};
    }
    checker->scope = builder->system;
    return binder;
}

static bool is_chart(const Builder *builder, const char *name)
{
    g_auto(GStrv) charts =
        g_strsplit(element_text(document_model(builder->document), FIELD_CHARTS), "\n", -1);
    return g_strv_contains((const char *const *)charts, name);
}

static const Blueprint *find_blueprint(Builder *builder, const Node *name)
{
    const Symbol *symbol = resolve_name(&builder->checker, name);
    if (symbol && symbol->kind != SYMBOL_COMPONENT && symbol->kind != SYMBOL_PROCESS &&
        !g_hash_table_contains(builder->checker.doubtful, symbol->name))
        return refuse(&builder->checker, name,
                      "expected a component or a process, but '%s' is a %s", symbol->name,
                      symbol_kind_name(symbol->kind));
    return symbol ? symbol->blueprint : NULL;
}

static void check_instantiation(Builder *builder, const Node *node)
{
    Checker *checker = &builder->checker;
    if (!node->value || is_chart(builder, node->value->text)) {
        declare_name(checker, node->name, SYMBOL_PROCESS, NULL);
        return;
    }
    checker->version_3 |= node_has_op(node, ":=");
    const Blueprint *base = find_blueprint(builder, node->value);
    Symbol *symbol = declare_name(checker, node->name, SYMBOL_PROCESS, NULL);
    if (!base)
        return;
    Blueprint *blueprint = ARENA_NEW(checker->arena, Blueprint, 1);
    *blueprint = (Blueprint){base->component,
                             base,
                             node,
                             checker->text.field,
                             parameter_count(node->parameters),
                             base->depth + 1,
                             .broken = true};
    symbol->blueprint = blueprint;
    if (blueprint->depth > MAX_TYPE_DEPTH) {
        refuse(checker, node, "this chain of instantiations is longer than the limit of %d",
               MAX_TYPE_DEPTH);
        return;
    }
    if (base->broken ||
        !check_argument_count(checker, node, node->value->text, base->parameter_count))
        return;

    unsigned errors = checker->errors;
    Trial trial = begin_trial(checker);
    checker->ignores_values = true;
    Binder binder = bind_down(builder, blueprint, (Binder){0});
    enter_component(builder, blueprint->component, &binder);
    checker->ignores_values = false;
    end_trial(checker, trial);
    blueprint->broken = checker->errors != errors;
}

/* The ranges that the system line fills in. False if a parameter has none. */
static bool find_ranges(Builder *builder, const Blueprint *blueprint, Span name, Family *family)
{
    Checker *checker = &builder->checker;
    Trial trial = begin_trial(checker);
    const Node *parameters = enter_blueprint(builder, blueprint, &(Binder){0});
    end_trial(checker, trial);
    const Scope *scope = checker->scope;
    checker->scope = builder->system;

    family->parameters = ARENA_NEW(checker->arena, const Type *, blueprint->parameter_count);
    for (uint32_t i = 0; i < blueprint->parameter_count; i++) {
        const Node *parameter = parameters->items[i];
        const Symbol *symbol =
            parameter->name ? scope_find_own(scope, parameter->name->text) : NULL;
        const Type *type = symbol ? symbol->type : NULL;
        if (!type)
            return false;
        bool bounded = type->kind == TYPE_SCALAR || type->kind == TYPE_BOOL ||
                       (type->kind == TYPE_INT && !types_match(type, &INT_TYPE, false));
        if (parameter->op || !bounded || type->vague)
            return refuse_at(
                checker, name,
                "the system line cannot fill in the parameter '%s', which is %s; give it "
                "an argument, as in P1 = P(...);",
                symbol->name, parameter->op ? "a reference" : "no bounded integer or scalar");
        if (type->kind == TYPE_BOOL)
            note_extension(checker, name, "UPPAAL's system line cannot fill in the bool '%s'",
                           symbol->name);
        family->parameters[family->parameter_count++] = type;
    }
    return true;
}

static ProcessNames add_member(Builder *builder, const Symbol *symbol, const Family *family,
                               uint64_t member, int priority)
{
    const int32_t *values = family_values(builder->checker.arena, family, member);
    const char *name = family_member_name(builder->checker.arena, symbol->name, family, member);
    Binder binder = bind_down(builder, symbol->blueprint, (Binder){.values = values});
    return *instantiate_process(builder, symbol->blueprint->component, name, &binder, priority);
}

static void add_family(System *system, const Node *name, int priority)
{
    Builder *builder = system->builder;
    Checker *checker = &builder->checker;
    Span span = node_span(checker, name);
    const Blueprint *blueprint = find_blueprint(builder, name);
    Symbol *symbol = scope_find(builder->system, name->text);
    if (!blueprint || blueprint->broken) {
        if (symbol && !checker->errors)
            refuse_at(checker, span, "'%s' cannot run as a process", symbol->name);
        return;
    }
    if (symbol->family) {
        refuse_at(checker, span, "'%s' is in the system line twice", symbol->name);
        return;
    }
    Family *family = ARENA_NEW(checker->arena, Family, 1);
    *family = (Family){.component = blueprint->component->id, .sampled = builder->outline};
    if (!find_ranges(builder, blueprint, span, family))
        return;
    system->process_count += family_size(family);
    if (system->process_count > MAX_PROCESSES) {
        refuse_at(checker, span, "with '%s' there are more processes than the limit of %d",
                  symbol->name, MAX_PROCESSES);
        return;
    }
    uint64_t count = family->sampled ? 1 : family_size(family);
    family->members = ARENA_NEW(checker->arena, ProcessNames, count);
    for (uint64_t i = 0; i < count; i++)
        family->members[i] = add_member(builder, symbol, family, i, priority);
    symbol->family = family;
}

static void check_system_line(System *system, const Node *node)
{
    Builder *builder = system->builder;
    Field field = builder->checker.text.field;
    if (system->has_system_line) {
        refuse(&builder->checker, node, "a model has only one system line");
        return;
    }
    system->has_system_line = true;
    builder->network->scope->rules_out_deadlock |= node->item_count > 1;
    for (uint32_t level = 0; level < node->item_count; level++) {
        for (uint32_t i = 0; i < node->items[level]->item_count; i++) {
            select_text(builder, document_model(builder->document), field);
            add_family(system, node->items[level]->items[i], (int)level);
        }
    }
}

static void check_system_item(const Node *item, void *data)
{
    System *system = data;
    Builder *builder = system->builder;
    Checker *checker = &builder->checker;
    Field field = checker->text.field;
    if (system->has_system_line && item->kind != NODE_PROGRESS && item->kind != NODE_GANTT &&
        item->kind != NODE_QUERY)
        note_extension(checker, node_span(checker, item),
                       "in UPPAAL, this must come before the system line");
    if (item->kind == NODE_INSTANTIATION)
        check_instantiation(builder, item);
    else if (item->kind == NODE_SYSTEM)
        check_system_line(system, item);
    else if (field != FIELD_DECLARATIONS && !check_global_item(builder, item))
        refuse_misplaced(checker, item);
    checker->scope = builder->system;
    select_text(builder, document_model(builder->document), field);
}

void check_system(Builder *builder)
{
    const Element *model = document_model(builder->document);
    System system = {.builder = builder};
    bool broken = false;
    /* In an XTA file, instantiations may stand among the global declarations. */
    const Field FIELDS[] = {FIELD_DECLARATIONS, FIELD_INSTANTIATION, FIELD_SYSTEM};
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++) {
        each_item(select_text(builder, model, FIELDS[i]), check_system_item, &system);
        broken |= builder->checker.syntax->error != NULL;
    }
    Span end = whole_field(model, FIELD_SYSTEM);
    end.start = end.end;
    if (!system.has_system_line && !broken)
        refuse_at(&builder->checker, end,
                  "expected a line that lists the processes, such as 'system P, Q;'");
}
