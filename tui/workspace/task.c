/* A job together with the revision that it reads. */
#include "tui/workspace/private.h"

void task_start(Task *task, Model *model, JobRequest request, JobListener listener)
{
    task->snapshot = model_snapshot(model);
    if (request.kind == JOB_SURVEY || request.kind == JOB_PATH)
        task->witnesses = surveys_witnesses(model->surveys);
    request.document = task->snapshot->document;
    request.witnesses = (const char *const *)task->witnesses;
    if (request.background)
        request.settings.bytes = model->workspace->settings.reach_bytes;
    task->job = job_pool_add(model->workspace->pool, &request, &listener);
}

void task_forget(Task *task)
{
    snapshot_release(task->snapshot);
    g_strfreev(task->witnesses);
    *task = (Task){0};
}

bool task_cancel(Task *task, const Model *model)
{
    if (!task->job)
        return false;
    job_pool_cancel(model->workspace->pool, task->job);
    task_forget(task);
    return true;
}
