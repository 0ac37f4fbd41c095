/* The trace that is in a model's stepper, and those that can be gone back to. */
#include "tui/workspace/trace/loaded.h"

#include "core/model/names.h"
#include "tui/workspace/descent.h"
#include "tui/workspace/words.h"

enum { MOST_BRANCHES = 32 };

static void branch_free(void *item)
{
    Branch *branch = item;
    result_release(branch->result);
    g_clear_pointer(&branch->whole, result_release);
    g_free(branch->title);
    g_free(branch->formula);
    g_free(branch->origin);
    g_free(branch->whole_file);
    g_free(branch);
}

Loaded *loaded_of(Model *model)
{
    if (model->loaded)
        return model->loaded;
    Loaded loaded = {
        g_ptr_array_new_with_free_func(branch_free),
        .view = {.processes = g_ptr_array_new_with_free_func(g_free),
                 .unfolded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 .watches = g_ptr_array_new_with_free_func(g_free),
                 .beside = g_ptr_array_new_with_free_func(g_free),
                 .seed = 1},
        .outcome.rows = rows_new()};
    return model->loaded = g_memdup2(&loaded, sizeof loaded);
}

void loaded_free(Model *model)
{
    Loaded *loaded = model->loaded;
    if (!loaded)
        return;
    model_unload_trace(model);
    g_ptr_array_unref(loaded->branches);
    g_ptr_array_unref(loaded->view.processes);
    g_hash_table_unref(loaded->view.unfolded);
    g_ptr_array_unref(loaded->view.watches);
    g_ptr_array_unref(loaded->view.beside);
    g_free(loaded->view.sought);
    g_ptr_array_unref(loaded->outcome.rows);
    g_clear_pointer(&model->loaded, g_free);
}

unsigned loaded_cancel(Model *model)
{
    Loaded *loaded = loaded_of(model);
    unsigned count = errand_abandon(&loaded->order, "cancelled");
    count += errand_abandon(&loaded->study, "cancelled");
    return count + errand_abandon(&loaded->details, "cancelled");
}

Branch *loaded_add_branch(Model *model, Branch branch)
{
    Loaded *loaded = loaded_of(model);
    if (loaded->branches->len >= MOST_BRANCHES)
        g_ptr_array_remove_index(loaded->branches, loaded->branches->pdata[0] == loaded->branch);
    branch.number = branch.number ? branch.number : ++loaded->branches_made;
    Branch *added = g_memdup2(&branch, sizeof branch);
    g_ptr_array_add(loaded->branches, added);
    return added;
}

static const char *verdict_of(const Branch *branch)
{
    if (branch->query == NO_ELEMENT || branch->simulated)
        return NULL;
    AnswerStatus status = branch->result->answer->status;
    return status == STATUS_SATISFIED ? "holds" : status == STATUS_NOT_SATISFIED ? "fails" : NULL;
}

void loaded_show(Model *model, Branch *branch, unsigned position)
{
    Loaded *loaded = loaded_of(model);
    errand_abandon(&loaded->order, "cancelled, because the trace was put away");
    errand_cancel(&loaded->study);
    errand_cancel(&loaded->details);
    if (loaded->branch)
        loaded->branch->position = stepper_position(loaded->stepper);
    /* The new one comes first, so that a front end can tell them apart by address. */
    Stepper *old = loaded->stepper;
    const Answer *answer = branch ? branch->result->answer : NULL;
    loaded->branch = branch;
    loaded->stepper =
        branch ? stepper_open(branch->result->snapshot->document, answer->trace, answer->message)
               : NULL;
    stepper_close(old);
    if (branch) {
        loaded->stepper->view = &loaded->view;
        loaded->stepper->goal = branch->goal;
        loaded->stepper->verdict = verdict_of(branch);
        stepper_go(loaded->stepper, position);
    }
    model_trace_view_changed(model);
}

/* A query's trace comes back with its answer, but a simulation is the user's own work. */
static void forget_answers(Loaded *loaded)
{
    bool simulations = false;
    for (unsigned i = loaded->branches->len; i-- > 0;) {
        const Branch *branch = loaded->branches->pdata[i];
        simulations |= branch->simulated;
        if (!branch->simulated && branch != loaded->branch)
            g_ptr_array_remove_index(loaded->branches, i);
    }
    if (!simulations)
        loaded->branches_made = 0;
}

void model_unload_trace(Model *model)
{
    loaded_show(model, NULL, 0);
    forget_answers(model->loaded);
}

void model_load_result(Model *model, Result *result, ElementId query, const char *title)
{
    const Element *asked = document_find(result->snapshot->document, query);
    Branch branch = {0, g_rc_box_acquire(result), query, g_strdup(title),
                     asked ? g_strdup(element_text(asked, FIELD_FORMULA)) : NULL};
    model_unload_trace(model);
    loaded_show(model, loaded_add_branch(model, branch), 0);
}

void loaded_set_goal(Model *model, ElementId goal)
{
    model->loaded->branch->goal = model->loaded->stepper->goal = goal;
}

bool model_load_trace(Model *model, ElementId query)
{
    Result *result = answers_result(model, query);
    if (!result || !result->answer->trace)
        return false;
    model_load_result(model, result, query, NULL);
    return true;
}

static const Branch *shown_branch(const Model *model)
{
    return model->loaded ? model->loaded->branch : NULL;
}

Stepper *model_stepper(const Model *model)
{
    return model->loaded ? model->loaded->stepper : NULL;
}

bool model_trace_is_outdated(const Model *model)
{
    const Branch *branch = shown_branch(model);
    return branch && !result_is_current(model, branch->result, branch->query);
}

bool model_trace_is_simulated(const Model *model)
{
    return shown_branch(model) && shown_branch(model)->simulated;
}

const char *model_trace_formula(const Model *model)
{
    return shown_branch(model) ? shown_branch(model)->formula : NULL;
}

char *branch_name(const Model *model, const Branch *branch)
{
    const Element *query = document_find(model_document(model), branch->query);
    if (query)
        return element_name(model_document(model), query);
    if (!branch->title && branch->simulated)
        return g_strdup_printf("simulation %u", branch->number);
    return printable(branch->title ? branch->title : "deleted query");
}

char *model_trace_title(const Model *model)
{
    const Stepper *stepper = model_stepper(model);
    if (!stepper)
        return g_strdup("");
    g_autofree char *name = branch_name(model, shown_branch(model));
    const Trace *trace = stepper->trace;
    bool in_cycle = (trace->ending == ENDING_CYCLE || trace->ending == ENDING_ZENO_CYCLE) &&
                    stepper_position(stepper) > trace->cycle_start;
    return g_strdup_printf(
        "%s%s, step %u of %u%s", model_trace_is_outdated(model) ? "outdated " : "", name,
        stepper_position(stepper), stepper_last(stepper), in_cycle ? ", in the cycle" : "");
}

static void enter_instance(Model *model, const char *process)
{
    const Hierarchy *hierarchy = model_hierarchy(model);
    for (unsigned i = 0; hierarchy && i < hierarchy->instances->len; i++)
        if (g_str_equal(((const Instance *)hierarchy->instances->pdata[i])->path, process))
            model_enter(model, hierarchy->instances->pdata[i]);
}

void model_step_to(Model *model, unsigned position)
{
    Stepper *stepper = model_stepper(model);
    stepper_go(stepper, position);
    if (document_find(model_document(model), stepper_focus(stepper))) {
        enter_instance(model, process_at(stepper, stepper_process(stepper))->name);
        model_select(model, stepper_focus(stepper));
    }
    notes_request(model);
    model_announce(model, CHANGED_TRACE);
}

TraceView *model_trace_view(Model *model)
{
    return &loaded_of(model)->view;
}

void model_trace_view_changed(Model *model)
{
    if (model_stepper(model)) {
        stepper_refold(model_stepper(model));
        notes_request(model);
    }
    model_announce(model, CHANGED_TRACE);
}

GPtrArray *model_branch_rows(const Model *model)
{
    GPtrArray *rows = rows_new();
    for (unsigned i = 0; model->loaded && i < model->loaded->branches->len; i++) {
        const Branch *branch = model->loaded->branches->pdata[i];
        g_autofree char *name = branch_name(model, branch);
        g_autofree char *steps = words_count(branch->result->answer->trace->steps->len, "step");
        rows_add(rows, TONE_PLAIN, "%u) %s, %s%s%s%s%s", branch->number, name, steps,
                 branch->origin ? ", " : "", branch->origin ? branch->origin : "",
                 result_is_current(model, branch->result, branch->query) ? "" : ", outdated",
                 branch == shown_branch(model) ? ", shown" : "")
            ->command = g_strdup_printf("branch %u", branch->number);
    }
    return rows;
}

bool model_switch_branch(Model *model, unsigned number)
{
    const Loaded *loaded = loaded_of(model);
    for (unsigned i = 0; i < loaded->branches->len; i++) {
        Branch *branch = loaded->branches->pdata[i];
        if (branch->number == number && branch != loaded->branch)
            loaded_show(model, branch, branch->position);
        if (branch->number == number)
            return true;
    }
    return false;
}
