/* Instantiates one component as one process. */
#include "core/network/project.h"

Trial begin_trial(Checker *checker)
{
    Trial trial = {checker->variables, checker->cells};
    checker->variables = NULL;
    return trial;
}

void end_trial(Checker *checker, Trial trial)
{
    checker->variables = trial.variables;
    checker->cells = trial.cells;
}

void enter_component(Builder *builder, const Element *component, const Binder *binder)
{
    Checker *checker = &builder->checker;
    checker->scope = scope_new(checker->arena, builder->globals);
    bind_parameters(checker, select_label(builder, component, FIELD_PARAMETERS), binder);
}

static void check_local_item(const Node *item, void *checker)
{
    if (!check_declaration(checker, item, NULL))
        refuse_misplaced(checker, item);
}

static void check_locals(Builder *builder, const Shape *shape)
{
    Checker *checker = &builder->checker;
    if (is_main_component(builder, shape->component))
        return;
    note_region(checker, whole_element(shape->component->id), checker->scope);
    each_item(select_text(builder, shape->component, FIELD_DECLARATIONS), check_local_item,
              checker);
    if (builder->hierarchy) {
        check_project_locals(builder, shape, checker->scope);
        return;
    }
    for (const Symbol *symbol = checker->scope->first; symbol; symbol = symbol->next)
        if (scope_find_own(shape->names, symbol->name))
            refuse_at(checker, symbol->span, "'%s' is already the name of a location",
                      symbol->name);
}

static Edge merge_branch(Builder *builder, Edge into, const Edge *out, const ShapeEdge *shape)
{
    if (out->guard || out->channel || out->select_count || shape->to_branch)
        rule_out_queries(builder,
                         "branches with guards, synchronisations, selects or more branches");
    into.branch = out->element;
    into.target = out->target;
    if (into.update && out->update)
        into.update = new_expr(&builder->checker, EXPR_SEQUENCE, out->update->type,
                               into.update->span, 2, (const Expr *[]){into.update, out->update});
    else if (out->update)
        into.update = out->update;
    return into;
}

static void check_edges(Builder *builder, const Shape *shape, Process *process)
{
    g_autofree Edge *drawn = g_new0(Edge, shape->edge_count);
    for (uint32_t i = 0; i < shape->edge_count; i++) {
        const ShapeEdge *edge = &shape->edges[i];
        drawn[i] = (Edge){.name = edge->name,
                          .element = edge->element->id,
                          .source = edge->source,
                          .target = edge->target};
        check_edge_labels(builder, edge->element, &drawn[i]);
    }
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (uint32_t i = 0; i < shape->edge_count; i++) {
        ElementId branch = shape->edges[i].to_branch;
        if (shape->edges[i].from_branch || shape->edges[i].dangling)
            continue;
        if (!branch)
            g_array_append_val(edges, drawn[i]);
        for (uint32_t j = 0; branch && j < shape->edge_count; j++) {
            if (shape->edges[j].from_branch != branch)
                continue;
            Edge merged = merge_branch(builder, drawn[i], &drawn[j], &shape->edges[j]);
            g_array_append_val(edges, merged);
        }
    }
    process->edges = arena_copy(builder->checker.arena, edges->data, edges->len * sizeof(Edge));
    process->edge_count = edges->len;
}

static const ProcessNames *instantiate(Builder *builder, Shape *shape, const Binder *binder,
                                       Process *process)
{
    Checker *checker = &builder->checker;
    Scope *outer = checker->scope;
    unsigned errors = checker->errors;
    enter_component(builder, shape->component, binder);
    check_locals(builder, shape);

    checker->locations = shape->names;
    Location *locations =
        arena_copy(checker->arena, shape->locations, shape->location_count * sizeof(Location));
    for (uint32_t i = 0; i < shape->location_count; i++)
        locations[i].invariant =
            check_invariant(builder, document_find(builder->document, locations[i].element));
    process->locations = locations;
    process->location_count = shape->location_count;
    process->initial = shape->initial;
    check_edges(builder, shape, process);
    checker->locations = NULL;

    ProcessNames names = {checker->scope, shape->names, checker->process};
    checker->scope = outer;
    shape->failed |= checker->errors != errors;
    return arena_copy(checker->arena, &names, sizeof names);
}

void try_arguments(Builder *builder, const Element *component, const Binder *binder)
{
    Scope *outer = builder->checker.scope;
    Trial trial = begin_trial(&builder->checker);
    enter_component(builder, component, binder);
    end_trial(&builder->checker, trial);
    builder->checker.scope = outer;
}

const ProcessNames *fill_process(Builder *builder, const Element *component, const Binder *binder,
                                 int number)
{
    Checker *checker = &builder->checker;
    Shape *shape = shape_of(builder, component);
    if (shape->sample && builder->outline)
        try_arguments(builder, component, binder);
    if (shape->sample && (builder->outline || shape->failed))
        return shape->sample;
    Process *process = &g_array_index(builder->processes, Process, number);
    checker->process = number;
    checker->process_name = process->name;
    const ProcessNames *names = instantiate(builder, shape, binder, process);
    checker->process = NO_PROCESS;
    checker->process_name = NULL;
    if (!shape->sample)
        shape->sample = names;
    if (arena_size(checker->arena) > MAX_NETWORK_BYTES && !shape->failed) {
        shape->failed = true;
        refuse_at(checker, whole_field(component, FIELD_NAME),
                  "with %s the model needs more than the limit of %d MiB", process->name,
                  MAX_NETWORK_BYTES >> 20);
    }
    return names;
}

const ProcessNames *instantiate_process(Builder *builder, const Element *component,
                                        const char *name, const Binder *binder, int priority)
{
    Process process = {
        .name = name, .component = component->id, .parent = NO_PROCESS, .priority = priority};
    g_array_append_val(builder->processes, process);
    return fill_process(builder, component, binder, (int)builder->processes->len - 1);
}

const ProcessNames *check_unused_component(Builder *builder, const Element *component)
{
    Trial trial = begin_trial(&builder->checker);
    const ProcessNames *names =
        instantiate(builder, shape_of(builder, component), &(Binder){0}, &(Process){0});
    end_trial(&builder->checker, trial);
    return names;
}
