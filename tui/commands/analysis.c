/* Asking what the background checks have found. */
#include "tui/commands/private.h"

#include "tui/workspace/paths.h"
#include "tui/workspace/results.h"
#include "tui/workspace/words.h"

static bool is_checked(Model *model)
{
    model_check_now(model);
    return model_diagnostics_are_current(model);
}

static Reply *attempt_messages(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    if (!is_checked(model))
        return NULL;
    if (model_diagnostics(model)->len == 0)
        return reply_done("no errors or warnings");
    Reply *reply = reply_list("Errors and warnings");
    g_ptr_array_extend_and_steal(reply->rows, model_diagnostic_rows(model));
    return reply;
}

static Reply *messages(const Call *call)
{
    return reply_when_ready(call, attempt_messages, NULL, "checking the model");
}

bool model_is_valid(Model *model, Reply **failure)
{
    if (!is_checked(model))
        return false;
    unsigned errors = model_tally(model, NO_ELEMENT).errors;
    if (errors == 0)
        return true;
    g_autoptr(GPtrArray) rows = model_diagnostic_rows(model);
    g_autofree char *count = words_count(errors, "error");
    *failure = reply_failed("the model has %s, so nothing can be said; %s", count,
                            ((const Row *)rows->pdata[0])->text);
    return false;
}

/* Whether reachability is known. If errors rule that out, *failure says so. */
static bool is_surveyed(Model *model, SurveyDepth depth, Reply **failure)
{
    model_survey_now(model, depth);
    return model_is_valid(model, failure) && model_survey_is_done(model, depth);
}

void offer_more_time(Reply *reply)
{
    reply_offer(reply, "reach-longer gives what is unknown more time", "reach-longer", NULL);
}

static void add_mark_row(GPtrArray *rows, const Model *model, const Element *element, Mark mark)
{
    g_autofree char *name = element_full_name(model_document(model), element);
    bool forbidden = element_flag(element, FIELD_FORBIDDEN);
    bool reachable = mark.status == REACHABILITY_REACHABLE;
    bool decided = reachable || mark.status == REACHABILITY_UNREACHABLE;
    const char *remark = !forbidden || !decided ? ""
                         : reachable            ? " although forbidden"
                                                : ", as it should be";
    Tone tone = !decided ? TONE_WARNING : reachable == forbidden ? TONE_BAD : TONE_GOOD;
    Row *row = rows_add(rows, tone, "%s is %s%s%s%s", name, reachability_name(mark.status), remark,
                        mark.why ? ": " : "", mark.why ? mark.why : "");
    row->place = place_of(element->id);
    if (reachable && forbidden)
        row->command = g_strconcat("path ", name, NULL);
}

/* An edge that is never taken is news only if its source is reached. */
static bool is_noteworthy(const Model *model, const Element *element, Mark mark, SurveyDepth depth)
{
    if (depth == SURVEY_INSTANCES && mark.status == REACHABILITY_REACHABLE && mark.why)
        return true;
    if (element->kind == ELEMENT_EDGE)
        return (mark.status == REACHABILITY_UNREACHABLE || mark.status == REACHABILITY_UNKNOWN) &&
               model_mark(model, element_reference(element, FIELD_SOURCE)).status ==
                   REACHABILITY_REACHABLE;
    bool forbidden = element_flag(element, FIELD_FORBIDDEN);
    return mark.status == REACHABILITY_UNKNOWN ||
           mark.status == (forbidden ? REACHABILITY_REACHABLE : REACHABILITY_UNREACHABLE);
}

static void add_component_rows(GPtrArray *rows, const Model *model, const Element *component,
                               SurveyDepth depth)
{
    static const ElementKind kinds[] = {ELEMENT_LOCATION, ELEMENT_EDGE};
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        g_autoptr(GPtrArray) elements = element_children(component, kinds[k]);
        for (unsigned i = 0; i < elements->len; i++) {
            const Element *element = elements->pdata[i];
            Mark mark = model_mark(model, element->id);
            if (mark.status == REACHABILITY_UNUSED || mark.status == REACHABILITY_EXCLUDED) {
                add_mark_row(rows, model, component, (Mark){mark.status, NULL});
                return;
            }
            if (is_noteworthy(model, element, mark, depth))
                add_mark_row(rows, model, element, mark);
        }
    }
}

static Reply *list_marks(Model *model, SurveyDepth depth)
{
    Reply *reply = NULL;
    if (!is_surveyed(model, depth, &reply))
        return reply;
    g_autofree char *status = model_status(model);
    reply = reply_list("%s", status);
    g_autoptr(GPtrArray) components =
        element_children(element_of(model, MODEL_ELEMENT), ELEMENT_COMPONENT);
    for (unsigned i = 0; i < components->len; i++)
        add_component_rows(reply->rows, model, components->pdata[i], depth);
    if (model_has_unknown_marks(model))
        offer_more_time(reply);
    if (reply->rows->len > 0)
        return reply;
    reply_free(reply);
    return reply_done("every location that should be reached can be%s",
                      depth == SURVEY_INSTANCES ? ", by every instance" : "");
}

static Reply *attempt_reach(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    return list_marks(model, SURVEY_MARKS);
}

static Reply *attempt_instances(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    return list_marks(model, SURVEY_INSTANCES);
}

static Reply *reach(const Call *call)
{
    return reply_when_ready(call, attempt_reach, NULL, "checking what can be reached");
}

static Reply *reach_instances(const Call *call)
{
    return reply_when_ready(call, attempt_instances, NULL, "checking what each instance reaches");
}

static const char *needs_unknown(const Call *call)
{
    return model_has_unknown_marks(call->model) || model_deadlocks(call->model).unknown
               ? NULL
               : "nothing is unknown";
}

static Reply *attempt_longer(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    Reply *failure = NULL;
    if (!is_surveyed(model, SURVEY_MARKS, &failure) || model_deadlocks(model).running)
        return failure;
    g_autofree char *status = model_status(model);
    return reply_done("went on: %s", status);
}

static Reply *reach_longer(const Call *call)
{
    if (model_has_unknown_marks(call->model))
        model_survey_now(call->model, SURVEY_LONGER);
    if (model_deadlocks(call->model).unknown)
        model_seek_deadlocks(call->model, true);
    return reply_when_ready(call, attempt_longer, NULL, "going on with what is unknown");
}

static unsigned count_instances(const Model *model, const Element *component)
{
    const GArray *processes = model_processes(model);
    unsigned count = 0;
    for (unsigned i = 0; i < processes->len; i++)
        count += g_array_index(processes, ProcessName, i).component == component->id;
    return count;
}

static Reply *attempt_why(Model *model, Wanted *wanted)
{
    const Element *element = element_of(model, wanted->element);
    Reply *reply = NULL;
    if (!element)
        return reply_failed("that element has been deleted");
    if (!model_is_valid(model, &reply))
        return reply;
    bool reachable = model_mark(model, element->id).status == REACHABILITY_REACHABLE;
    bool by_instance = reachable && count_instances(model, element->parent) > 1;
    bool known = !by_instance && (reachable || model_mark_is_final(model, element->id));
    if (!known && !is_surveyed(model, by_instance ? SURVEY_INSTANCES : SURVEY_MARKS, &reply))
        return reply;
    reply = reply_new(REPLY_DONE);
    Mark mark = model_mark(model, element->id);
    add_mark_row(reply->rows, model, element, mark);
    if (mark_needs_time(mark))
        offer_more_time(reply);
    if (reachable)
        rows_add(reply->rows, TONE_QUIET, "path loads a run that gets there");
    return reply;
}

const Element *find_marked(const Call *call, Reply **failure)
{
    const Element *element = call->arguments[0]
                                 ? find_element(call->model, call->arguments[0], failure)
                                 : model_selected(call->model);
    if (element && (element->kind == ELEMENT_LOCATION || element->kind == ELEMENT_EDGE))
        return element;
    if (!*failure)
        *failure = reply_failed("select or name a location or an edge");
    return NULL;
}

static Reply *why(const Call *call)
{
    Reply *failure = NULL;
    const Element *element = find_marked(call, &failure);
    if (!element)
        return failure;
    return reply_when_ready(call, attempt_why, &(Wanted){.element = element->id},
                            "checking what can be reached");
}

static Reply *exclude(const Call *call)
{
    Reply *failure = NULL;
    const Element *component = find_component_or_open(call->model, call->arguments[0], &failure);
    if (!component)
        return failure;
    bool excluded = !element_flag(component, FIELD_EXCLUDED);
    history_set_flag(model_begin(call->model, excluded ? "exclude" : "include"), component->id,
                     FIELD_EXCLUDED, excluded);
    model_commit(call->model);
    return reply_done("%s is %s the reachability check", element_text(component, FIELD_NAME),
                      excluded ? "left out of" : "back in");
}

static Reply *attempt_status(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    if (!is_checked(model))
        return NULL;
    g_autofree char *text = model_status(model);
    return reply_done("%s%s | %s", model_title(model),
                      model_is_modified(model) ? " [modified]" : "", text);
}

static Reply *status(const Call *call)
{
    return reply_when_ready(call, attempt_status, NULL, "checking the model");
}

static const char *needs_job(const Call *call)
{
    return model_is_busy(call->model) ? NULL : "nothing is running";
}

static Reply *cancel(const Call *call)
{
    g_autofree char *count = words_count(model_cancel(call->model), "job");
    return reply_done("cancelled %s", count);
}

static const Command COMMANDS[] = {
    {"messages", "list the errors and warnings", .keys = {{"m", KEYS_ANYWHERE}}, .run = messages},
    {"reach", "list what is unreachable or unknown", .keys = {{"W", KEYS_ANYWHERE}}, .run = reach},
    {"reach-instances", "list that, and also what only some instances reach",
     .run = reach_instances},
    {"reach-longer", "give what is still unknown four times as long",
     .keys = {{",", KEYS_ANYWHERE}}, .disabled = needs_unknown, .run = reach_longer},
    {"why",
     "explain whether that location or edge, or the selection, can be reached",
     {{"NAME", ARGUMENT_ELEMENT, .optional = true}},
     {{"w", KEYS_CANVAS, .hint = "why"}},
     .run = why},
    {"exclude",
     "leave a component, or the open one, out of the reachability check, or take it back in",
     {{"COMPONENT", ARGUMENT_COMPONENT, .optional = true}},
     .keys = {{"e", KEYS_PROJECT}},
     .disabled = needs_component,
     .run = exclude},
    {"status", "say what is known about the model so far", .run = status},
    {"cancel", "stop the running queries and checks", .keys = {{"C-c", KEYS_ANYWHERE}},
     .disabled = needs_job, .run = cancel},
};
DEFINE_GROUP(ANALYSIS_COMMANDS, "Errors and reachability", COMMANDS);
