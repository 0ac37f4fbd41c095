#include "tui/workspace/side_job.h"

#include "engine/jobs/wire.h"
#include "tui/workspace/private.h"

struct SideJob {
    Job *job; /* NULL once it has ended */
    uint64_t version;
    SideWork *work;
    void *input;
    GDestroyNotify free_input;
    char *result, *failure;
};

static void run(G_GNUC_UNUSED const Network *network, G_GNUC_UNUSED const SearchSettings *settings,
                const void *data, GString *message)
{
    const SideJob *side = data;
    g_autofree char *result = side->work(side->input);
    wire_put_text(message, result);
}

static void on_returned(Message *message, void *data)
{
    ((SideJob *)data)->result = wire_get_text(message);
}

static void on_ended(const char *failure, void *data)
{
    SideJob *side = data;
    side->job = NULL;
    if (!side->result)
        side->failure = g_strdup(failure ? failure : "it gave no answer");
}

void model_start_side_job(Model *model, SideWork *work, void *input, GDestroyNotify free_input)
{
    SideJob *side = model->side_job = g_new(SideJob, 1);
    *side = (SideJob){NULL, model_version(model), work, input, free_input};
    side->job = job_pool_add(
        model->workspace->pool, &(JobRequest){.kind = JOB_TASK, .task = run, .input = side},
        &(JobListener){.returned = on_returned, .ended = on_ended, .data = side});
}

bool model_side_job_is_pending(const Model *model)
{
    return model->side_job;
}

bool side_job_is_running(const Model *model)
{
    return model->side_job && model->side_job->job;
}

static void give_up(Model *model, const char *why)
{
    SideJob *side = model->side_job;
    if (side->job)
        job_pool_cancel(model->workspace->pool, side->job);
    g_clear_pointer(&side->result, g_free);
    g_clear_pointer(&side->failure, g_free);
    on_ended(why, side);
}

unsigned side_job_cancel(Model *model)
{
    if (!side_job_is_running(model))
        return 0;
    give_up(model, "cancelled");
    return 1;
}

void side_job_free(Model *model)
{
    SideJob *side = model->side_job;
    if (!side)
        return;
    side_job_cancel(model);
    side->free_input(side->input);
    g_free(side->result);
    g_free(side->failure);
    g_clear_pointer(&model->side_job, g_free);
}

bool model_take_side_job(Model *model, char **result, char **failure)
{
    SideJob *side = model->side_job;
    if (side->version != model_version(model))
        give_up(model, "the model was edited meanwhile; ask again");
    if (side->job)
        return false;
    *result = g_steal_pointer(&side->result);
    *failure = g_steal_pointer(&side->failure);
    side_job_free(model);
    return true;
}
