/* The scripts around the build: setup, on a pretended bare machine, and the test runner. */

#include <glib/gstdio.h>
#include <unistd.h>

#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

static const char *add_script(Scratch *machine, const char *name, const char *body)
{
    g_autofree char *text = g_strconcat("#!/bin/sh\n", body, "\n", NULL);
    const char *path = scratch_write(machine, name, text);
    assert_int_equal(g_chmod(path, 0755), 0);
    return path;
}

/* A folder to be the whole PATH. Its apt-get only says what it was asked, and fails. */
static Scratch *bare_machine(const char *id_script)
{
    static const char *const real[] = {"sh", "dirname"};
    Scratch *machine = scratch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(real); i++) {
        g_autofree char *path = g_find_program_in_path(real[i]);
        assert_int_equal(symlink(path, scratch_path(machine, real[i])), 0);
    }
    add_script(machine, "id", id_script);
    add_script(machine, "apt-get", "echo \"asked: $*\"; exit 1");
    return machine;
}

static Run *run_setup(Scratch *machine, const char *action)
{
    g_autofree char *path = g_strconcat("PATH=", scratch_path(machine, ""), NULL);
    return run_program(source_path("setup"), NULL, (const char *[]){action, NULL},
                       (const char *[]){path, NULL});
}

static void root_installs_only_what_is_missing(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) machine = bare_machine("echo 0");
    add_script(machine, "gcc", "true");
    add_script(machine, "pkg-config", "[ \"$2\" != inih ]");
    g_autoptr(Run) run = run_setup(machine, "test");
    assert_contains(run->err, "asked: install -y --no-install-recommends make autoconf automake "
                              "libinih-dev tmux chromium nodejs npm parallel zsh groff-base "
                              "openssh-client spin -qq\n");
}

static void a_user_installs_through_sudo(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) machine = bare_machine("echo 1000");
    add_script(machine, "sudo", "echo through sudo; \"$@\"");
    g_autoptr(Run) run = run_setup(machine, "build");
    assert_contains(run->err, "through sudo\nasked: -qq update\nasked: install");
}

static void without_sudo_it_prints_the_command(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) machine = bare_machine("echo 1000");
    g_autoptr(Run) run = run_setup(machine, "run");
    assert_int_equal(run->status, 2);
    assert_lacks(run->err, "asked:");
    assert_contains(run->err, "administrator to run:\n  apt-get update && apt-get install -y "
                              "--no-install-recommends gcc make");
}

static Run *run_as_test(const char *script)
{
    g_autoptr(Scratch) scratch = scratch_new();
    return run_program(source_path("tests/support/run-test"), NULL,
                       (const char *[]){add_script(scratch, "test", script), NULL},
                       (const char *[]){"TAZONE_TEST_SECONDS=2", NULL});
}

static void groups_share_one_plan(void **state G_GNUC_UNUSED)
{
    g_autoptr(Run) run =
        run_as_test("printf '1..1\\nok 1 - a\\n1..2\\nok 1 - b\\nnot ok 2 - c\\n'; exit 1");
    assert_string_equal(run->out, "ok 1 - a\nok 2 - b\nnot ok 3 - c\n1..3\n");
    assert_int_equal(run->status, 1);
}

static void a_hanging_test_fails(void **state G_GNUC_UNUSED)
{
    g_autoptr(Run) run = run_as_test("exec sleep 100");
    assert_int_not_equal(run->status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(root_installs_only_what_is_missing),
        cmocka_unit_test(a_user_installs_through_sudo),
        cmocka_unit_test(without_sudo_it_prints_the_command),
        cmocka_unit_test(groups_share_one_plan),
        cmocka_unit_test(a_hanging_test_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
