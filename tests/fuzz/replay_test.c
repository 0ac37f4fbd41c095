/* Runs each target on its folder under cases/: a few seeds, and every input that once broke it. */
#include "tests/fuzz/targets.h"
#include "tests/support/test.h"

static void replay_cases(void **state)
{
    const FuzzTarget *target = *state;
    g_autofree char *folder = g_build_filename(source_path("tests/fuzz/cases"), target->name, NULL);
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    unsigned count = 0;
    for (const char *name; names && (name = g_dir_read_name(names)); count++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
        assert_non_null(file);
        g_autoptr(GBytes) input = g_mapped_file_get_bytes(file);
        print_message("# %s/%s\n", target->name, name);
        target->run(input);
    }
    assert_true(count > 0);
}

int main(void)
{
    fuzz_home();
    int failures = 0;
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        const struct CMUnitTest tests[] = {
            {.name = target->name, .test_func = replay_cases, .initial_state = (void *)target}};
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    fuzz_leave_home();
    return failures;
}
