/* Which steps are shown, and which fold away. */
#include "tui/workspace/trace/private.h"

#include "tui/workspace/words.h"

/* The start and the return of a call give a trace its shape, so they stay. */
static bool is_trivial(const TraceStep *step)
{
    CallStep call = step->moves->len ? step_move(step, 0)->helper : CALL_NONE;
    return !step->delay && !step->channel && !step->changes->len && call != CALL_START &&
           call != CALL_RETURN;
}

static bool is_shown(const Stepper *stepper, const bool *chosen, unsigned position)
{
    if (position == 0 || position == stepper_last(stepper))
        return true;
    const TraceStep *step = trace_step_to(stepper->trace, position);
    const Study *study = stepper->study;
    if (stepper->trace->cycle_start && position == stepper->trace->cycle_start + 1)
        return true;
    if ((stepper->view->folds_trivial && is_trivial(step)) ||
        (stepper->view->only_influences && study && study->has_subject &&
         !(g_array_index(study->traits, uint8_t, position) & STEP_INFLUENCES)))
        return false;
    bool takes_part = !chosen;
    for (unsigned i = 0; !takes_part && i < step->moves->len; i++)
        takes_part = chosen[step_move(step, i)->process];
    return takes_part;
}

/* NULL if none of the names is known. */
static bool *chosen_processes(const Stepper *stepper)
{
    bool *chosen = g_new0(bool, stepper->trace->processes->len + 1), any = false;
    for (unsigned p = 0; p < stepper->trace->processes->len; p++) {
        const TraceProcess *process = process_at(stepper, p);
        chosen[p] = g_ptr_array_find_with_equal_func(stepper->view->processes, process->name,
                                                     g_str_equal, NULL);
        any |= chosen[p];
    }
    if (!any)
        g_clear_pointer(&chosen, g_free);
    return chosen;
}

/* The index of the first shown position that is not before this one. */
static unsigned index_of(const Stepper *stepper, unsigned position)
{
    unsigned low = 0, high = stepper->shown->len;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (g_array_index(stepper->shown, unsigned, middle) < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void stepper_show_current(Stepper *stepper, unsigned before)
{
    if (!stepper->shown)
        return;
    if (stepper->shows_stray)
        g_array_remove_index(stepper->shown, index_of(stepper, before));
    unsigned position = stepper_position(stepper), index = index_of(stepper, position);
    stepper->shows_stray = g_array_index(stepper->shown, unsigned, index) != position;
    if (stepper->shows_stray)
        g_array_insert_val(stepper->shown, index, position);
}

void stepper_refold(Stepper *stepper)
{
    const TraceView *view = stepper->view;
    g_clear_pointer(&stepper->shown, g_array_unref);
    stepper->shows_stray = false;
    if (!view || (!view->folds_trivial && !view->only_influences && !view->processes->len))
        return;
    g_autofree bool *chosen = chosen_processes(stepper);
    stepper->shown = g_array_new(FALSE, FALSE, sizeof(unsigned));
    for (unsigned position = 0; position <= stepper_last(stepper); position++)
        if (is_shown(stepper, chosen, position))
            g_array_append_val(stepper->shown, position);
    stepper_show_current(stepper, 0);
}

unsigned stepper_shown_count(const Stepper *stepper)
{
    return stepper->shown ? stepper->shown->len : stepper_last(stepper) + 1;
}

unsigned stepper_shown_position(const Stepper *stepper, unsigned index)
{
    return stepper->shown ? g_array_index(stepper->shown, unsigned, index) : index;
}

unsigned stepper_shown_index(const Stepper *stepper)
{
    return stepper->shown ? index_of(stepper, stepper_position(stepper))
                          : stepper_position(stepper);
}

void stepper_add_fold_row(const Stepper *stepper, unsigned index, GPtrArray *rows)
{
    unsigned count = index ? stepper_shown_position(stepper, index) -
                                 stepper_shown_position(stepper, index - 1) - 1
                           : 0;
    g_autofree char *steps = words_count(count, "step");
    if (count)
        rows_add(rows, TONE_QUIET, "     (%s folded away)", steps);
}
