/* A stepper's life and position, and what it marks in the other views. */
#include "tui/workspace/trace/private.h"

#include "core/model/names.h"

static void series_free(void *item)
{
    Series *series = item;
    g_clear_pointer(&series->values, g_array_unref);
    g_free(series->failure);
    g_free(series);
}

static GPtrArray *elements_on_path(const Trace *trace)
{
    GPtrArray *sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    for (unsigned i = 0; i < trace->processes->len; i++)
        g_ptr_array_add(sets, g_hash_table_new(NULL, NULL));
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        const TraceStep *step = trace_step_to(trace, position);
        for (unsigned i = 0; i < step->moves->len; i++) {
            const TraceMove *move = step_move(step, i);
            g_hash_table_add(sets->pdata[move->process], GUINT_TO_POINTER(move->source));
            g_hash_table_add(sets->pdata[move->process], GUINT_TO_POINTER(move->edge));
            g_hash_table_add(sets->pdata[move->process], GUINT_TO_POINTER(move->target));
        }
    }
    return sets;
}

Stepper *stepper_open(const Document *document, const Trace *trace, const char *error)
{
    static uint64_t opened;
    Stepper stepper = {document,
                       trace,
                       error,
                       ++opened,
                       cursor_new(trace),
                       g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       elements_on_path(trace),
                       .series =
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, series_free)};
    return g_memdup2(&stepper, sizeof stepper);
}

static void details_clear(Details *details)
{
    g_clear_pointer(&details->statements, g_array_unref);
    g_clear_pointer(&details->last_statements, g_array_unref);
    g_clear_pointer(&details->zone, g_array_unref);
    g_clear_pointer(&details->choices, trace_free);
    g_clear_pointer(&details->conditions, g_array_unref);
}

void stepper_close(Stepper *stepper)
{
    if (!stepper)
        return;
    cursor_free(stepper->cursor);
    g_hash_table_unref(stepper->names);
    g_ptr_array_unref(stepper->on_path);
    g_clear_pointer(&stepper->shown, g_array_unref);
    study_free(stepper->study);
    details_clear(&stepper->details);
    g_hash_table_unref(stepper->series);
    g_free(stepper);
}

const Trace *stepper_trace(const Stepper *stepper)
{
    return stepper->trace;
}

const Document *stepper_document(const Stepper *stepper)
{
    return stepper->document;
}

const TraceCursor *stepper_cursor(const Stepper *stepper)
{
    return stepper->cursor;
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
    return stepper->cursor->position;
}

void stepper_go(Stepper *stepper, unsigned position)
{
    unsigned before = stepper_position(stepper);
    cursor_go(stepper->cursor, position);
    stepper_show_current(stepper, before);
}

void stepper_set_study(Stepper *stepper, Study *study)
{
    study_free(stepper->study);
    stepper->study = study;
    stepper_refold(stepper);
}

const Study *stepper_study(const Stepper *stepper)
{
    return stepper->study;
}

Details *stepper_details_for(Stepper *stepper, unsigned position)
{
    if (stepper->details.position != position)
        details_clear(&stepper->details);
    stepper->details.position = position;
    return &stepper->details;
}

void stepper_set_statements(Stepper *stepper, unsigned position, GArray *statements)
{
    Details *details = stepper_details_for(stepper, MIN(position, stepper_last(stepper)));
    GArray **kept =
        position > stepper_last(stepper) ? &details->last_statements : &details->statements;
    g_clear_pointer(kept, g_array_unref);
    *kept = statements;
}

const char *stepper_name_of(const Stepper *stepper, ElementId element)
{
    char *name = g_hash_table_lookup(stepper->names, GUINT_TO_POINTER(element));
    if (!name) {
        const Element *found = document_find(stepper->document, element);
        name = found ? element_name(stepper->document, found) : g_strdup("?");
        g_hash_table_insert(stepper->names, GUINT_TO_POINTER(element), name);
    }
    return name;
}

const TraceMove *stepper_first_move(const Stepper *stepper, unsigned position)
{
    const TraceStep *step = position && position <= stepper_last(stepper)
                                ? trace_step_to(stepper->trace, position)
                                : NULL;
    return step && step->moves->len ? step_move(step, 0) : NULL;
}

/* At the start, and during a delay, the nearest step with a move stands in. */
static const TraceMove *nearest_move(const Stepper *stepper, unsigned position)
{
    while (position > 1 && !stepper_first_move(stepper, position))
        position--;
    return stepper_first_move(stepper, MAX(position, 1));
}

unsigned stepper_depth(const Stepper *stepper, unsigned position)
{
    const TraceMove *move = stepper_first_move(stepper, position);
    unsigned depth = 0;
    for (int p = move ? process_at(stepper, move->process)->parent : -1; p >= 0;
         p = process_at(stepper, p)->parent)
        depth++;
    return depth;
}

int stepper_process(const Stepper *stepper)
{
    const TraceMove *move = nearest_move(stepper, stepper_position(stepper));
    return move ? (int)move->process : -1;
}

ElementId stepper_focus(const Stepper *stepper)
{
    int process = stepper_process(stepper);
    return process < 0 ? NO_ELEMENT : cursor_location(stepper->cursor, process);
}

static const TraceMove *current_move_of(const Stepper *stepper, unsigned process)
{
    unsigned position = stepper_position(stepper);
    const TraceStep *step = position ? trace_step_to(stepper->trace, position) : NULL;
    for (unsigned i = 0; step && i < step->moves->len; i++)
        if (step_move(step, i)->process == process)
            return step_move(step, i);
    return NULL;
}

/* An idle process is "in" its own instance, which is part of its caller's picture. */
PathMark stepper_mark_for(const Stepper *stepper, unsigned process, ElementId element)
{
    if (element == process_at(stepper, process)->instance)
        return PATH_OFF;
    const TraceMove *move = current_move_of(stepper, process);
    if (cursor_location(stepper->cursor, process) == element || (move && move->edge == element))
        return PATH_CURRENT;
    return g_hash_table_contains(stepper->on_path->pdata[process], GUINT_TO_POINTER(element))
               ? PATH_ON
               : PATH_OFF;
}

static bool only_a_sibling_moved(const Stepper *stepper, unsigned process)
{
    unsigned position = stepper_position(stepper);
    const TraceStep *step = position ? trace_step_to(stepper->trace, position) : NULL;
    bool some = false;
    for (unsigned i = 0; step && i < step->moves->len; i++)
        some |= process_at(stepper, step_move(step, i)->process)->component ==
                process_at(stepper, process)->component;
    return some && !current_move_of(stepper, process);
}

PathMark stepper_mark(const Stepper *stepper, ElementId element)
{
    PathMark best = PATH_OFF;
    for (unsigned p = 0; p < stepper->trace->processes->len && best != PATH_CURRENT; p++) {
        PathMark mark = stepper_mark_for(stepper, p, element);
        if (mark == PATH_CURRENT && only_a_sibling_moved(stepper, p))
            mark = PATH_ON;
        best = MAX(best, mark);
    }
    return best;
}

GArray *stepper_places(const Stepper *stepper)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Span));
    unsigned position = stepper_position(stepper);
    const GArray *statements =
        stepper->details.position == position ? stepper->details.statements : NULL;
    for (unsigned i = 0; statements && i < statements->len; i++)
        if (g_array_index(statements, Remark, i).depth > 0)
            g_array_append_val(places, g_array_index(statements, Remark, i).place);
    const TraceStep *step = position ? trace_step_to(stepper->trace, position) : NULL;
    for (unsigned i = 0; step && i < step->changes->len; i++)
        g_array_append_vals(places, &value_at(stepper, step_change(step, i)->value)->declared, 1);
    return places;
}
