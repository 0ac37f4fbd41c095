/* Runs the real program on every model of cases/expected.tsv, and on the examples. The table's
 * answers are model-labelled: a language model derived them from UPPAAL's language reference. */

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/files.h"
#include "tests/support/models.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

enum { COLUMN_FILE, COLUMN_QUERY, COLUMN_EXPECTED, COLUMN_WHY };
enum { EXIT_INVALID = 2 };

/* Each query's answer by its number, spelt as in the table: satisfied, value:<=5. */
static GHashTable *answers_in(const Run *run)
{
    GHashTable *answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) lines = g_strsplit(run->out, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        json_auto_t *object = json_loads(*line, 0, NULL);
        int query = 0;
        const char *status = NULL;
        const char *value = NULL;
        if (json_unpack(object, "{si ss s?s}", "query", &query, "status", &status, "value",
                        &value) != 0)
            fail_test("this is no answer: %s", *line);
        g_hash_table_insert(answers, g_strdup_printf("%d", query),
                            g_strjoin(":", status, value, NULL));
    }
    return answers;
}

static void expect_answer(const Run *run, const char *query, const char *expected, const char *why)
{
    g_autoptr(GHashTable) answers = answers_in(run);
    if (g_strcmp0(g_hash_table_lookup(answers, query), expected) != 0)
        fail_test("query %s should give %s: %s\n%s%s", query, expected, why, run->out, run->err);
}

static void check_rows(const GPtrArray *rows, const char *path, const char *reductions)
{
    const char *file = ((char **)rows->pdata[0])[COLUMN_FILE];
    g_autoptr(Run) run = run_tazone(NULL, "verify", path, "--json", "--time-limit", "60",
                                    "--reductions", reductions, NULL);
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        /* Query 0 stands for the model itself, which must be refused. */
        if (g_str_equal(row[COLUMN_QUERY], "0")) {
            assert_int_equal(run->status, EXIT_INVALID);
            assert_string_equal(run->out, "");
            assert_contains(run->err, file);
        } else {
            expect_answer(run, row[COLUMN_QUERY], row[COLUMN_EXPECTED], row[COLUMN_WHY]);
        }
    }
}

/* The path of a flat copy of the project, which UPPAAL would take. */
static const char *flattened(Scratch *scratch, const char *project)
{
    const char *flat = scratch_path(scratch, "flat.xml");
    g_autoptr(Run) convert = run_tazone(NULL, "convert", project, flat, NULL);
    assert_string_equal(convert->err, "");
    g_autoptr(Run) check = run_tazone(NULL, "check", "--uppaal", flat, NULL);
    assert_lacks(check->err, "error");
    assert_int_equal(check->status, 0);
    return flat;
}

static void case_gets_its_answers(void **state)
{
    const GPtrArray *rows = *state;
    g_autofree char *path = g_build_filename(source_path("tests/conformance/cases"),
                                             ((char **)rows->pdata[0])[COLUMN_FILE], NULL);
    check_rows(rows, path, "on");
    check_rows(rows, path, "off");
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autoptr(Scratch) scratch = scratch_new();
        check_rows(rows, flattened(scratch, path), "on");
    }
}

/* An example's comment starts "Holds.", "Fails." or "Gives VALUE.". */
static char *promised_answer(const char *comment)
{
    if (g_str_has_prefix(comment, "Holds."))
        return g_strdup("satisfied");
    if (g_str_has_prefix(comment, "Fails."))
        return g_strdup("not-satisfied");
    if (!g_str_has_prefix(comment, "Gives "))
        fail_test("this comment promises no answer: %s", comment);
    const char *value = comment + strlen("Gives ");
    return g_strdup_printf("value:%.*s", (int)strcspn(value, "."), value);
}

static void check_promises(const char *path)
{
    g_autoptr(Document) document = document_from_file(path);
    g_autoptr(GPtrArray) queries = element_children(document_model(document), ELEMENT_QUERY);
    assert_true(queries->len > 0);
    g_autoptr(Run) run = run_tazone(NULL, "verify", path, "--json", NULL);
    for (guint i = 0; i < queries->len; i++) {
        const char *comment = element_text(queries->pdata[i], FIELD_COMMENT);
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        g_autofree char *promise = promised_answer(comment);
        expect_answer(run, number, promise, comment);
    }
    assert_string_equal(run->err, "");
}

static void example_keeps_its_promises(void **state)
{
    const char *path = source_path(*state);
    check_promises(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autoptr(Scratch) scratch = scratch_new();
        check_promises(flattened(scratch, path));
    }
    g_autoptr(Run) reach = run_tazone(NULL, "reach", path, NULL);
    assert_int_equal(reach->status, 0);
}

/* For each file, an array of its rows, which lie together in the table. */
static GPtrArray *read_table(void)
{
    GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autofree char *text = read_text(source_path("tests/conformance/cases/expected.tsv"));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    const char *previous = "";
    for (char **line = lines + 1; *line; line++) {
        char **row = g_strsplit(*line, "\t", -1);
        if (!g_str_equal(row[COLUMN_FILE], previous))
            g_ptr_array_add(files, g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev));
        g_ptr_array_add(files->pdata[files->len - 1], row);
        previous = row[COLUMN_FILE];
    }
    return files;
}

static void add_test(GArray *tests, const char *name, CMUnitTestFunction function, void *state)
{
    struct CMUnitTest test = {.name = name, .test_func = function, .initial_state = state};
    g_array_append_val(tests, test);
}

int main(void)
{
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    g_autoptr(GPtrArray) files = read_table();
    for (guint i = 0; i < files->len; i++) {
        GPtrArray *rows = files->pdata[i];
        add_test(tests, ((char **)rows->pdata[0])[COLUMN_FILE], case_gets_its_answers, rows);
    }

    g_autoptr(GPtrArray) examples = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(source_path("examples"), 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (g_str_has_suffix(name, ".xml") || !strchr(name, '.')) {
            char *path = g_build_filename("examples", name, NULL);
            g_ptr_array_add(examples, path);
            add_test(tests, path, example_keeps_its_promises, path);
        }
    }
    return _cmocka_run_group_tests("conformance", (struct CMUnitTest *)tests->data, tests->len,
                                   NULL, NULL);
}
