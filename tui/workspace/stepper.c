#include "tui/workspace/stepper.h"

#include "core/model/names.h"

#include <inttypes.h>
#include <string.h>

enum { CHECKPOINT_INTERVAL = 512 };

/* A state is a row of cells: each process's location, then each value. */
struct Stepper {
    const Document *document;
    const Trace *trace;
    const char *error;
    uint64_t serial;
    unsigned position;
    int64_t *times;         /* at each position */
    int64_t *before, *now;  /* the states at position - 1 and at position */
    GPtrArray *checkpoints; /* the states at multiples of the interval, as far as visited */
    GHashTable *on_path;    /* a set of ElementId */
};

static const TraceStep *step_to(const Stepper *stepper, unsigned position)
{
    return &g_array_index(stepper->trace->steps, TraceStep, position - 1);
}

static const TraceValue *value_at(const Stepper *stepper, unsigned index)
{
    return &g_array_index(stepper->trace->values, TraceValue, index);
}

static const TraceProcess *process_at(const Stepper *stepper, unsigned index)
{
    return &g_array_index(stepper->trace->processes, TraceProcess, index);
}

static size_t state_size(const Stepper *stepper)
{
    return sizeof(int64_t) * (stepper->trace->processes->len + stepper->trace->values->len + 1);
}

static void advance(const Stepper *stepper, int64_t *state, const TraceStep *step)
{
    int64_t *values = state + stepper->trace->processes->len;
    for (unsigned i = 0; step->delay && i < stepper->trace->values->len; i++)
        if (value_at(stepper, i)->kind == VALUE_CLOCK)
            values[i] += step->delay;
    for (unsigned i = 0; i < step->moves->len; i++) {
        const TraceMove *move = &g_array_index(step->moves, TraceMove, i);
        state[move->process] = move->target;
    }
    for (unsigned i = 0; i < step->changes->len; i++) {
        const TraceChange *change = &g_array_index(step->changes, TraceChange, i);
        values[change->value] = change->to;
    }
}

static int64_t *initial_state(const Stepper *stepper)
{
    const Trace *trace = stepper->trace;
    int64_t *state = g_malloc0(state_size(stepper));
    for (unsigned i = 0; i < trace->processes->len; i++)
        state[i] = process_at(stepper, i)->initial;
    for (unsigned i = 0; i < trace->values->len; i++)
        state[trace->processes->len + i] = value_at(stepper, i)->initial;
    return state;
}

Stepper *stepper_open(const Document *document, const Trace *trace, const char *error)
{
    static uint64_t opened;
    Stepper *stepper = g_new0(Stepper, 1);
    *stepper = (Stepper){.document = document,
                         .trace = trace,
                         .error = error,
                         .serial = ++opened,
                         .times = g_new0(int64_t, trace->steps->len + 1),
                         .checkpoints = g_ptr_array_new_with_free_func(g_free),
                         .on_path = g_hash_table_new(NULL, NULL)};
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        const TraceStep *step = step_to(stepper, position);
        stepper->times[position] = stepper->times[position - 1] + step->delay;
        for (unsigned i = 0; i < step->moves->len; i++) {
            const TraceMove *move = &g_array_index(step->moves, TraceMove, i);
            g_hash_table_add(stepper->on_path, GUINT_TO_POINTER(move->source));
            g_hash_table_add(stepper->on_path, GUINT_TO_POINTER(move->edge));
            g_hash_table_add(stepper->on_path, GUINT_TO_POINTER(move->target));
        }
    }
    g_ptr_array_add(stepper->checkpoints, initial_state(stepper));
    stepper->before = initial_state(stepper);
    stepper->now = initial_state(stepper);
    return stepper;
}

void stepper_close(Stepper *stepper)
{
    if (!stepper)
        return;
    g_free(stepper->times);
    g_free(stepper->before);
    g_free(stepper->now);
    g_ptr_array_unref(stepper->checkpoints);
    g_hash_table_unref(stepper->on_path);
    g_free(stepper);
}

const Document *stepper_document(const Stepper *stepper)
{
    return stepper->document;
}

const Trace *stepper_trace(const Stepper *stepper)
{
    return stepper->trace;
}

uint64_t stepper_serial(const Stepper *stepper)
{
    return stepper->serial;
}

unsigned stepper_last(const Stepper *stepper)
{
    return stepper->trace->steps->len;
}

unsigned stepper_position(const Stepper *stepper)
{
    return stepper->position;
}

void stepper_go(Stepper *stepper, unsigned position)
{
    stepper->position = MIN(position, stepper_last(stepper));
    unsigned previous = MAX(stepper->position, 1) - 1;
    unsigned checkpoint = MIN(previous / CHECKPOINT_INTERVAL, stepper->checkpoints->len - 1);
    memcpy(stepper->before, stepper->checkpoints->pdata[checkpoint], state_size(stepper));
    for (unsigned at = checkpoint * CHECKPOINT_INTERVAL + 1; at <= previous; at++) {
        advance(stepper, stepper->before, step_to(stepper, at));
        if (at == stepper->checkpoints->len * CHECKPOINT_INTERVAL)
            g_ptr_array_add(stepper->checkpoints, g_memdup2(stepper->before, state_size(stepper)));
    }
    memcpy(stepper->now, stepper->before, state_size(stepper));
    if (stepper->position > 0)
        advance(stepper, stepper->now, step_to(stepper, stepper->position));
}

static char *name_of(const Stepper *stepper, ElementId id)
{
    const Element *element = document_find(stepper->document, id);
    return element ? element_name(stepper->document, element) : g_strdup("?");
}

static char *move_text(const Stepper *stepper, const TraceMove *move)
{
    g_autofree char *edge = name_of(stepper, move->edge);
    return g_strdup_printf("%s %s", process_at(stepper, move->process)->name, edge);
}

static void add_labels(const Stepper *stepper, const TraceMove *move, const char *indent,
                       GPtrArray *rows)
{
    static const Field labels[] = {FIELD_GUARD, FIELD_UPDATE};
    const Element *edge = document_find(stepper->document, move->edge);
    if (move->selected)
        rows_add(rows, TONE_QUIET, "%sselect %s", indent, move->selected)->place =
            place_of(move->edge);
    for (size_t i = 0; edge && !move->helper && i < G_N_ELEMENTS(labels); i++) {
        g_autofree char *text = one_line(element_text(edge, labels[i]));
        if (*text)
            rows_add(rows, TONE_QUIET, "%s%s %s", indent, field_name(labels[i]), text)->place =
                place_of(move->edge);
    }
}

static void add_step(const Stepper *stepper, unsigned position, GPtrArray *rows)
{
    const TraceStep *step = step_to(stepper, position);
    g_autofree char *time = trace_format_time(stepper->trace, stepper->times[position]);
    g_autofree char *delay = trace_format_time(stepper->trace, step->delay);
    if (step->moves->len == 0) {
        rows_add(rows, TONE_PLAIN, "%u  t=%s  wait %s", position, time, delay);
        return;
    }
    const TraceMove *first = &g_array_index(step->moves, TraceMove, 0);
    g_autofree char *mover = move_text(stepper, first);
    rows_add(rows, TONE_PLAIN, "%u  t=%s  %s", position, time, mover)->place =
        place_of(first->edge);
    if (step->delay)
        rows_add(rows, TONE_QUIET, "     after waiting %s", delay);
    if (step->channel)
        rows_add(rows, TONE_QUIET, "     sends %s%s", step->channel,
                 step->moves->len == 1 ? ", which nobody receives" : "");
    add_labels(stepper, first, "     ", rows);
    for (unsigned i = 1; i < step->moves->len; i++) {
        const TraceMove *move = &g_array_index(step->moves, TraceMove, i);
        g_autofree char *receiver = move_text(stepper, move);
        rows_add(rows, TONE_PLAIN, "     with %s", receiver)->place = place_of(move->edge);
        add_labels(stepper, move, "       ", rows);
    }
}

static void add_ending(const Stepper *stepper, GPtrArray *rows)
{
    const Trace *trace = stepper->trace;
    switch (trace->ending) {
    case ENDING_GOAL:
        rows_add(rows, TONE_HEADING, "     end: the state that the query asks about");
        break;
    case ENDING_DEADLOCK:
        rows_add(rows, TONE_BAD, "     end: deadlock, nothing can move now or later");
        break;
    case ENDING_ENDLESS_DELAY:
        rows_add(rows, TONE_HEADING, "     end: time can pass for ever from here");
        break;
    case ENDING_CYCLE:
    case ENDING_ZENO_CYCLE:
        rows_add(rows, TONE_HEADING, "     end: a cycle, steps %u to %u repeat for ever%s",
                 trace->cycle_start + 1, stepper_last(stepper),
                 trace->ending == ENDING_ZENO_CYCLE ? " while no time passes" : "");
        break;
    case ENDING_OPEN:
        break;
    case ENDING_ERROR:
        rows_add(rows, TONE_BAD, "     end: error, %s",
                 stepper->error ? stepper->error : "the next step is illegal");
        break;
    }
}

GPtrArray *stepper_step_rows(const Stepper *stepper, unsigned position)
{
    const Trace *trace = stepper->trace;
    GPtrArray *rows = rows_new();
    if (position == 0)
        rows_add(rows, TONE_PLAIN, "0  t=0  start");
    else if (position <= stepper_last(stepper))
        add_step(stepper, position, rows);
    bool cycles = trace->ending == ENDING_CYCLE || trace->ending == ENDING_ZENO_CYCLE;
    if (cycles && position == trace->cycle_start + 1)
        rows_add(rows, TONE_HEADING, "     the cycle begins with this step");
    if (position == stepper_last(stepper))
        add_ending(stepper, rows);
    return rows;
}

static char *value_text(const Stepper *stepper, unsigned index, int64_t value)
{
    switch (value_at(stepper, index)->kind) {
    case VALUE_BOOL:
        return g_strdup(value ? "true" : "false");
    case VALUE_CLOCK:
        return trace_format_time(stepper->trace, value);
    default:
        return g_strdup_printf("%" PRId64, value);
    }
}

static void add_location_row(const Stepper *stepper, unsigned index, GPtrArray *changed,
                             GPtrArray *unchanged)
{
    const char *process = process_at(stepper, index)->name;
    g_autofree char *now = name_of(stepper, stepper->now[index]);
    g_autofree char *before = name_of(stepper, stepper->before[index]);
    Row *row =
        stepper->now[index] == stepper->before[index]
            ? rows_add(unchanged, TONE_PLAIN, "%s in %s", process, now)
            : rows_add(changed, TONE_WARNING, "%s in %s  changed from %s", process, now, before);
    row->place = place_of(stepper->now[index]);
}

/* A clock that has only followed the delay does not count as changed. */
static void add_value_row(const Stepper *stepper, unsigned index, GPtrArray *changed,
                          GPtrArray *unchanged)
{
    const TraceValue *value = value_at(stepper, index);
    unsigned cell = stepper->trace->processes->len + index;
    int64_t old = stepper->before[cell];
    if (value->kind == VALUE_CLOCK && stepper->position > 0)
        old += step_to(stepper, stepper->position)->delay;
    g_autofree char *now = value_text(stepper, index, stepper->now[cell]);
    g_autofree char *before = value_text(stepper, index, old);
    if (old == stepper->now[cell])
        rows_add(unchanged, TONE_PLAIN, "%s = %s", value->name, now);
    else
        rows_add(changed, TONE_WARNING, "%s = %s  changed from %s", value->name, now, before);
}

GPtrArray *stepper_value_rows(const Stepper *stepper)
{
    GPtrArray *changed = rows_new(), *unchanged = rows_new();
    for (unsigned i = 0; i < stepper->trace->processes->len; i++)
        add_location_row(stepper, i, changed, unchanged);
    for (unsigned i = 0; i < stepper->trace->values->len; i++)
        add_value_row(stepper, i, changed, unchanged);
    g_ptr_array_extend_and_steal(changed, unchanged);
    return changed;
}

static bool step_holds(const Stepper *stepper, unsigned position, const char *text)
{
    g_autoptr(GPtrArray) rows = stepper_step_rows(stepper, position);
    const GArray *changes = position ? step_to(stepper, position)->changes : NULL;
    for (unsigned i = 0; changes && i < changes->len; i++) {
        const TraceChange *change = &g_array_index(changes, TraceChange, i);
        g_autofree char *value = value_text(stepper, change->value, change->to);
        rows_add(rows, TONE_PLAIN, "%s = %s", value_at(stepper, change->value)->name, value);
    }
    for (unsigned i = 0; i < rows->len; i++)
        if (strcasestr(((const Row *)rows->pdata[i])->text, text))
            return true;
    return false;
}

int stepper_find(const Stepper *stepper, const char *text, bool backwards)
{
    unsigned count = stepper_last(stepper) + 1, position = stepper->position;
    for (unsigned tried = 0; tried < count; tried++) {
        position = (position + (backwards ? count - 1 : 1)) % count;
        if (step_holds(stepper, position, text))
            return (int)position;
    }
    return -1;
}

PathMark stepper_mark(const Stepper *stepper, ElementId element)
{
    for (unsigned i = 0; i < stepper->trace->processes->len; i++)
        if (stepper->now[i] == element)
            return PATH_CURRENT;
    const GArray *moves = stepper->position ? step_to(stepper, stepper->position)->moves : NULL;
    for (unsigned i = 0; moves && i < moves->len; i++)
        if (g_array_index(moves, TraceMove, i).edge == element)
            return PATH_CURRENT;
    return g_hash_table_contains(stepper->on_path, GUINT_TO_POINTER(element)) ? PATH_ON : PATH_OFF;
}

ElementId stepper_focus(const Stepper *stepper)
{
    /* At the start, and during a delay, the nearest step with a move stands in. */
    for (unsigned position = stepper->position; position > 0; position--)
        if (step_to(stepper, position)->moves->len)
            return g_array_index(step_to(stepper, position)->moves, TraceMove, 0).target;
    if (stepper_last(stepper) > 0 && step_to(stepper, 1)->moves->len)
        return g_array_index(step_to(stepper, 1)->moves, TraceMove, 0).source;
    return NO_ELEMENT;
}
