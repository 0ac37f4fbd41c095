/* What the engine adds to a stepper unasked: the study and the watches, which are about the whole
 * trace, and the details of the current position. Each has its job's side first. */
#include "tui/workspace/trace/loaded.h"

#include "engine/explain/halt.h"
#include "engine/trace/statements.h"
#include "engine/trace/zone_words.h"

static Study *failed_study(const Trace *trace, const char *why)
{
    Study *study = study_new();
    g_array_set_size(study->traits, trace->steps->len + 1);
    remarks_add(study->reasons, 0, "the trace could not be studied: %s", why);
    return study;
}

Study *study_in_full(const Document *document, const Network *network, const Trace *trace,
                     const char *formula, ElementId query)
{
    g_autofree char *reason = NULL;
    Study *study = trace_study(network, trace, formula, query, &reason);
    study = study ? study : failed_study(trace, reason);
    g_autoptr(Halt) halt = halt_explain(document, network, trace);
    for (unsigned i = 0; halt && i < halt->blocks->len; i++) {
        const Block *block = &g_array_index(halt->blocks, Block, i);
        if (i == 0)
            remarks_add(study->reasons, 0, "why nothing can move:");
        remarks_add(study->reasons, 1, "%s", block->text)->place = place_of(block->element);
    }
    return study;
}

static void put_study(const Network *network, const Brief *brief, GString *message)
{
    g_autoptr(Study) study = study_in_full(brief->snapshot->document, network, brief_trace(brief),
                                           brief->formula, brief->query);
    wire_put(message, study->has_subject);
    wire_put_array(message, study->traits);
    wire_put_array(message, study->rewrites);
    wire_put_array(message, study->milestones);
    wire_put_remarks(message, study->reasons);
}

static void study_work(const Network *network, G_GNUC_UNUSED const SearchSettings *settings,
                       const void *input, GString *message)
{
    const Brief *brief = input;
    if (brief->study)
        put_study(network, brief, message);
    for (char **watch = brief->watches; *watch; watch++) {
        ValueKind kind = VALUE_INT;
        g_autofree char *reason = NULL;
        g_autoptr(GArray) values =
            trace_series(network, brief_trace(brief), *watch, &kind, &reason);
        wire_put(message, kind);
        wire_put_text(message, values ? NULL : reason);
        if (values)
            wire_put_array(message, values);
    }
}

static void add_series(Stepper *stepper, const char *watch, Series series)
{
    g_hash_table_insert(stepper->series, g_strdup(watch), g_memdup2(&series, sizeof series));
}

static void take_study(Model *model, const Brief *brief, Message *message)
{
    Stepper *stepper = model_stepper(model);
    if (brief->study) {
        Study *study = study_new();
        wire_get(message, study->has_subject);
        wire_get_array(message, study->traits);
        wire_get_array(message, study->rewrites);
        wire_get_array(message, study->milestones);
        g_array_unref(study->reasons);
        study->reasons = wire_get_remarks(message);
        stepper_set_study(stepper, study);
    }
    for (char **watch = brief->watches; *watch; watch++) {
        Series series = {0};
        wire_get(message, series.kind);
        series.failure = wire_get_text(message);
        if (!series.failure)
            wire_get_array(message, series.values = g_array_new(FALSE, FALSE, sizeof(int64_t)));
        add_series(stepper, *watch, series);
    }
    notes_request(model);
}

static void fail_study(Model *model, const Brief *brief, const char *why)
{
    if (brief->study)
        stepper_set_study(model_stepper(model), failed_study(brief_trace(brief), why));
    for (char **watch = brief->watches; *watch; watch++)
        add_series(model_stepper(model), *watch, (Series){.failure = g_strdup(why)});
}

static void request_study(Model *model)
{
    Loaded *loaded = model->loaded;
    if (loaded->study.job)
        return;
    g_autoptr(GStrvBuilder) missing = g_strv_builder_new();
    for (unsigned i = 0; i < loaded->view.watches->len; i++)
        if (!g_hash_table_contains(loaded->stepper->series, loaded->view.watches->pdata[i]))
            g_strv_builder_add(missing, loaded->view.watches->pdata[i]);
    g_auto(GStrv) watches = g_strv_builder_end(missing);
    if (loaded->stepper->study && !*watches)
        return;
    Brief brief = brief_of(model);
    brief.study = !loaded->stepper->study;
    brief.watches = g_steal_pointer(&watches);
    loaded->study.take = take_study;
    loaded->study.fail = fail_study;
    errand_start(&loaded->study, model, brief, study_work);
}

static void put_choices(const Network *network, const Brief *brief, GString *message)
{
    g_autoptr(Trace) listed = trace_new();
    g_autoptr(GArray) conditions = remarks_new();
    g_autofree char *reason = NULL;
    g_autoptr(Simulator) simulator =
        simulator_new(network, &(SimulatorOptions){.silent = true}, &reason);
    g_autoptr(GPtrArray) choices =
        simulator &&
                simulator_skip_to(simulator, brief_trace(brief), brief->milestones, brief->position)
            ? simulator_choices(simulator)
            : NULL;
    for (unsigned i = 0; choices && i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        g_autofree char *when = windows_words(choice->windows, simulator->trace);
        narrate_moves(simulator->program, choice_transition(choice), choice->channel,
                      trace_add_step(listed, 0));
        remarks_add(conditions, choice->fault.kind != FAULT_NONE, "%s%s%s", when,
                    choice->fault.kind ? "; error: " : "",
                    choice->fault.kind ? choice->fault.message : "");
    }
    wire_put_trace(message, listed);
    wire_put_remarks(message, conditions);
}

static void details_work(const Network *network, G_GNUC_UNUSED const SearchSettings *settings,
                         const void *input, GString *message)
{
    const Brief *brief = input;
    const Trace *trace = brief_trace(brief);
    if (brief->statements) {
        bool before_error = brief->position == trace->steps->len && trace->ending == ENDING_ERROR;
        g_autoptr(GPtrArray) statements = statements_near(
            network, trace, brief->milestones, brief->position, brief->position + before_error);
        if (!before_error)
            g_ptr_array_add(statements, remarks_new());
        wire_put_remarks(message, statements->pdata[0]);
        wire_put_remarks(message, statements->pdata[1]);
    }
    if (brief->zone) {
        g_autoptr(GArray) zone = remarks_new();
        zone_words_at(network, trace, brief->position, zone);
        wire_put_remarks(message, zone);
    }
    if (brief->choices)
        put_choices(network, brief, message);
}

static void take_details(Model *model, const Brief *brief, Message *message)
{
    Details *details = stepper_details_for(model_stepper(model), brief->position);
    if (brief->statements) {
        details->statements = wire_get_remarks(message);
        details->last_statements = wire_get_remarks(message);
    }
    if (brief->zone)
        details->zone = wire_get_remarks(message);
    if (brief->choices) {
        details->choices = wire_get_trace(message);
        details->conditions = wire_get_remarks(message);
    }
}

static void fail_details(Model *model, G_GNUC_UNUSED const Brief *brief, const char *why)
{
    workspace_say(model->workspace, TONE_WARNING, "no details of this step: %s", why);
}

static void request_details(Model *model, bool choices)
{
    Loaded *loaded = model->loaded;
    const Trace *trace = loaded->stepper->trace;
    unsigned position = stepper_position(loaded->stepper);
    Details *details = stepper_details_for(loaded->stepper, position);
    const Brief *pending = loaded->details.job && loaded->details.brief.position == position
                               ? &loaded->details.brief
                               : NULL;
    bool statements =
        loaded->view.statements || (position == trace->steps->len && trace->ending == ENDING_ERROR);
    if (!statements) {
        g_clear_pointer(&details->statements, g_array_unref);
        g_clear_pointer(&details->last_statements, g_array_unref);
    }
    statements &= !details->statements;
    bool zone = loaded->view.zones && !details->zone;
    choices = (choices || loaded->branch->simulated || (pending && pending->choices)) &&
              !details->choices;
    if (pending && pending->statements == statements && pending->zone == zone &&
        pending->choices == choices)
        return;
    errand_cancel(&loaded->details);
    if (!statements && !zone && !choices)
        return;
    Brief brief = brief_of(model);
    brief.statements = statements;
    brief.zone = zone;
    brief.milestones = loaded->stepper->study ? loaded->stepper->study->milestones : NULL;
    brief.choices = choices;
    loaded->details.take = take_details;
    loaded->details.fail = fail_details;
    errand_start(&loaded->details, model, brief, details_work);
}

void notes_request(Model *model)
{
    request_details(model, false);
    request_study(model);
}

void model_want_choices(Model *model)
{
    request_details(model, true);
}

bool model_unwatch(Model *model, const char *expression)
{
    Loaded *loaded = loaded_of(model);
    unsigned index;
    if (!g_ptr_array_find_with_equal_func(loaded->view.watches, expression, g_str_equal, &index))
        return false;
    if (loaded->stepper)
        g_hash_table_remove(loaded->stepper->series, expression);
    g_ptr_array_remove_index(loaded->view.watches, index);
    model_announce(model, CHANGED_TRACE);
    return true;
}

bool model_study_is_pending(const Model *model)
{
    return model->loaded && model->loaded->study.job;
}

bool model_step_is_pending(const Model *model)
{
    const Stepper *stepper = model_stepper(model);
    if (!stepper)
        return false;
    const TraceView *view = stepper->view;
    bool needs_study = stepper_position(stepper) == stepper_last(stepper) ||
                       view->only_influences || view->watches->len;
    return model->loaded->details.job || (needs_study && model_study_is_pending(model));
}
