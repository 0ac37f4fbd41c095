/* Asking what the background checks have found. */
#include "tui/commands/private.h"

#include "tui/workspace/results.h"
#include "tui/workspace/words.h"

static bool is_checked(Model *model)
{
    model_check_now(model);
    return model_diagnostics_are_current(model);
}

static Reply *attempt_messages(Model *model, G_GNUC_UNUSED const GArray *elements)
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

/* Whether reachability is known. If errors rule that out, *failure says so. */
static bool is_surveyed(Model *model, Reply **failure)
{
    model_survey_now(model, false);
    if (!is_checked(model))
        return false;
    unsigned errors = model_tally(model, NO_ELEMENT).errors;
    if (errors == 0)
        return model_survey_is_done(model);
    g_autoptr(GPtrArray) rows = model_diagnostic_rows(model);
    g_autofree char *count = words_count(errors, "error");
    *failure = reply_failed("the model has %s, so nothing can be said; %s", count,
                            ((const Row *)rows->pdata[0])->text);
    return false;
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
    rows_add(rows, tone, "%s is %s%s%s%s", name, reachability_name(mark.status), remark,
             mark.why ? ": " : "", mark.why ? mark.why : "")
        ->place = place_of(element->id);
}

/* An edge that is never taken is news only if its source is reached. */
static bool is_noteworthy(const Model *model, const Element *element, Mark mark)
{
    if (element->kind == ELEMENT_EDGE)
        return mark.status == REACHABILITY_UNREACHABLE &&
               model_mark(model, element_reference(element, FIELD_SOURCE)).status ==
                   REACHABILITY_REACHABLE;
    bool forbidden = element_flag(element, FIELD_FORBIDDEN);
    return mark.status == REACHABILITY_UNKNOWN ||
           mark.status == (forbidden ? REACHABILITY_REACHABLE : REACHABILITY_UNREACHABLE);
}

static void add_component_rows(GPtrArray *rows, const Model *model, const Element *component)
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
            if (is_noteworthy(model, element, mark))
                add_mark_row(rows, model, element, mark);
        }
    }
}

static Reply *attempt_reach(Model *model, G_GNUC_UNUSED const GArray *elements)
{
    Reply *reply = NULL;
    if (!is_surveyed(model, &reply))
        return reply;
    g_autofree char *status = model_status(model);
    reply = reply_list("%s", status);
    g_autoptr(GPtrArray) components =
        element_children(element_of(model, MODEL_ELEMENT), ELEMENT_COMPONENT);
    for (unsigned i = 0; i < components->len; i++)
        add_component_rows(reply->rows, model, components->pdata[i]);
    if (model_tally(model, NO_ELEMENT).unknown)
        reply_offer(reply, "reach-longer gives what is unknown more time", "reach-longer", NULL);
    if (reply->rows->len > 0)
        return reply;
    reply_free(reply);
    return reply_done("every location that should be reached can be");
}

static Reply *reach(const Call *call)
{
    return reply_when_ready(call, attempt_reach, NULL, "checking what can be reached");
}

static const char *needs_unknown(const Call *call)
{
    return model_tally(call->model, NO_ELEMENT).unknown ? NULL : "no location is unknown";
}

static Reply *reach_longer(const Call *call)
{
    model_survey_now(call->model, true);
    return reach(call);
}

static Reply *attempt_why(Model *model, const GArray *elements)
{
    const Element *element = element_of(model, g_array_index(elements, ElementId, 0));
    Reply *reply = NULL;
    if (!element)
        return reply_failed("that element has been deleted");
    if (model_mark(model, element->id).status == REACHABILITY_PENDING &&
        !is_surveyed(model, &reply))
        return reply;
    reply = reply_new(REPLY_DONE);
    add_mark_row(reply->rows, model, element, model_mark(model, element->id));
    return reply;
}

static const char *needs_marked(const Call *call)
{
    return needs_location(call) && needs_edge(call) ? "select a location or an edge first" : NULL;
}

static Reply *why(const Call *call)
{
    g_autoptr(GArray) one = g_array_new(FALSE, FALSE, sizeof(ElementId));
    g_array_append_val(one, model_selected(call->model)->id);
    return reply_when_ready(call, attempt_why, one, "checking what can be reached");
}

static Reply *attempt_status(Model *model, G_GNUC_UNUSED const GArray *elements)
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
    {"reach-longer", "give what is still unknown four times as long", .disabled = needs_unknown,
     .run = reach_longer},
    {"why", "explain whether the selection can be reached",
     .keys = {{"w", KEYS_CANVAS, .hint = "why"}}, .disabled = needs_marked, .run = why},
    {"status", "say what is known about the model so far", .run = status},
    {"cancel", "stop the running queries and the reachability check",
     .keys = {{"C-c", KEYS_ANYWHERE}}, .disabled = needs_job, .run = cancel},
};
DEFINE_GROUP(ANALYSIS_COMMANDS, "Errors and reachability", COMMANDS);
