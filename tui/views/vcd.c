/* The four-state dump of IEEE 1364, without any viewer's extensions. So a location is no string,
 * but a wire that is high while the process is in it. */
#include "tui/views/tables.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const Lanes *lanes;
    GString *out;
    GHashTable *codes; /* from a signal's key to its identifier code */
} Dump;

/* `detail` tells apart the locations of a process, or the channels. */
static char *key_of(int64_t cell, const char *detail)
{
    return g_strdup_printf("%" PRId64 " %s", cell, detail);
}

enum { STEP_CELL = -1, CHANNEL_CELL = -2 };

/* One word. Square brackets would be read as a range of bits, and a full stop as a scope. */
static void add_name(GString *out, const char *name)
{
    for (; *name; name++)
        g_string_append_c(out, *name == '['                                       ? '('
                               : *name == ']'                                     ? ')'
                               : g_ascii_isgraph(*name) && !strchr("$.\\", *name) ? *name
                                                                                  : '_');
}

static void open_scope(const Dump *dump, const char *name)
{
    g_string_append(dump->out, "$scope module ");
    add_name(dump->out, name);
    g_string_append(dump->out, " $end\n");
}

static void declare(const Dump *dump, int64_t cell, const char *detail, const char *type,
                    const char *name)
{
    g_autofree char *key = key_of(cell, detail);
    if (g_hash_table_contains(dump->codes, key))
        return;
    char *code = g_strdup_printf("s%u", g_hash_table_size(dump->codes));
    g_hash_table_insert(dump->codes, g_steal_pointer(&key), code);
    g_string_append_printf(dump->out, "$var %s %s ", type, code);
    add_name(dump->out, name);
    g_string_append(dump->out, " $end\n");
}

/* Nothing is written for a signal that was not declared. */
static void set(const Dump *dump, int64_t cell, const char *detail, const char *value)
{
    g_autofree char *key = key_of(cell, detail);
    const char *code = g_hash_table_lookup(dump->codes, key);
    if (code)
        g_string_append_printf(dump->out, "%s%s%s\n", value, value[1] ? " " : "", code);
}

static void set_integer(const Dump *dump, int64_t cell, int64_t value)
{
    char bits[34] = "b", *end = bits + 1;
    for (int bit = (int)g_bit_storage((uint32_t)value); bit-- > 0;)
        *end++ = (char)('0' + ((uint32_t)value >> bit & 1));
    set(dump, cell, "", bits);
}

static void set_cell(const Dump *dump, uint32_t cell, int64_t value, bool high)
{
    const TraceValue *variable = cell_value(dump->lanes->trace, cell);
    g_autofree char *text = lanes_value_text(dump->lanes, cell, value);
    g_autofree char *real = g_strconcat("r", text, NULL);
    if (!variable)
        set(dump, cell, text, high ? "1" : "0");
    else if (variable->kind == VALUE_INT)
        set_integer(dump, cell, value);
    else
        set(dump, cell, "", variable->kind == VALUE_CLOCK ? real : value ? "1" : "0");
}

/* The locations that it is ever in, as a set and in the order of their first visit. */
static GArray *locations_of(const Trace *trace, uint32_t process)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GArray *locations = g_array_new(FALSE, FALSE, sizeof(ElementId));
    ElementId location = g_array_index(trace->processes, TraceProcess, process).initial;
    for (unsigned position = 0; position <= trace->steps->len; position++) {
        const TraceStep *step = position ? trace_step_to(trace, position) : NULL;
        for (unsigned i = 0; step && i < step->moves->len; i++)
            if (step_move(step, i)->process == process)
                location = step_move(step, i)->target;
        if (g_hash_table_add(seen, GUINT_TO_POINTER(location)))
            g_array_append_val(locations, location);
    }
    return locations;
}

/* The scope of a process, or with -1 of the globals. Its wires start low. */
static void declare_scope(const Dump *dump, int process, GString *lows)
{
    static const char *const types[] = {
        [VALUE_INT] = "integer 32", [VALUE_BOOL] = "wire 1", [VALUE_CLOCK] = "real 64"};
    const Trace *trace = dump->lanes->trace;
    const char *scope = process < 0 ? "globals" : cell_name(trace, process);
    bool opened = false;
    for (unsigned lane = 0; lane < dump->lanes->cells->len; lane++) {
        uint32_t cell = lanes_cell(dump->lanes, lane);
        const TraceValue *value = cell_value(trace, cell);
        if ((value ? value->process : (int)cell) != process)
            continue;
        if (!opened)
            open_scope(dump, scope);
        opened = true;
        if (value) {
            bool local = process >= 0 && g_str_has_prefix(value->name, scope);
            declare(dump, cell, "", types[value->kind],
                    value->name + (local ? strlen(scope) + 1 : 0));
            continue;
        }
        g_autoptr(GArray) locations = locations_of(trace, cell);
        for (unsigned i = 0; i < locations->len; i++) {
            ElementId location = g_array_index(locations, ElementId, i);
            g_autofree char *name = lanes_value_text(dump->lanes, cell, location);
            g_autofree char *wire = g_strconcat("in_", name, NULL);
            declare(dump, cell, name, "wire 1", wire);
            if (i)
                set_cell(&(Dump){dump->lanes, lows, dump->codes}, cell, location, false);
        }
    }
    if (opened)
        g_string_append(dump->out, "$upscope $end\n");
}

static void declare_steps(const Dump *dump)
{
    const Trace *trace = dump->lanes->trace;
    open_scope(dump, "trace");
    declare(dump, STEP_CELL, "", "integer 32", "step");
    open_scope(dump, "channels");
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        const char *channel = trace_step_to(trace, position)->channel;
        if (channel)
            declare(dump, CHANNEL_CELL, channel, "event 1", channel);
    }
    g_string_append(dump->out, "$upscope $end\n$upscope $end\n");
}

/* One unit of the model's time is a second. Returns how many of the dump's units make a tick. */
static int64_t declare_timescale(const Dump *dump)
{
    static const char *const units[] = {"s", "ms", "us", "ns", "ps", "fs"};
    static const int counts[] = {1, 100, 10};
    enum { MOST_DIGITS = 15 };
    int64_t ticks = dump->lanes->trace->ticks_per_unit, power = 1;
    int digits = 0;
    for (; power % ticks && digits < MOST_DIGITS; digits++)
        power *= 10;
    g_string_append_printf(dump->out, "$timescale %d %s $end\n", counts[digits % 3],
                           units[(digits + 2) / 3]);
    return MAX(power / ticks, 1);
}

static void dump_step(const Dump *dump, unsigned position, int64_t *shown)
{
    const TraceStep *step = trace_step_to(dump->lanes->trace, position);
    set_integer(dump, STEP_CELL, position);
    if (step->channel)
        set(dump, CHANNEL_CELL, step->channel, "1");
    for (unsigned lane = 0; lane < dump->lanes->cells->len; lane++) {
        uint32_t cell = lanes_cell(dump->lanes, lane);
        int64_t value = lanes_value(dump->lanes, position, cell);
        if (value == shown[lane])
            continue;
        if (!cell_value(dump->lanes->trace, cell))
            set_cell(dump, cell, shown[lane], false);
        set_cell(dump, cell, shown[lane] = value, true);
    }
}

char *vcd_of_trace(const Lanes *lanes)
{
    const Trace *trace = lanes->trace;
    g_autoptr(GHashTable) codes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) lows = g_string_new(NULL);
    Dump dump = {lanes, g_string_new("$version tazone " PACKAGE_VERSION " $end\n"), codes};
    int64_t scale = declare_timescale(&dump);
    declare_steps(&dump);
    for (int process = -1; process < (int)trace->processes->len; process++)
        declare_scope(&dump, process, lows);
    g_string_append_printf(dump.out, "$enddefinitions $end\n#0\n$dumpvars\n%s", lows->str);
    int64_t *shown = g_new0(int64_t, lanes->cells->len + 1);
    set_integer(&dump, STEP_CELL, 0);
    for (unsigned lane = 0; lane < lanes->cells->len; lane++) {
        shown[lane] = lanes_value(lanes, 0, lanes_cell(lanes, lane));
        set_cell(&dump, lanes_cell(lanes, lane), shown[lane], true);
    }
    g_string_append(dump.out, "$end\n");
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        if (trace_step_to(trace, position)->delay)
            g_string_append_printf(dump.out, "#%" PRId64 "\n",
                                   lanes->cursor->times[position] * scale);
        dump_step(&dump, position, shown);
    }
    g_free(shown);
    return g_string_free(dump.out, FALSE);
}
