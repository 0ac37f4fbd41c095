#include "tui/batch/trial.h"

#include "core/format/source.h"
#include "engine/jobs/exhaustion.h"
#include "engine/jobs/jobs.h"

/* The child's end frees both. */
static void read_with_room_to_spare(G_GNUC_UNUSED const Network *network,
                                    G_GNUC_UNUSED const SearchSettings *settings, const void *path,
                                    G_GNUC_UNUSED GString *message)
{
    enum { BYTES_FOR_THE_RESULTS = 4 << 20 };
    g_byte_array_sized_new(BYTES_FOR_THE_RESULTS);
    model_file_open(path, NULL);
}

static void on_ended(const char *failure, void *kept)
{
    *(char **)kept = g_strdup(failure);
}

ModelFile *open_after_trial(const char *path, GError **error)
{
    g_autofree char *failure = NULL;
    if (exhaustion_is_possible()) {
        g_autoptr(JobPool) pool = job_pool_new();
        job_pool_add(
            pool, &(JobRequest){.kind = JOB_TASK, .task = read_with_room_to_spare, .input = path},
            &(JobListener){.ended = on_ended, .data = &failure});
        job_pool_finish(pool);
    }
    if (!failure)
        return model_file_open(path, error);
    fail_in(error, FORMAT_ERROR_IO, path, "while it was read, %s", failure);
    return NULL;
}
