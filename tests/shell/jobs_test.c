/* Jobs: whatever becomes of the child, its owner hears a sound answer. */
#include "tests/shell/desk.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

#include "engine/jobs/budget.h"
#include "engine/jobs/jobs.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    bool checked, ended;
    GString *answers;
} Heard;

static void on_checked(G_GNUC_UNUSED GPtrArray *diagnostics, bool valid,
                       G_GNUC_UNUSED const GArray *used, void *data)
{
    assert_false(((Heard *)data)->checked);
    ((Heard *)data)->checked = valid;
}

static void on_answered(unsigned index, Answer *answer, G_GNUC_UNUSED GPtrArray *diagnostics,
                        void *data)
{
    g_string_append_printf(((Heard *)data)->answers, "%u %s %s\n", index,
                           answer_status_name(answer->status),
                           answer->message ? answer->message : "");
    answer_free(answer);
}

static void on_ended(G_GNUC_UNUSED const char *failure, void *data)
{
    ((Heard *)data)->ended = true;
}

static Job *add_job(JobPool *pool, const Document *document, bool background, Heard *heard)
{
    static const JobQuery queries[] = {{.formula = ENDLESS_QUERY}, {.formula = "E<> a == 2"}};
    JobRequest request = {JOB_QUERIES, background, document, .queries = queries, .query_count = 2};
    JobListener listener = {on_checked, .answered = on_answered, .ended = on_ended, .data = heard};
    return job_pool_add(pool, &request, &listener);
}

static void wait_until_checked(JobPool *pool, const Heard *heard)
{
    while (!heard->checked) {
        struct pollfd fds[JOB_POOL_MOST_DESCRIPTORS];
        poll(fds, job_pool_descriptors(pool, fds, G_N_ELEMENTS(fds)), job_pool_timeout(pool));
        job_pool_dispatch(pool);
    }
}

static void a_death_is_unknown_and_the_next_query_still_runs(G_GNUC_UNUSED void **state)
{
    g_autoptr(Document) document = document_from_xta(ENDLESS_MODEL);
    g_autoptr(JobPool) pool = job_pool_new();
    g_autoptr(GString) answers = g_string_new(NULL);
    Heard heard = {.answers = answers};
    const Job *job = add_job(pool, document, false, &heard);
    wait_until_checked(pool, &heard);
    kill(job_process(job), SIGKILL);
    job_pool_finish(pool);
    assert_string_equal(answers->str,
                        "0 unknown the checker was killed, perhaps for lack of memory\n"
                        "1 satisfied \n");
    assert_true(heard.ended);
}

static void on_failure(const char *failure, void *data)
{
    g_string_assign(((Heard *)data)->answers, failure ? failure : "");
}

static void hang(G_GNUC_UNUSED const Network *network, G_GNUC_UNUSED const SearchSettings *settings,
                 G_GNUC_UNUSED const void *input, G_GNUC_UNUSED GString *message)
{
    pause();
}

static void a_child_that_overruns_its_time_is_killed(G_GNUC_UNUSED void **state)
{
    g_autoptr(Document) document = document_from_xta(ENDLESS_MODEL);
    JobPool *pool = job_pool_new();
    g_autoptr(GString) failure = g_string_new(NULL);
    Heard heard = {.answers = failure};
    job_pool_add(
        pool, &(JobRequest){JOB_TASK, .document = document, .settings.seconds = 0.01, .task = hang},
        &(JobListener){.ended = on_failure, .data = &heard});
    job_pool_finish(pool);
    job_pool_free(pool);
    assert_string_equal(failure->str, "the time limit was reached");
    assert_true(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
}

static void a_background_job_is_nice_and_a_cancelled_one_is_gone(G_GNUC_UNUSED void **state)
{
    g_autoptr(Document) document = document_from_xta(ENDLESS_MODEL);
    JobPool *pool = job_pool_new();
    Heard heard = {0};
    Job *job = add_job(pool, document, true, &heard);
    wait_until_checked(pool, &heard);
    assert_true(getpriority(PRIO_PROCESS, job_process(job)) >= 10);
    assert_int_not_equal(getpgid(job_process(job)), getpgid(0));
    job_pool_cancel(pool, job);
    job_pool_free(pool);
    assert_false(heard.ended);
    assert_true(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
}

static void the_pool_is_bounded_and_the_user_comes_first(G_GNUC_UNUSED void **state)
{
    g_autoptr(Document) document = document_from_xta(ENDLESS_MODEL);
    g_autoptr(JobPool) pool = job_pool_new();
    Heard heard[12] = {0};
    for (int i = 0; i < 5; i++)
        add_job(pool, document, true, &heard[i]);
    const Job *asked = add_job(pool, document, false, &heard[5]);
    for (int i = 6; i < 12; i++)
        add_job(pool, document, false, &heard[i]);
    job_pool_dispatch(pool);
    struct pollfd fds[JOB_POOL_MOST_DESCRIPTORS];
    assert_in_range(job_pool_descriptors(pool, fds, G_N_ELEMENTS(fds)), 3, 5);
    assert_int_not_equal(job_process(asked), 0);
}

static void a_job_dies_with_its_parent(G_GNUC_UNUSED void **state)
{
    g_autoptr(Document) document = document_from_xta(ENDLESS_MODEL);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t parent = fork();
    if (parent == 0) {
        /* The job keeps a standard error that is no terminal, so the pipe ends when it does. */
        dup2(ends[1], STDERR_FILENO);
        JobPool *pool = job_pool_new();
        Heard heard = {0};
        add_job(pool, document, false, &heard);
        wait_until_checked(pool, &heard);
        raise(SIGKILL);
    }
    close(ends[1]);
    waitpid(parent, NULL, 0);
    struct pollfd end = {.fd = ends[0], .events = POLLIN};
    assert_int_equal(poll(&end, 1, 30000), 1);
    assert_true(end.revents & POLLHUP);
    close(ends[0]);
}

static void the_budget_is_the_least_of_machine_and_cgroups(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) root = scratch_new();
    const char *path = scratch_path(root, ".");
    scratch_write(root, "proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n");
    assert_int_equal(budget_available_under(path), 8000 * 1024);
    scratch_write(root, "proc/self/cgroup", "4:memory:/old\n0::/user/shell\n");
    scratch_write(root, "sys/fs/cgroup/user/shell/memory.max", "max\n");
    scratch_write(root, "sys/fs/cgroup/user/memory.max", "500000\n");
    assert_int_equal(budget_available_under(path), 500000);
    scratch_write(root, "sys/fs/cgroup/memory/old/memory.limit_in_bytes", "400000\n");
    assert_int_equal(budget_available_under(path), 400000);
    scratch_write(root, "sys/fs/cgroup/user/memory.stat", "anon 200000\nfile 250000\n");
    assert_int_equal(budget_available_under(path), 300000);
}

static void a_slow_command_can_be_cancelled_and_is_dropped_by_an_edit(G_GNUC_UNUSED void **state)
{
    static const char *const CASES[][2] = {{"cancel", "determinise: cancelled"},
                                           {"add-location Late", "edited meanwhile"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Desk) desk = desk_new(NULL);
        g_autoptr(Reply) started = commands_run(desk->commands, "determinise");
        assert_int_equal(started->kind, REPLY_JOB);
        assert_contains(desk_refuses(desk, "communication"), "still busy");
        desk_do(desk, CASES[i][0]);
        desk_settle(desk);
        g_autoptr(Reply) ended = commands_take_finished(desk->commands);
        assert_int_equal(ended->kind, REPLY_FAILED);
        assert_contains(((const Row *)ended->rows->pdata[0])->text, CASES[i][1]);
        assert_contains(desk_do(desk, "determinise"), "added Main_det,");
        assert_contains(desk_do(desk, "undo"), "determinise");
        desk_refuses(desk, "open Main_det");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_death_is_unknown_and_the_next_query_still_runs),
        cmocka_unit_test(a_child_that_overruns_its_time_is_killed),
        cmocka_unit_test(a_background_job_is_nice_and_a_cancelled_one_is_gone),
        cmocka_unit_test(the_pool_is_bounded_and_the_user_comes_first),
        cmocka_unit_test(a_job_dies_with_its_parent),
        cmocka_unit_test(the_budget_is_the_least_of_machine_and_cgroups),
        cmocka_unit_test(a_slow_command_can_be_cancelled_and_is_dropped_by_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
