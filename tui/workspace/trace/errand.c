/* Running a function of the network in a job, for the stepper. */
#include "tui/workspace/trace/loaded.h"

Brief brief_of(Model *model)
{
    const Branch *branch = loaded_of(model)->branch;
    if (!branch)
        return (Brief){.snapshot = model_snapshot(model)};
    return (Brief){g_rc_box_acquire(branch->result->snapshot), g_rc_box_acquire(branch->result),
                   stepper_position(model->loaded->stepper), g_strdup(branch->formula),
                   branch->query};
}

const Trace *brief_trace(const Brief *brief)
{
    return brief->result ? brief->result->answer->trace : NULL;
}

static void brief_clear(Brief *brief)
{
    snapshot_release(brief->snapshot);
    g_clear_pointer(&brief->result, result_release);
    g_free(brief->formula);
    g_free((char *)brief->order.text);
    g_strfreev(brief->watches);
    *brief = (Brief){0};
}

/* It waits for the job's end, because taking it may start the errand again. */
static void on_returned(Message *message, void *data)
{
    Errand *errand = data;
    errand->returned = g_string_new_len(message->at, message->end - message->at);
}

static void on_checked(GPtrArray *diagnostics, bool valid, G_GNUC_UNUSED const GArray *used,
                       void *data)
{
    Errand *errand = data;
    const Diagnostic *error = diagnostics_first_error(diagnostics);
    if (!valid && !errand->complaint && error)
        errand->complaint = g_strconcat("the model has an error: ", error->message, NULL);
}

static Errand detach(Errand *errand)
{
    Errand ended = *errand;
    *errand = (Errand){.take = ended.take, .fail = ended.fail};
    return ended;
}

static void errand_clear(Errand *errand)
{
    brief_clear(&errand->brief);
    g_free(errand->complaint);
    if (errand->returned)
        g_string_free(errand->returned, TRUE);
}

static void on_ended(const char *failure, void *data)
{
    Errand ended = detach(data);
    if (ended.returned)
        ended.take(ended.model, &ended.brief,
                   &(Message){MESSAGE_RETURN, ended.returned->str,
                              ended.returned->str + ended.returned->len});
    else
        ended.fail(ended.model, &ended.brief,
                   ended.complaint ? ended.complaint
                   : failure       ? failure
                                   : "the checker gave no answer");
    model_announce(ended.model, CHANGED_TRACE);
    errand_clear(&ended);
}

void errand_start(Errand *errand, Model *model, Brief brief, Work *work)
{
    errand_cancel(errand);
    errand->model = model;
    errand->brief = brief;
    JobRequest request = {.kind = JOB_TASK,
                          .document = brief.snapshot->document,
                          .task = work,
                          .input = &errand->brief};
    JobListener listener = {
        .checked = on_checked, .returned = on_returned, .ended = on_ended, .data = errand};
    errand->job = job_pool_add(model->workspace->pool, &request, &listener);
}

bool errand_cancel(Errand *errand)
{
    if (!errand->job)
        return false;
    Errand ended = detach(errand);
    job_pool_cancel(ended.model->workspace->pool, ended.job);
    errand_clear(&ended);
    return true;
}

bool errand_abandon(Errand *errand, const char *why)
{
    if (!errand->job)
        return false;
    job_pool_cancel(errand->model->workspace->pool, errand->job);
    if (errand->returned)
        g_string_free(g_steal_pointer(&errand->returned), TRUE);
    on_ended(why, errand);
    return true;
}

void wire_put_remarks(GString *message, GArray *remarks)
{
    wire_put_items_with_text(message, remarks, offsetof(Remark, text));
}

GArray *wire_get_remarks(Message *message)
{
    GArray *remarks = remarks_new();
    wire_get_items_with_text(message, remarks, offsetof(Remark, text));
    return remarks;
}
