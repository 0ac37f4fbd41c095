/* Files that a crash or a slip of the hand has damaged. */
#include "tests/document/opened.h"
#include "tests/document/samples.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CRASHED = 9 };
static int renames_before_crash = -1;

/* Stands in for the C library's, so that a save can die at any step. */
int rename(const char *old, const char *new)
{
    if (renames_before_crash-- == 0)
        _exit(CRASHED);
    return renameat(AT_FDCWD, old, AT_FDCWD, new);
}

static void save_and_crash(const Opened *opened, int renames)
{
    pid_t child = fork();
    if (child == 0) {
        renames_before_crash = renames;
        model_file_save(opened->file, NULL, SAVE_CAREFULLY, NULL, NULL);
        _exit(0);
    }
    int status;
    waitpid(child, &status, 0);
    assert_int_equal(WEXITSTATUS(status), CRASHED);
}

static void assert_no_leftovers(Scratch *scratch)
{
    g_autoptr(GDir) folder = g_dir_open(scratch_path(scratch, "model"), 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));)
        assert_false(g_str_has_prefix(name, ".tazone"));
}

static void edit_two_files(const Opened *opened, const char *component)
{
    set_text(opened, component, FIELD_NAME, "Light");
    set_text(opened, "query 1", FIELD_FORMULA, "E<> 7 > 6");
}

static void a_save_that_dies_between_renames_is_completed(void **state G_GNUC_UNUSED)
{
    const char *(*const samples[])(Scratch *) = {write_sample_xta, write_sample_project};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        for (int renames = 0; renames < 2; renames++) {
            g_autoptr(Scratch) scratch = scratch_new();
            const char *path = samples[i](scratch);
            g_auto(Opened) edited = open_model(path);
            edit_two_files(&edited, "Lamp");
            save_and_crash(&edited, renames);
            g_auto(Opened) reopened = open_model(path);
            g_autofree char *wanted = model_outline(&edited, true);
            g_autofree char *found = model_outline(&reopened, true);
            assert_string_equal(found, wanted);
            assert_no_leftovers(scratch);
        }
}

static void a_file_that_was_edited_after_the_crash_is_left(void **state)
{
    const char *path = write_sample_xta(*state);
    g_auto(Opened) edited = open_model(path);
    edit_two_files(&edited, "Lamp");
    save_and_crash(&edited, 1);
    write_afresh(*state, "model/lamp.q", "E<> true\n");
    g_auto(Opened) reopened = open_model(path);
    assert_string_equal(text_of(&reopened, "query 1", FIELD_FORMULA), "E<> true");
}

static void a_note_reaches_no_other_folder(void **state)
{
    const char *path = write_sample_project(*state);
    const char *outside = scratch_write(*state, "outside", "kept");
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, "kept", -1);
    g_autofree char *note =
        g_strdup_printf("{\"version\": 1, \"files\": [{\"name\": \"../outside\", \"was\": \"%s\", "
                        "\"staged\": \"\"},"
                        " {\"name\": \"..%%2Foutside\", \"was\": \"%s\", \"staged\": \"\"}]}",
                        digest, digest);
    scratch_write(*state, "model/.tazone-saving", note);
    g_auto(Opened) opened = open_model(path);
    assert_true(g_file_test(outside, G_FILE_TEST_EXISTS));
    assert_no_leftovers(*state);
}

static Opened open_to_mend(const char *path)
{
    ModelFile *file = model_file_open_to_mend(path, NULL);
    assert_non_null(file);
    return (Opened){file, model_file_document(file), history_new(model_file_document(file))};
}

static void a_process_with_a_broken_outline_is_kept_as_text(void **state)
{
#define GOOD(name) "process " name "() { state s; init s; }\n"
#define BROKEN "process P() {\n state a b;\n init a;\n trans a -> b { assign n = 1; };\n}\n"
    static const struct {
        const char *text;
        Field holder;
    } cases[] = {
        {"int n;\n" BROKEN GOOD("A") GOOD("Z") "system A, P, Z;\n", FIELD_DECLARATIONS},
        {"int n;\n" GOOD("A") BROKEN GOOD("Z") "system A, P, Z;\n", FIELD_DECLARATIONS},
        {"int n;\n" GOOD("A") GOOD("Z") BROKEN "system A, P, Z;\n", FIELD_SYSTEM},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = write_afresh(*state, "a.xta", cases[i].text);
        g_auto(Opened) opened = open_to_mend(path);
        assert_contains(model_file_damage(opened.file), "expected \",\" or \";\", but found \"b\"");
        set_text(&opened, "Z", FIELD_NAME, "Y");
        save_model(&opened, NULL);
        assert_replaced(path, cases[i].text, "process Z", "process Y");
        undo_all(&opened);

        g_autoptr(GString) mended = g_string_new(text_of(&opened, "model", cases[i].holder));
        assert_int_equal(g_string_replace(mended, "a b;", "a, b;", 0), 1);
        set_text(&opened, "model", cases[i].holder, mended->str);
        save_model(&opened, NULL);
        assert_replaced(path, cases[i].text, "a b;", "a, b;");
        assert_null(model_file_damage(opened.file));
        g_auto(Opened) whole = open_model(path);
        assert_string_equal(text_of(&whole, "P: a -> b", FIELD_UPDATE), "n = 1");
    }
}

static void an_xta_file_cut_anywhere_opens_and_saves_unchanged(void **state)
{
    for (size_t length = 1; length < strlen(sample_xta); length += 7) {
        g_autofree char *text = g_strndup(sample_xta, length);
        if (!g_utf8_validate(text, -1, NULL))
            continue;
        const char *path = write_afresh(*state, "a.xta", text);
        g_auto(Opened) opened = open_to_mend(path);
        save_model(&opened, NULL);
        g_autofree char *saved = read_text(path);
        assert_string_equal(saved, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_that_dies_between_renames_is_completed),
        SCRATCH_TEST(a_file_that_was_edited_after_the_crash_is_left),
        SCRATCH_TEST(a_note_reaches_no_other_folder),
        SCRATCH_TEST(a_process_with_a_broken_outline_is_kept_as_text),
        SCRATCH_TEST(an_xta_file_cut_anywhere_opens_and_saves_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
