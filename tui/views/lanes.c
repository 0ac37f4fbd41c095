#include "tui/views/lanes.h"

#include "core/model/name_list.h"
#include "core/model/names.h"
#include "tui/workspace/row.h"

#include <string.h>

uint32_t cell_count(const Trace *trace)
{
    return trace->processes->len + trace->values->len;
}

const TraceValue *cell_value(const Trace *trace, uint32_t cell)
{
    return cell < trace->processes->len
               ? NULL
               : &g_array_index(trace->values, TraceValue, cell - trace->processes->len);
}

bool cell_is_clock(const Trace *trace, uint32_t cell)
{
    const TraceValue *value = cell_value(trace, cell);
    return value && value->kind == VALUE_CLOCK;
}

const char *cell_name(const Trace *trace, uint32_t cell)
{
    const TraceValue *value = cell_value(trace, cell);
    return value ? value->name : g_array_index(trace->processes, TraceProcess, cell).name;
}

/* What follows `prefix` in the name, blanks aside; NULL if it does not start so. */
static const char *after_prefix(const char *name, const char *prefix)
{
    for (; *prefix; name++)
        if (*name != ' ' && *name != *prefix++)
            return NULL;
    return name;
}

/* Adds the cells whose name goes on after `name` with one of `sequels`, or with "" ends there. */
static bool add_matches(const Trace *trace, const char *name, const char *sequels, uint32_t end,
                        GHashTable *taken, GArray *cells)
{
    bool found = false;
    for (uint32_t cell = 0; cell < end; cell++) {
        const char *rest = after_prefix(cell_name(trace, cell), name);
        if (!rest || (*sequels ? !*rest || !strchr(sequels, *rest) : *rest))
            continue;
        found = true;
        if (g_hash_table_add(taken, GUINT_TO_POINTER(cell)))
            g_array_append_val(cells, cell);
    }
    return found;
}

GArray *cells_named(const Trace *trace, const char *names, GError **error)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    g_auto(GStrv) words = split_names(names);
    for (unsigned i = 0; words[i]; i++) {
        const char *name = words[i];
        if (add_matches(trace, name, "", cell_count(trace), taken, cells) ||
            add_matches(trace, name, "(", trace->processes->len, taken, cells) ||
            add_matches(trace, name, "[.", cell_count(trace), taken, cells))
            continue;
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "there is no process or variable \"%s\"; a local one is written PROCESS.NAME",
                    name);
        return NULL;
    }
    if (*words)
        return g_steal_pointer(&cells);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "\"%s\" holds no name", names);
    return NULL;
}

static GArray *default_cells(const Trace *trace, LaneChoice choice)
{
    bool *chosen = g_new0(bool, cell_count(trace) + 1), moves = false;
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        const TraceStep *step = trace_step_to(trace, position);
        for (unsigned i = 0; i < step->moves->len; i++)
            moves = chosen[step_move(step, i)->process] = true;
        for (unsigned i = 0; choice == LANES_CHANGED && i < step->changes->len; i++) {
            uint32_t cell = trace->processes->len + step_change(step, i)->value;
            chosen[cell] = !cell_is_clock(trace, cell);
        }
    }
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t cell = 0; cell < cell_count(trace); cell++)
        if (chosen[cell] || choice == LANES_ALL || (!moves && cell < trace->processes->len))
            g_array_append_val(cells, cell);
    g_free(chosen);
    return cells;
}

Lanes *lanes_new(const Document *document, const Trace *trace, const char *names, LaneChoice choice,
                 GError **error)
{
    g_autoptr(GArray) cells =
        names ? cells_named(trace, names, error) : default_cells(trace, choice);
    if (!cells)
        return NULL;
    for (unsigned i = 0; choice == LANES_MOVERS && i < cells->len; i++) {
        const TraceValue *value = cell_value(trace, g_array_index(cells, uint32_t, i));
        if (value) {
            g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                        "%s is no process; the timeline can show it", value->name);
            return NULL;
        }
    }
    Lanes *lanes = g_new(Lanes, 1);
    *lanes = (Lanes){document, trace, g_steal_pointer(&cells), cursor_new(trace),
                     g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return lanes;
}

void lanes_free(Lanes *lanes)
{
    if (!lanes)
        return;
    g_array_unref(lanes->cells);
    cursor_free(lanes->cursor);
    g_hash_table_unref(lanes->names);
    g_free(lanes);
}

int64_t lanes_value(const Lanes *lanes, unsigned position, uint32_t cell)
{
    uint32_t processes = lanes->trace->processes->len;
    if (lanes->cursor->position != position)
        cursor_go(lanes->cursor, position);
    return cell < processes ? cursor_location(lanes->cursor, cell)
                            : cursor_value(lanes->cursor, cell - processes);
}

const char *lanes_element_name(const Lanes *lanes, ElementId element)
{
    char *name = g_hash_table_lookup(lanes->names, GUINT_TO_POINTER(element));
    if (name)
        return name;
    const Element *found = document_find(lanes->document, element);
    g_autofree char *raw = found ? element_name(lanes->document, found) : g_strdup("?");
    name = printable(raw);
    g_hash_table_insert(lanes->names, GUINT_TO_POINTER(element), name);
    return name;
}

char *lanes_value_text(const Lanes *lanes, uint32_t cell, int64_t value)
{
    const TraceValue *variable = cell_value(lanes->trace, cell);
    if (!variable)
        return g_strdup(value == g_array_index(lanes->trace->processes, TraceProcess, cell).instance
                            ? "(idle)"
                            : lanes_element_name(lanes, (ElementId)value));
    return trace_format_value(lanes->trace, variable->kind, value);
}

char *lanes_time_text(const Lanes *lanes, unsigned position)
{
    return trace_format_time(lanes->trace, lanes->cursor->times[position]);
}

const char *step_message(const TraceStep *step)
{
    if (step->channel || step->moves->len < 2)
        return step->channel;
    for (unsigned i = 0; i < step->moves->len; i++) {
        CallStep helper = step_move(step, i)->helper;
        if (helper == CALL_START || helper == CALL_RETURN)
            return helper == CALL_START ? "call" : "return";
    }
    return "finished";
}

const char *ending_name(TraceEnding ending)
{
    static const char *const names[] = {
        [ENDING_GOAL] = "goal",
        [ENDING_DEADLOCK] = "deadlock",
        [ENDING_ENDLESS_DELAY] = "endless-delay",
        [ENDING_CYCLE] = "cycle",
        [ENDING_ZENO_CYCLE] = "zeno-cycle",
        [ENDING_ERROR] = "error",
        [ENDING_OPEN] = "open",
    };
    return names[ending];
}

const char *ending_words(const Trace *trace)
{
    static const char *const words[] = {
        [ENDING_GOAL] = "the state that was sought",
        [ENDING_DEADLOCK] = "deadlock",
        [ENDING_ENDLESS_DELAY] = "time passes for ever",
        [ENDING_CYCLE] = "a cycle",
        [ENDING_ZENO_CYCLE] = "a cycle without time",
        [ENDING_ERROR] = "error",
        [ENDING_OPEN] = "it can go on",
    };
    if (trace->ending == ENDING_GOAL && trace->verdict != SHOWS_NO_VERDICT)
        return trace->verdict == SHOWS_HOLDING ? "query holds here" : "query fails here";
    return words[trace->ending];
}

bool ending_is_cycle(TraceEnding ending)
{
    return ending == ENDING_CYCLE || ending == ENDING_ZENO_CYCLE;
}
