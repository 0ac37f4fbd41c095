/* A trace as JSON. */
#include "tui/views/tables.h"

#include "core/model/names.h"
#include "tui/views/json_values.h"

json_t *json_of_time(const Trace *trace, int64_t ticks)
{
    return ticks % trace->ticks_per_unit ? json_real((double)ticks / (double)trace->ticks_per_unit)
                                         : json_integer(ticks / trace->ticks_per_unit);
}

static void set_value(json_t *values, const Trace *trace, unsigned index, int64_t number)
{
    const TraceValue *value = &g_array_index(trace->values, TraceValue, index);
    json_object_set_new(values, value->name,
                        value->kind == VALUE_CLOCK  ? json_of_time(trace, number)
                        : value->kind == VALUE_BOOL ? json_boolean(number)
                                                    : json_integer(number));
}

static void set_name(json_t *object, const char *key, const Document *document, ElementId id)
{
    const Element *element = document_find(document, id);
    g_autofree char *name = element ? element_name(document, element) : NULL;
    json_set_text(object, key, name);
}

static json_t *json_of_start(const Document *document, const Trace *trace)
{
    json_t *locations = json_object(), *values = json_object();
    for (unsigned i = 0; i < trace->processes->len; i++) {
        const TraceProcess *process = &g_array_index(trace->processes, TraceProcess, i);
        set_name(locations, process->name, document, process->initial);
    }
    for (unsigned i = 0; i < trace->values->len; i++)
        set_value(values, trace, i, g_array_index(trace->values, TraceValue, i).initial);
    return json_pack("{so so}", "locations", locations, "values", values);
}

static json_t *json_of_move(const Document *document, const Trace *trace, const TraceMove *move)
{
    json_t *object = json_object();
    json_set_text(object, "process",
                  g_array_index(trace->processes, TraceProcess, move->process).name);
    set_name(object, "edge", document, move->edge);
    set_name(object, "from", document, move->source);
    set_name(object, "to", document, move->target);
    json_set_text(object, "select", move->selected);
    return object;
}

static json_t *json_of_step(const Document *document, const Trace *trace, const TraceStep *step,
                            int64_t time)
{
    json_t *moves = json_array(), *changes = json_object();
    for (unsigned i = 0; i < step->moves->len; i++)
        json_array_append_new(
            moves, json_of_move(document, trace, &g_array_index(step->moves, TraceMove, i)));
    for (unsigned i = 0; i < step->changes->len; i++) {
        const TraceChange *change = &g_array_index(step->changes, TraceChange, i);
        set_value(changes, trace, change->value, change->to);
    }
    return json_pack("{so so ss* so so}", "delay", json_of_time(trace, step->delay), "time",
                     json_of_time(trace, time), "channel", step->channel, "moves", moves, "changes",
                     changes);
}

json_t *json_of_trace(const Document *document, const Trace *trace)
{
    json_t *steps = json_array();
    int64_t time = 0;
    for (unsigned i = 0; i < trace->steps->len; i++) {
        const TraceStep *step = &g_array_index(trace->steps, TraceStep, i);
        time += step->delay;
        json_array_append_new(steps, json_of_step(document, trace, step, time));
    }
    json_t *object = json_pack("{so so ss}", "start", json_of_start(document, trace), "steps",
                               steps, "ending", ending_name(trace->ending));
    if (ending_is_cycle(trace->ending))
        json_object_set_new(object, "cycle_start", json_integer(trace->cycle_start));
    return object;
}

char *json_file_of_trace(const Document *document, const Trace *trace, const char *model,
                         const char *formula)
{
    json_t *object =
        json_pack("{ss si}", "format", TRACE_FILE_FORMAT, "version", TRACE_FILE_VERSION);
    json_set_text(object, "model", model);
    json_set_text(object, "formula", formula);
    json_object_update_new(object, json_of_trace(document, trace));
    char *text = json_as_file(object);
    json_decref(object);
    return text;
}
