#include "tests/support/program.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/files.h"
#include "tests/support/test.h"

enum { PATIENCE_SECONDS = 120 };

static char **environment_for(Scratch *scratch, const char *const *settings)
{
    char **all = g_get_environ();
    all = g_environ_setenv(all, "XDG_CONFIG_HOME", scratch_path(scratch, "config"), TRUE);
    all = g_environ_setenv(all, "XDG_STATE_HOME", scratch_path(scratch, "state"), TRUE);
    all = g_environ_setenv(all, "LC_ALL", "C.UTF-8", TRUE);
    for (; settings && *settings; settings++) {
        g_auto(GStrv) parts = g_strsplit(*settings, "=", 2);
        all = g_environ_setenv(all, parts[0], parts[1], TRUE);
    }
    return all;
}

/* Runs in the child. The alarm outlives exec. */
static void prepare_child(void *input_path)
{
    dup2(open(input_path, O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    alarm(PATIENCE_SECONDS);
}

Run *run_program(const char *program, const char *input, const char *const *arguments,
                 const char *const *environment)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    for (; *arguments; arguments++)
        g_strv_builder_add(builder, *arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    g_autoptr(Scratch) scratch = scratch_new();
    g_auto(GStrv) variables = environment_for(scratch, environment);
    const char *input_path = scratch_write(scratch, "input", input ? input : "");
    Run run = {0};
    int ending = 0;
    if (!g_spawn_sync(NULL, command, variables, G_SPAWN_DEFAULT, prepare_child, (void *)input_path,
                      &run.out, &run.err, &ending, NULL))
        fail_test("cannot run %s", program);
    if (!WIFEXITED(ending))
        fail_test("%s: %s\n%s", g_strjoinv(" ", command), g_strsignal(WTERMSIG(ending)), run.err);
    run.status = WEXITSTATUS(ending);
    return g_memdup2(&run, sizeof run);
}

Run *run_tazone_with(const char *input, const char *const *arguments,
                     const char *const *environment)
{
    const char *program = g_getenv("TAZONE");
    if (!program)
        fail_test("TAZONE must name the program");
    return run_program(program, input, arguments, environment);
}

Run *run_tazone(const char *input, ...)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    va_list list;
    va_start(list, input);
    char *argument = NULL;
    do {
        argument = va_arg(list, char *);
        g_ptr_array_add(arguments, argument);
    } while (argument);
    va_end(list);
    return run_tazone_with(input, (const char *const *)arguments->pdata, NULL);
}

void run_free(Run *run)
{
    if (!run)
        return;
    g_free(run->out);
    g_free(run->err);
    g_free(run);
}
