#include "engine/compile/compiler.h"

enum { MOST_ACTIONS = 1 << 22, MOST_CLOCKS = 4096 };

static void add_state_cells(Compiler *compiler)
{
    Program *program = compiler->program;
    const Network *network = program->network;
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        add_cell(compiler, (Cell){.high = (int32_t)process->location_count - 1},
                 (int32_t)process->initial);
    }
    program->monitor_cell = add_cell(compiler, (Cell){.high = INT32_MAX}, 0);
    for (uint32_t i = 0; i < network->variable_count; i++)
        variable_address(compiler, network->variables[i]);
    Cell result = {.low = INT32_MIN, .high = INT32_MAX, .kind = CELL_TEMPORARY};
    program->results = add_cell(compiler, result, 0);
    add_cell(compiler, result, 0);
}

static Code compile_update(Compiler *compiler, const Expr *update)
{
    Code start = begin_code(compiler);
    if (update) {
        emit_note(compiler, NOTE_UPDATE, update->span);
        compile_effects(compiler, update);
        emit_note(compiler, NOTE_UPDATE_END, update->span);
    }
    return end_code(compiler, start);
}

static void compile_channel(Compiler *compiler, Action *action, const Expr *expr)
{
    Code start = begin_code(compiler);
    Value channel = compile_value(compiler, expr);
    if (!channel.known || compiler->code->len > start)
        emit(compiler,
             (Instruction){.op = DO_MOVE, compiler->program->results, cell_of(compiler, channel)});
    action->channel_code = end_code(compiler, start);
    /* For one that is worked out, the analysis of ranges finds them, if the edge can be tried. */
    action->channels =
        action->channel_code ? (Range){0, -1, 0} : (Range){channel.number, channel.number, 0};
    action->broadcast = expr->type->broadcast;
    action->urgent = expr->type->urgent;
}

static void add_action(Compiler *compiler, GArray *actions, Action action, const int32_t *selected)
{
    const Edge *edge = action.edge;
    action.guard = compile_condition(compiler, edge->guard, false);
    if (condition_is_false(compiler, &action.guard))
        return;
    if (edge->channel)
        compile_channel(compiler, &action, edge->channel);
    action.update = compile_update(compiler, edge->update);
    if (edge->select_count) {
        action.selected = g_memdup2(selected, edge->select_count * sizeof *selected);
        g_ptr_array_add(compiler->program->memory, (void *)action.selected);
    }
    g_array_append_val(actions, action);
    compiler->overgrown |= actions->len > MOST_ACTIONS;
}

static void add_selections(Compiler *compiler, GArray *actions, const Action *pattern,
                           int32_t *selected, uint32_t position)
{
    if (position == pattern->edge->select_count) {
        add_action(compiler, actions, *pattern, selected);
        return;
    }
    const Variable *select = pattern->edge->selects[position];
    for (int64_t value = select->type->low;
         value <= select->type->high && !compiler_is_full(compiler); value++) {
        selected[position] = (int32_t)value;
        bind_variable(compiler, select, (int32_t)value);
        add_selections(compiler, actions, pattern, selected, position + 1);
    }
    unbind_variable(compiler, select);
}

static const Place *compile_process(Compiler *compiler, uint32_t p, GArray *actions)
{
    const Process *process = &compiler->program->network->processes[p];
    Place *places = compiler_allocate(compiler, process->location_count, sizeof *places);
    for (uint32_t l = 0; l < process->location_count; l++) {
        places[l].invariant = compile_condition(compiler, process->locations[l].invariant, false);
        places[l].urgency = process->locations[l].urgency;
    }
    for (uint32_t e = 0; e < process->edge_count; e++) {
        const Edge *edge = &process->edges[e];
        Action pattern = {.process = p,
                          .source = edge->source,
                          .target = edge->target,
                          .sync = edge->sync,
                          .edge = edge};
        g_autofree int32_t *selected = g_new(int32_t, edge->select_count + 1);
        add_selections(compiler, actions, &pattern, selected, 0);
    }
    return places;
}

static void compile_processes(Compiler *compiler)
{
    Program *program = compiler->program;
    const Network *network = program->network;
    GArray *actions = g_array_new(FALSE, FALSE, sizeof(Action));
    const Place **places = compiler_allocate(compiler, network->process_count, sizeof(Place *));
    for (uint32_t p = 0; p < network->process_count; p++) {
        places[p] = compile_process(compiler, p, actions);
        program->has_priorities |= network->processes[p].priority != network->processes[0].priority;
    }
    program->places = places;
    program->action_count = actions->len;
    program->actions = compiler_keep(compiler, actions);
    program->before_update = compile_update(compiler, network->before_update);
    program->after_update = compile_update(compiler, network->after_update);
}

static void set_channel_levels(Compiler *compiler)
{
    const Network *network = compiler->program->network;
    for (uint32_t i = 0; i < network->channel_priority_count; i++) {
        const ChannelPriority *priority = &network->channel_priorities[i];
        Value first = compile_address(compiler, priority->channels);
        for (uint32_t k = 0; first.known && k < priority->channels->type->cells; k++) {
            int32_t channel = g_array_index(compiler->initial, int32_t, first.number + k);
            g_array_index(compiler->channels, Channel, channel).level = priority->level;
        }
        compiler->program->has_priorities |= priority->level != 0;
    }
}

static void *keep(Compiler *compiler, GArray *array, uint32_t *count)
{
    if (count)
        *count = array->len;
    return compiler_keep(compiler, g_array_ref(array));
}

static void finish(Compiler *compiler)
{
    Program *program = compiler->program;
    program->code = keep(compiler, compiler->code, NULL);
    program->origins = keep(compiler, compiler->origins, NULL);
    program->cells = keep(compiler, compiler->cells, &program->cell_count);
    program->initial = keep(compiler, compiler->initial, NULL);
    program->clock_cells = keep(compiler, compiler->clock_cells, &program->clock_count);
    program->channels = keep(compiler, compiler->channels, &program->channel_count);
    analyse_ranges(program, compiler_allocate(compiler, program->cell_count, sizeof(Range)));
    build_tables(compiler);
}

static Program *compile(const Network *network, const Property *property, bool narrated,
                        int32_t time_scale, char **reason)
{
    Program *program = g_new0(Program, 1);
    program->network = network;
    program->time_scale = time_scale;
    program->memory = g_ptr_array_new_with_free_func(g_free);
    Compiler compiler;
    compiler_init(&compiler, program);
    compiler.narrated = narrated;
    add_state_cells(&compiler);
    set_channel_levels(&compiler);
    compile_processes(&compiler);
    if (property)
        compile_property(&compiler, property);
    compile_routines(&compiler);
    *reason = NULL;
    if (compiler.clock_cells->len > MOST_CLOCKS + 1)
        *reason = g_strdup_printf("the model has more clocks than the limit of %d", MOST_CLOCKS);
    else if (compiler_is_full(&compiler))
        *reason = g_strdup_printf("once its selects and quantifiers are expanded, the model is "
                                  "larger than the limit of %d edges or %d instructions",
                                  MOST_ACTIONS, MOST_INSTRUCTIONS);
    else
        finish(&compiler);
    compiler_clear(&compiler);
    if (*reason)
        g_clear_pointer(&program, program_free);
    return program;
}

Program *program_new(const Network *network, const Property *property, char **reason)
{
    return compile(network, property, false, 1, reason);
}

Program *program_new_narrated(const Network *network, const Property *property, char **reason)
{
    return compile(network, property, true, 1, reason);
}

Program *program_new_scaled(const Network *network, int32_t time_scale, char **reason)
{
    return compile(network, NULL, false, time_scale, reason);
}

void program_free(Program *program)
{
    if (!program)
        return;
    g_ptr_array_unref(program->memory);
    g_free(program);
}

/* Follows the cell's offset down to its leaf, and spells the way in `name` unless that is NULL. */
static const Type *descend(const Cell *cell, GString *name)
{
    const Type *type = cell->variable->type;
    for (uint32_t offset = cell->offset; is_aggregate(type);) {
        if (type->kind == TYPE_ARRAY) {
            if (name)
                g_string_append_printf(name, "[%d]",
                                       type->low + (int32_t)(offset / type->element->cells));
            offset %= type->element->cells;
            type = type->element;
            continue;
        }
        const Member *member = &type->members[type->member_count - 1];
        while (member->offset > offset)
            member--;
        if (name)
            g_string_append_printf(name, ".%s", member->name);
        offset -= member->offset;
        type = member->type;
    }
    return type;
}

char *program_cell_name(const Program *program, Address cell)
{
    if (!program->cells[cell].variable)
        return g_strdup("the result");
    GString *name = g_string_new(program->cells[cell].variable->name);
    descend(&program->cells[cell], name);
    return g_string_free(name, FALSE);
}

const Type *program_cell_type(const Program *program, Address cell)
{
    return descend(&program->cells[cell], NULL);
}
