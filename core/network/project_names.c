/* The names that a project gives to queries: Main.L0, kitchen.oven.Hot, kitchen_oven.running. */
#include "core/network/project.h"

static const char *keep_text(Builder *builder, const Element *element, Field field)
{
    return arena_printf(builder->checker.arena, "%s", element_text(element, field));
}

/* With NULL for `scope`, the name is known to the editor but not to queries. */
static Symbol *declare(Builder *builder, Scope *scope, SymbolKind kind, const char *name, Span span)
{
    Checker *checker = &builder->checker;
    Symbol *symbol = scope_add(checker->arena, scope ? scope : scope_new(checker->arena, NULL),
                               kind, name, span);
    note_mention(checker, span, symbol);
    return symbol;
}

static void name_by_id(Builder *builder, Shape *shape, const Element *location, uint32_t number)
{
    const char *id = keep_text(builder, location, FIELD_FILE_ID);
    /* Renaming a location that has no name yet replaces its id in the queries. */
    Field field = element_flag(location, FIELD_NAME) ? FIELD_FILE_ID : FIELD_NAME;
    bool usable = *id && !scope_find_own(shape->names, id);
    declare(builder, usable ? shape->names : NULL, SYMBOL_LOCATION, id,
            whole_field(location, field))
        ->location = number;
}

static void name_by_nickname(Builder *builder, Shape *shape, const Element *location,
                             uint32_t number, GHashTable *repeated)
{
    const char *name = keep_text(builder, location, FIELD_NAME);
    const char *id = element_text(location, FIELD_FILE_ID);
    Span span = whole_field(location, FIELD_NAME);
    bool taken = scope_find_own(shape->names, name) || g_hash_table_contains(repeated, name);
    if (taken && !g_str_equal(name, id))
        warn_at(&builder->checker, RULE_NAME_CLASH, span,
                "'%s' is already the name of a location, so a query must call this one %s", name,
                id);
    declare(builder, !taken && is_identifier(name) ? shape->names : NULL, SYMBOL_LOCATION, name,
            span)
        ->location = number;
}

static void name_instances(Builder *builder, Shape *shape)
{
    const Part *part = hierarchy_part(builder->hierarchy, shape->component);
    shape->instances = scope_new(builder->checker.arena, NULL);
    for (guint i = 0; i < part->instances->len; i++) {
        const Element *instance = part->instances->pdata[i];
        const char *name = keep_text(builder, instance, FIELD_NAME);
        Span span = whole_field(instance, FIELD_NAME);
        if (scope_find_own(shape->instances, name))
            refuse_at(&builder->checker, span, "'%s' is already the name of an instance", name);
        else if (check_element_name(builder, instance, shape->instances))
            declare(builder, shape->instances, SYMBOL_PROCESS, name, span);
    }
}

void name_project_locations(Builder *builder, Shape *shape)
{
    g_autoptr(GPtrArray) locations = element_children(shape->component, ELEMENT_LOCATION);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < locations->len; i++) {
        char *name = (char *)element_text(locations->pdata[i], FIELD_NAME);
        if (!g_hash_table_add(seen, name))
            g_hash_table_add(repeated, name);
        name_by_id(builder, shape, locations->pdata[i], i);
    }
    for (guint i = 0; i < locations->len; i++)
        if (element_flag(locations->pdata[i], FIELD_NAME))
            name_by_nickname(builder, shape, locations->pdata[i], i, repeated);
    name_instances(builder, shape);
}

void check_project_locals(Builder *builder, const Shape *shape, const Scope *scope)
{
    for (const Symbol *symbol = scope->first; symbol; symbol = symbol->next) {
        const Symbol *location = scope_find_own(shape->names, symbol->name);
        const Element *element =
            location ? document_find(builder->document, location->span.element) : NULL;
        const char *id = element ? element_text(element, FIELD_FILE_ID) : "";
        if (g_str_equal(id, symbol->name))
            refuse_at(&builder->checker, symbol->span, "'%s' is already the id of a location", id);
        else if (location)
            warn_at(&builder->checker, RULE_NAME_CLASH, symbol->span,
                    "'%s' is also the name of a location, so a query must call that %s",
                    symbol->name, id);
        if (scope_find_own(shape->instances, symbol->name))
            warn_at(&builder->checker, RULE_NAME_CLASH, symbol->span,
                    "'%s' is also the name of an instance, and hides that in a dotted path",
                    symbol->name);
    }
}

/* Only the main component is a process, so the name of another may also be that of a global or of
 * an instance, and then yields to it. */
void declare_project_components(Builder *builder)
{
    Checker *checker = &builder->checker;
    const Hierarchy *hierarchy = builder->hierarchy;
    Scope *components = scope_new(checker->arena, builder->globals);
    builder->system->parent = components;
    g_autoptr(GHashTable) symbols = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < hierarchy->parts->len; i++) {
        const Part *part = hierarchy->parts->pdata[i];
        const char *name = keep_text(builder, part->component, FIELD_NAME);
        g_hash_table_insert(symbols, (Part *)part,
                            declare(builder, scope_find(components, name) ? NULL : components,
                                    SYMBOL_COMPONENT, name,
                                    whole_field(part->component, FIELD_NAME)));
    }
    for (guint i = 0; i < hierarchy->parts->len; i++) {
        const GPtrArray *instances = ((const Part *)hierarchy->parts->pdata[i])->instances;
        for (guint j = 0; j < instances->len; j++) {
            const Element *instance = instances->pdata[j];
            const Symbol *symbol =
                g_hash_table_lookup(symbols, hierarchy_part_of_instance(hierarchy, instance));
            if (symbol)
                note_mention(checker, whole_field(instance, FIELD_COMPONENT), symbol);
        }
    }
}

/* From the start of its call to the return. */
static void declare_running(Builder *builder, const Instance *instance, const Process *process,
                            Scope *scope)
{
    Checker *checker = &builder->checker;
    const char *name = "running";
    if (scope_find_own(shape_of(builder, instance->part->component)->instances, name))
        return;
    Symbol *symbol = scope_add(checker->arena, scope, SYMBOL_VARIABLE, name, (Span){0});
    symbol->type = &BOOL_TYPE;
    symbol->value = new_number(checker, &BOOL_TYPE, 1, symbol->span);
    if (instance->call == NO_CALL)
        return;
    Expr *idle = new_expr(checker, EXPR_AT, &BOOL_TYPE, symbol->span, 0, NULL);
    idle->process = (int)instance->process;
    idle->value = (int32_t)process->initial;
    idle->facts = FACT_STATE;
    symbol->value = new_operation(checker, OP_NOT, &BOOL_TYPE, idle, NULL, symbol->span);
}

static Family *new_family(Builder *builder, const Instance *instance, const ProcessNames *names,
                          const Process *process)
{
    Arena *arena = builder->checker.arena;
    ProcessNames own = *names;
    own.path = process->name;
    own.instances = scope_new(arena, NULL);
    declare_running(builder, instance, process, own.instances);
    Family family = {.component = process->component,
                     .members = arena_copy(arena, &own, sizeof own)};
    return arena_copy(arena, &family, sizeof family);
}

/* H-UPPAAL joins the path with '_', which must not make it the name of something else. */
static bool is_free_for_process(Builder *builder, const Instance *instance, const char *name,
                                Span span)
{
    const Symbol *process = scope_find_own(builder->system, name);
    const Symbol *global = scope_find_own(builder->globals, name);
    if (!process && !global)
        return true;
    const char *other =
        global ? arena_printf(builder->checker.arena, "a global %s", symbol_kind_name(global->kind))
        : process->kind == SYMBOL_COMPONENT
            ? "the main component"
            : arena_printf(builder->checker.arena, "the instance %s",
                           process->family->members->path);
    if (instance->depth > 1)
        return refuse_at(&builder->checker, span,
                         "a query may call %s '%s', but that is already the name of %s",
                         instance->path, name, other);
    return refuse_at(&builder->checker, span, "'%s' is already the name of %s", name, other);
}

const Symbol *declare_instance(Builder *builder, const Instance *instance, const Symbol *parent,
                               const ProcessNames *names, const Process *process)
{
    Checker *checker = &builder->checker;
    const Element *element = parent ? instance->element : instance->part->component;
    const char *name = keep_text(builder, element, FIELD_NAME);
    Span span = whole_field(element, FIELD_NAME);
    Scope *apart = scope_new(checker->arena, NULL);
    Scope *siblings = parent ? parent->family->members->instances : apart;
    bool sound = parent ? is_identifier(name) && !scope_find_own(siblings, name)
                        : check_element_name(builder, element, apart);
    SymbolKind kind = parent ? SYMBOL_PROCESS : SYMBOL_COMPONENT;
    Symbol *member = scope_add(checker->arena, sound ? siblings : apart, kind, name, span);
    member->family = new_family(builder, instance, names, process);

    const char *joined = arena_adopt(checker->arena, instance_joined_name(instance), g_free);
    sound = sound && is_free_for_process(builder, instance, joined, span);
    Symbol *symbol = scope_add(checker->arena, sound ? builder->system : apart, kind, joined, span);
    symbol->family = member->family;
    if (instance->depth > 1) {
        symbol->prefix = parent;
        symbol->suffix = member;
    }
    return symbol;
}
