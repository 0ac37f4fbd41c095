#include "engine/compile/compiler.h"

static GArray *array_of(size_t item_size)
{
    return g_array_new(FALSE, TRUE, item_size);
}

void compiler_init(Compiler *compiler, Program *program)
{
    *compiler = (Compiler){
        .program = program,
        .code = array_of(sizeof(Instruction)),
        .origins = array_of(sizeof(Origin)),
        .cells = array_of(sizeof(Cell)),
        .initial = array_of(sizeof(int32_t)),
        .clock_cells = array_of(sizeof(Address)),
        .channels = array_of(sizeof(Channel)),
        .routines = array_of(sizeof(Routine)),
        .temporaries = array_of(sizeof(Address)),
        .addresses = g_hash_table_new(NULL, NULL),
        .constants = g_hash_table_new(NULL, NULL),
        .bindings = g_hash_table_new(NULL, NULL),
        .function_traits = g_hash_table_new(NULL, NULL),
        .routine_numbers = g_hash_table_new(NULL, NULL),
        .unrolled = 1,
    };
    g_array_set_size(compiler->clock_cells, 1);
    emit(compiler, (Instruction){.op = DO_END});
}

void compiler_clear(Compiler *compiler)
{
    GArray *arrays[] = {compiler->code,     compiler->origins,     compiler->cells,
                        compiler->initial,  compiler->clock_cells, compiler->channels,
                        compiler->routines, compiler->temporaries};
    GHashTable *tables[] = {compiler->addresses, compiler->constants, compiler->bindings,
                            compiler->function_traits, compiler->routine_numbers};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
}

void *compiler_keep(Compiler *compiler, GArray *array)
{
    void *items = g_array_free(array, FALSE);
    if (items)
        g_ptr_array_add(compiler->program->memory, items);
    return items;
}

void *compiler_allocate(Compiler *compiler, size_t count, size_t size)
{
    void *items = g_malloc0_n(MAX(count, 1), size);
    g_ptr_array_add(compiler->program->memory, items);
    return items;
}

bool compiler_is_full(const Compiler *compiler)
{
    return compiler->overgrown || compiler->code->len > MOST_INSTRUCTIONS;
}

Address add_cell(Compiler *compiler, Cell cell, int32_t initial)
{
    g_array_append_val(compiler->cells, cell);
    g_array_append_val(compiler->initial, initial);
    return (Address)compiler->cells->len - 1;
}

static Cell unlimited(CellKind kind)
{
    return (Cell){.low = INT32_MIN, .high = INT32_MAX, .kind = kind};
}

static void add_leaf(Compiler *compiler, const Type *type, Cell cell)
{
    const Variable *variable = cell.variable;
    int32_t initial = variable && variable->initial ? variable->initial[cell.offset] : 0;
    Address address = (Address)compiler->cells->len;
    if (is_ignored(type)) {
        cell.kind = CELL_IGNORED;
        initial = 0;
    } else if (type->kind != TYPE_CLOCK && type->kind != TYPE_CHANNEL) {
        cell.low = type->low;
        cell.high = type->high;
    } else if (cell.kind != CELL_LOCAL) {
        bool clock = type->kind == TYPE_CLOCK;
        Channel channel = {.cell = address};
        cell.kind = CELL_CONSTANT;
        initial = (int32_t)(clock ? compiler->clock_cells : compiler->channels)->len;
        if (clock)
            g_array_append_val(compiler->clock_cells, address);
        else
            g_array_append_val(compiler->channels, channel);
    }
    add_cell(compiler, cell, initial);
}

static void add_leaves(Compiler *compiler, const Type *type, Cell *next)
{
    if (type->kind == TYPE_ARRAY) {
        for (int64_t i = type->low; i <= type->high; i++)
            add_leaves(compiler, type->element, next);
    } else if (type->kind == TYPE_RECORD) {
        for (uint32_t i = 0; i < type->member_count; i++)
            add_leaves(compiler, type->members[i].type, next);
    } else {
        add_leaf(compiler, type, *next);
        next->offset++;
    }
}

Address add_cells(Compiler *compiler, const Type *type, CellKind kind)
{
    Address first = (Address)compiler->cells->len;
    Cell next = unlimited(kind);
    add_leaves(compiler, type, &next);
    return first;
}

Address variable_address(Compiler *compiler, const Variable *variable)
{
    static const CellKind kinds[] = {
        [STORAGE_STATE] = CELL_STATE,       [STORAGE_META] = CELL_META,
        [STORAGE_CONSTANT] = CELL_CONSTANT, [STORAGE_LOCAL] = CELL_LOCAL,
        [STORAGE_REFERENCE] = CELL_LOCAL,   [STORAGE_BOUND] = CELL_LOCAL,
    };
    void *found;
    if (g_hash_table_lookup_extended(compiler->addresses, variable, NULL, &found))
        return GPOINTER_TO_INT(found);
    Address first = (Address)compiler->cells->len;
    Cell next = unlimited(kinds[variable->storage]);
    if (variable->storage == STORAGE_REFERENCE) {
        add_cell(compiler, next, 0);
    } else {
        next.variable = variable;
        add_leaves(compiler, variable->type, &next);
    }
    g_hash_table_insert(compiler->addresses, (void *)variable, GINT_TO_POINTER(first));
    return first;
}

Address temporary(Compiler *compiler)
{
    if (compiler->function)
        return add_cell(compiler, unlimited(CELL_TEMPORARY), 0);
    if (compiler->temporaries_used == compiler->temporaries->len) {
        Address fresh = add_cell(compiler, unlimited(CELL_TEMPORARY), 0);
        g_array_append_val(compiler->temporaries, fresh);
    }
    return g_array_index(compiler->temporaries, Address, compiler->temporaries_used++);
}

Address cell_of(Compiler *compiler, Value value)
{
    void *key = GINT_TO_POINTER(value.number), *found;
    if (!value.known)
        return value.number;
    if (g_hash_table_lookup_extended(compiler->constants, key, NULL, &found))
        return GPOINTER_TO_INT(found);
    Address cell = add_cell(compiler, unlimited(CELL_CONSTANT), value.number);
    g_hash_table_insert(compiler->constants, key, GINT_TO_POINTER(cell));
    return cell;
}

const Cell *cell_at(const Compiler *compiler, Address address)
{
    return &g_array_index(compiler->cells, Cell, address);
}

void bind_variable(Compiler *compiler, const Variable *variable, int32_t number)
{
    g_hash_table_insert(compiler->bindings, (void *)variable, GINT_TO_POINTER(number));
}

void unbind_variable(Compiler *compiler, const Variable *variable)
{
    g_hash_table_remove(compiler->bindings, variable);
}

Code begin_code(Compiler *compiler)
{
    compiler->temporaries_used = 0;
    return compiler->code->len;
}

Code end_code(Compiler *compiler, Code start)
{
    if (compiler->code->len == start)
        return NO_CODE;
    emit(compiler, (Instruction){.op = DO_END});
    return start;
}

void emit(Compiler *compiler, Instruction instruction)
{
    g_array_set_size(compiler->origins, compiler->code->len);
    g_array_append_val(compiler->origins, compiler->origin);
    g_array_append_val(compiler->code, instruction);
}

void emit_about(Compiler *compiler, Instruction instruction, Span span, const char *subject)
{
    compiler->origin = (Origin){span, subject};
    emit(compiler, instruction);
}

void emit_note(Compiler *compiler, Note note, Span span)
{
    if (compiler->narrated)
        emit_about(compiler, (Instruction){DO_NOTE, .d = note}, span, NULL);
}

void emit_foreign(Compiler *compiler, Span span, const char *feature)
{
    compiler->program->has_foreign_code = true;
    emit_about(compiler, (Instruction){.op = DO_FOREIGN}, span, feature);
}

void emit_jump(Compiler *compiler, Instruction jump, Label *label)
{
    jump.d = (int32_t)label->last;
    label->last = compiler->code->len;
    emit(compiler, jump);
}

void emit_goto(Compiler *compiler, Label *label)
{
    emit_jump(compiler, (Instruction){.op = DO_JUMP}, label);
}

void place_label(Compiler *compiler, Label *label)
{
    while (label->last) {
        Instruction *jump = &g_array_index(compiler->code, Instruction, label->last);
        label->last = (uint32_t)jump->d;
        jump->d = (int32_t)compiler->code->len;
    }
}
