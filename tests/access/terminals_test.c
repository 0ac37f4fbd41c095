/* The story of editing, checking and stepping on each kind of terminal, and through a real sshd. */
#include "tests/screen/tmux.h"
#include "tests/support/program.h"

#include <arpa/inet.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void edit(Tmux *tmux)
{
    tmux_expect_at_cursor(tmux, "Far");
    tmux_press(tmux, "Down");
    tmux_expect_at_cursor(tmux, "Near");
    tmux_type(tmux, ":select Near -> Crossing\rG\b\b30");
    tmux_expect(tmux, "x >= 30");
}

static void check_and_step(Tmux *tmux)
{
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "unreachable");
    tmux_type(tmux, ":run 2\r");
    tmux_expect(tmux, "FAILS");
    tmux_press(tmux, "n");
    tmux_expect(tmux, "step 1 of");
    tmux_press(tmux, "s");
    tmux_expect(tmux, "saved");
    tmux_press(tmux, "q");
    assert_int_equal(tmux_exit_status(tmux), 0);
    g_autofree char *saved = read_text(scratch_path(tmux->scratch, "train-gate.xml"));
    assert_contains(saved, "x &gt;= 30<");
}

static int setup_terminal(void **state)
{
    const char *environment = *state;
    tmux_setup(state);
    ((Tmux *)*state)->environment = environment;
    return 0;
}

static void the_story_is_told(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    edit(tmux);
    check_and_step(tmux);
    g_autofree char *output = tmux_output(tmux);
    assert_int_equal(g_str_is_ascii(output), !strstr(tmux->environment, "C.UTF-8"));
}

static GPid server;

/* The one that setup has unpacked, or else the system's. NULL if there is neither. */
static char *find_sshd(void)
{
    const char *tools = g_getenv("TAZONE_TOOLS");
    g_autofree char *unpacked =
        g_build_filename(tools ? tools : source_path("build-tools"), "sshd/usr/sbin/sshd", NULL);
    char *found = g_find_program_in_path(unpacked);
    return found ? found : g_find_program_in_path("/usr/sbin/sshd");
}

/* Accounts that only the server sees. The machine may lack sshd's own, and the user's may be
 * locked, or have start-up files that talk. */
static char **environment_with_accounts(Scratch *scratch)
{
    g_autofree char *accounts =
        g_strdup_printf("tester:*:%u:%u::%s:/bin/sh\nsshd:*:65534:65534::/:/bin/false\n", getuid(),
                        getgid(), scratch_path(scratch, "."));
    g_autofree char *groups = g_strdup_printf("tester:*:%u:\n", getgid());
    char **variables = g_environ_setenv(NULL, "LD_PRELOAD", "libnss_wrapper.so", true);
    variables = g_environ_setenv(variables, "NSS_WRAPPER_PASSWD",
                                 scratch_write(scratch, "accounts", accounts), true);
    return g_environ_setenv(variables, "NSS_WRAPPER_GROUP",
                            scratch_write(scratch, "groups", groups), true);
}

static unsigned free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(probe, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(probe, (struct sockaddr *)&address, &size), 0);
    close(probe);
    return ntohs(address.sin_port);
}

static char *make_key(Scratch *scratch, const char *name)
{
    const char *path = scratch_path(scratch, name);
    g_autoptr(Run) run =
        run_program("/usr/bin/ssh-keygen", NULL,
                    (const char *[]){"-q", "-t", "ed25519", "-N", "", "-f", path, NULL}, NULL);
    assert_int_equal(run->status, 0);
    g_autofree char *public = g_strconcat(path, ".pub", NULL);
    return read_text(public);
}

static void end_with_parent(G_GNUC_UNUSED void *data)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* A server of this test's own, on loopback, with keys that exist only in the scratch folder. */
static void start_server(Scratch *scratch, const char *sshd)
{
    const char *folder = scratch_path(scratch, ".");
    unsigned port = free_port();
    g_autofree char *host_key = make_key(scratch, "host");
    g_free(make_key(scratch, "user"));
    g_autofree char *known = g_strdup_printf("[127.0.0.1]:%u %s", port, host_key);
    g_autofree char *serving = g_strdup_printf(
        "ListenAddress 127.0.0.1:%u\nHostKey %s/host\nAuthorizedKeysFile %s/user.pub\n"
        "PidFile %s/server-pid\nStrictModes no\nAuthenticationMethods publickey\n"
        "DisableForwarding yes\nPermitUserRC no\nLogLevel QUIET\n",
        port, folder, folder, folder);
    g_autofree char *calling = g_strdup_printf(
        "User tester\nHostName 127.0.0.1\nPort %u\nIdentityFile %s/user\nIdentitiesOnly "
        "yes\nIdentityAgent "
        "none\n"
        "UserKnownHostsFile %s\nBatchMode yes\nRequestTTY force\nLogLevel ERROR\n"
        "RemoteCommand cd '%s' && XDG_STATE_HOME=$PWD/state XDG_CONFIG_HOME=$PWD/config '%s' "
        "train-gate.xml\n",
        port, folder, scratch_write(scratch, "known", known), folder, g_getenv("TAZONE"));
    scratch_write(scratch, "client", calling);
    /* Run by root, sshd needs the empty folder that its service would have made. */
    if (getuid() == 0)
        g_mkdir("/run/sshd", 0755);
    const char *argv[] = {sshd, "-D", "-e", "-f", scratch_write(scratch, "server", serving), NULL};
    g_auto(GStrv) variables = environment_with_accounts(scratch);
    assert_true(g_spawn_async(NULL, (char **)argv, variables, G_SPAWN_DO_NOT_REAP_CHILD,
                              end_with_parent, NULL, &server, NULL));
    for (int waits = 0; !g_file_test(scratch_path(scratch, "server-pid"), G_FILE_TEST_EXISTS);
         waits++) {
        assert_true(waits < 3000);
        g_usleep(10000);
    }
}

static int stop_server(void **state)
{
    if (server > 0 && kill(server, SIGTERM) == 0)
        waitpid(server, NULL, 0);
    return tmux_teardown(state);
}

static void wait_until_left_behind(Scratch *scratch)
{
    g_autofree char *home = g_strconcat("XDG_STATE_HOME=", scratch_path(scratch, "state"), NULL);
    for (int waits = 0; waits < 600; waits++, g_usleep(50000)) {
        g_autoptr(Run) run = run_tazone_with("recoverable\n", (const char *[]){"--plain", NULL},
                                             (const char *[]){home, NULL});
        if (strstr(run->out, "recover 1: train-gate.xml"))
            return;
    }
    fail_test("the program outlived its connection");
}

static void a_connection_that_is_cut_in_the_middle_of_an_edit_loses_nothing(void **state)
{
    Tmux *tmux = *state;
    g_autofree char *sshd = find_sshd();
    if (!sshd)
        skip();
    start_server(tmux->scratch, sshd);
    scratch_copy(tmux->scratch, "examples/train-gate.xml");
    tmux->environment = "TAZONE=ssh";
    tmux_start(tmux, "-F client server");
    edit(tmux);
    tmux_signal(tmux, SIGKILL);
    tmux_exit_status(tmux);
    wait_until_left_behind(tmux->scratch);
    tmux_restart(tmux, "-F client server");
    tmux_expect_at_cursor(tmux, "r  recover them");
    tmux_press(tmux, "r");
    tmux_expect(tmux, "Edit edge Near -> Crossing");
    check_and_step(tmux);
}

#define STORY(environment)                                                                         \
    {                                                                                              \
        environment, the_story_is_told, setup_terminal, tmux_teardown, environment                 \
    }
#define STORIES(type) STORY("LC_ALL=C TERM=" type), STORY("LC_ALL=C.UTF-8 TERM=" type)

int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        STORIES("vt100"),
        STORIES("linux"),
        STORIES("xterm-256color"),
        STORIES("screen"),
        STORIES("tmux-256color"),
        STORY("LC_ALL=xx_XX.UTF-8"),
        cmocka_unit_test_setup_teardown(
            a_connection_that_is_cut_in_the_middle_of_an_edit_loses_nothing, tmux_setup,
            stop_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
