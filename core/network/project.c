/* Decides which processes a project has: its main component, and every instance below that. */
#include "core/network/project.h"

#include "core/hierarchy/rules.h"

void open_project(Builder *builder)
{
    builder->hierarchy = arena_adopt(builder->checker.arena, hierarchy_new(builder->document),
                                     (GDestroyNotify)hierarchy_free);
}

bool is_main_component(const Builder *builder, const Element *component)
{
    const Instance *main = builder->hierarchy ? hierarchy_main(builder->hierarchy) : NULL;
    return main && main->part->component == component;
}

/* An unused component is left out of the network, so its faults stop no query. */
static bool is_checked(const Builder *builder, const Part *part)
{
    return part->used || builder->outline || !hierarchy_main(builder->hierarchy);
}

bool project_reads(const Builder *builder, const Element *element)
{
    const Part *part = hierarchy_part(builder->hierarchy, element);
    return part ? is_checked(builder, part) : !edge_is_leg(builder->document, element);
}

static void pass_on(Builder *builder, const GPtrArray *diagnostics)
{
    builder->checker.syntax = NULL;
    for (guint i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        const Element *element = document_find(builder->document, diagnostic->span.element);
        while (element->parent && element->kind != ELEMENT_COMPONENT)
            element = element->parent;
        if (!project_reads(builder, element))
            continue;
        Rule rule;
        if (diagnostic->severity == SEVERITY_ERROR)
            refuse_at(&builder->checker, diagnostic->span, "%s", diagnostic->message);
        else if (rule_from_name(diagnostic->name, &rule))
            warn_at(&builder->checker, rule, diagnostic->span, "%s", diagnostic->message);
    }
}

static void check_rules(Builder *builder)
{
    const Hierarchy *hierarchy = builder->hierarchy;
    pass_on(builder, hierarchy->faults);
    for (guint i = 0; i <= hierarchy->parts->len; i++) {
        g_autoptr(GPtrArray) diagnostics = diagnostics_new();
        if (i < hierarchy->parts->len)
            rules_check_part(builder->document, hierarchy->parts->pdata[i], diagnostics);
        else
            rules_check_ids(hierarchy, diagnostics);
        pass_on(builder, diagnostics);
    }
}

/* The engine may take a process's variable to be touched by that process alone. */
static void share_with_instance(const Expr *argument)
{
    const Expr *root = argument ? expr_root(argument) : NULL;
    if (root && root->kind == EXPR_VARIABLE)
        ((Variable *)root->variable)->process = NO_PROCESS;
}

/* The arguments see the names of the component that the instance is drawn in. */
static Binder check_arguments(Builder *builder, const Element *instance, const Element *component,
                              const Scope *scope)
{
    Checker *checker = &builder->checker;
    uint32_t wanted = parameter_count(select_label(builder, component, FIELD_PARAMETERS));
    bool broken = checker->syntax->error;
    const Node *list = select_label(builder, instance, FIELD_ARGUMENTS);
    uint32_t count = list ? list->item_count : 0;
    note_region(checker, whole_element(instance->id), scope);
    checker->scope = (Scope *)scope;
    const Expr **arguments = ARENA_NEW(checker->arena, const Expr *, MAX(count, wanted) + 1);
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] =
            require_pure(checker, check_expression(checker, list->items[i]), "an argument");
        share_with_instance(arguments[i]);
    }
    checker->scope = builder->system;
    if (count == wanted)
        return (Binder){.arguments = arguments, .syntax = checker->syntax};
    if (!broken)
        refuse_at(checker, whole_field(instance, FIELD_ARGUMENTS),
                  "'%s' takes %u argument%s, but %u %s given", element_text(component, FIELD_NAME),
                  wanted, wanted == 1 ? "" : "s", count, count == 1 ? "is" : "are");
    return (Binder){0};
}

typedef struct {
    const Symbol *symbol;
    const ProcessNames *names;
    const CallChannels *channels;
} Parent;

static void add_process(Builder *builder, const Instance *instance, Parent parent)
{
    Checker *checker = &builder->checker;
    const Element *component = instance->part->component;
    Process *process = &g_array_index(builder->processes, Process, instance->process);
    *process = (Process){.name = arena_printf(checker->arena, "%s", instance->path),
                         .component = component->id,
                         .instance = instance->element ? instance->element->id : NO_ELEMENT,
                         .parent = instance->parent ? (int)instance->parent->process : NO_PROCESS};
    Binder binder = {0};
    if (parent.names && instance->element)
        binder = check_arguments(builder, instance->element, component, parent.names->names);
    Parent own = {.names = fill_process(builder, component, &binder, (int)instance->process)};
    if (process->locations) {
        own.channels = weave_calls(builder, instance, parent.channels, process);
        Shape *shape = shape_of(builder, component);
        shape->woven = shape->woven ? shape->woven : process;
    }
    own.symbol = declare_instance(builder, instance, parent.symbol, own.names, process);
    for (guint i = 0; i < instance->children->len; i++)
        add_process(builder, instance->children->pdata[i], own);
}

static void check_unused_part(Builder *builder, const Part *part)
{
    const ProcessNames *names = check_unused_component(builder, part->component);
    for (guint i = 0; i < part->instances->len; i++) {
        const Element *instance = part->instances->pdata[i];
        const Part *inner = hierarchy_part_of_instance(builder->hierarchy, instance);
        if (!inner)
            continue;
        Binder binder = check_arguments(builder, instance, inner->component, names->names);
        try_arguments(builder, inner->component, &binder);
    }
}

static void check_main_declarations(Builder *builder, const Element *main)
{
    Checker *checker = &builder->checker;
    note_region(checker, whole_element(main->id), builder->globals);
    check_globals(builder, main);
    if (parameter_count(select_label(builder, main, FIELD_PARAMETERS)))
        refuse_at(checker, whole_field(main, FIELD_PARAMETERS),
                  "nothing gives arguments to the main component; declare constants instead");
}

void check_project(Builder *builder)
{
    const Hierarchy *hierarchy = builder->hierarchy;
    const Instance *main = hierarchy_main(hierarchy);
    check_rules(builder);
    if (main)
        check_main_declarations(builder, main->part->component);
    declare_project_components(builder);
    g_array_set_size(builder->processes, hierarchy->instances->len);
    if (main)
        add_process(builder, main, (Parent){0});
    for (guint i = 0; i < hierarchy->parts->len; i++) {
        const Part *part = hierarchy->parts->pdata[i];
        if (part->used)
            warn_of_calls(builder, part);
        else if (is_checked(builder, part))
            check_unused_part(builder, part);
    }
}
