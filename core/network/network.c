#include "core/network/project.h"

void rule_out_queries(Builder *builder, const char *feature)
{
    if (builder->checker.variables)
        builder->checker.unsupported = feature;
}

static void check_global(const Node *item, void *data)
{
    Builder *builder = data;
    bool makes_processes = item->kind == NODE_INSTANTIATION || item->kind == NODE_SYSTEM;
    if (makes_processes && builder->hierarchy)
        refuse(&builder->checker, item, "a project has no system section; add an instance instead");
    else if (!makes_processes && !check_global_item(builder, item))
        refuse_misplaced(&builder->checker, item);
}

void check_globals(Builder *builder, const Element *owner)
{
    builder->checker.scope = builder->globals;
    each_item(select_text(builder, owner, FIELD_DECLARATIONS), check_global, builder);
    builder->checker.scope = builder->system;
}

static void open_global_scopes(Builder *builder)
{
    Checker *checker = &builder->checker;
    builder->globals = scope_new(checker->arena, NULL);
    builder->system = scope_new(checker->arena, builder->globals);
    builder->globals->global = builder->system->global = builder->system->continues_parent = true;
    note_region(checker, whole_element(MODEL_ELEMENT), builder->system);
    note_region(checker, (Span){MODEL_ELEMENT, FIELD_DECLARATIONS, 0, UINT32_MAX},
                builder->globals);
}

static void check_model(Builder *builder)
{
    const Element *model = document_model(builder->document);
    check_globals(builder, model);
    if (builder->hierarchy) {
        check_project(builder);
        return;
    }
    declare_components(builder);
    check_system(builder);

    g_autoptr(GPtrArray) components = element_children(model, ELEMENT_COMPONENT);
    for (guint i = 0; i < components->len; i++)
        if (!shape_of(builder, components->pdata[i])->sample)
            check_unused_component(builder, components->pdata[i]);
}

void build_network(Builder *builder, const char *const *overrides)
{
    Checker *checker = &builder->checker;
    Arena *arena = checker->arena;
    g_autoptr(GPtrArray) variables = checker->variables = g_ptr_array_new();
    g_autoptr(GArray) processes = builder->processes = g_array_new(FALSE, FALSE, sizeof(Process));
    g_autoptr(GArray) priorities = builder->priorities =
        g_array_new(FALSE, FALSE, sizeof(ChannelPriority));
    checker->process = NO_PROCESS;
    open_global_scopes(builder);
    Network *network = builder->network = ARENA_NEW(arena, Network, 1);
    network->scope = ARENA_NEW(arena, struct NetworkScope, 1);
    *network->scope = (struct NetworkScope){.arena = arena, .names = builder->system};

    if (document_is_project(builder->document))
        open_project(builder);
    g_autoptr(Parser) parser = parser_new();
    parse_texts(builder, parser);
    parse_overrides(builder, parser, overrides);
    check_model(builder);
    check_overrides_used(builder, overrides);
    check_query_comments(builder, parser);

    network->processes = arena_copy(arena, processes->data, processes->len * sizeof(Process));
    network->process_count = processes->len;
    network->variables = arena_pointers(arena, variables);
    network->variable_count = variables->len;
    network->channel_priorities =
        arena_copy(arena, priorities->data, priorities->len * sizeof(ChannelPriority));
    network->channel_priority_count = priorities->len;
    network->unsupported = checker->unsupported;
    checker->variables = NULL;
    builder->processes = builder->priorities = NULL;
}

Network *network_new(const Document *document, const char *const *overrides, GPtrArray *diagnostics)
{
    Builder builder = {.checker = {.arena = arena_new(), .diagnostics = diagnostics},
                       .document = document};
    build_network(&builder, overrides);
    if (builder.checker.errors == 0)
        return builder.network;
    arena_free(builder.checker.arena);
    return NULL;
}

void network_free(Network *network)
{
    if (network)
        arena_free(network->scope->arena);
}
