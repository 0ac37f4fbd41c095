#include "tui/workspace/archive.h"

#include "core/history/difference.h"
#include "tui/workspace/recent.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

enum { ARCHIVE_VERSION = 1, MOST_RESULTS = 1000, MOST_MODELS = 50, MOST_REVISION_BYTES = 16 << 20 };
G_STATIC_ASSERT(CHANGE_FORMAT_VERSION == 1);

/* A result's file is TIME-FORMULA-REVISION-STATUS.result, so that names sort by age and tidying
 * needs to read no file. The first three parts are 16 hexadecimal digits each. */
enum { DIGITS = 16, FORMULA_AT = DIGITS + 1, REVISION_AT = 2 * FORMULA_AT };
enum { STATUS_AT = 3 * FORMULA_AT };
#define ANY_HEX "????????????????"
#define HEX "%016" PRIx64

static uint64_t hash_of(const char *text)
{
    return XXH3_64bits(text, strlen(text));
}

char *archive_folder(const char *model_path)
{
    g_autofree char *identity = model_path ? path_identity(model_path) : g_uuid_string_random();
    g_autofree char *name = g_strdup_printf("history/" HEX, hash_of(identity));
    return state_path(name);
}

static int descending(const void *a, const void *b)
{
    return strcmp(*(char *const *)b, *(char *const *)a);
}

static GPtrArray *names_in(const char *folder, const char *pattern)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPatternSpec) wanted = g_pattern_spec_new(pattern);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_pattern_spec_match_string(wanted, name))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, descending);
    return names;
}

/* NULL unless the file is whole and of our version. */
static json_t *load(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    json_t *json = json_load_file(path, 0, NULL);
    if (json_integer_value(json_object_get(json, "version")) == ARCHIVE_VERSION)
        return json;
    json_decref(json);
    return NULL;
}

/* Takes the JSON. A new file appears whole, and nobody waits for the disk. */
static bool store(const char *path, json_t *json, GError **error)
{
    json_object_set_new(json, "version", json_integer(ARCHIVE_VERSION));
    char *text = json_dumps(json, JSON_COMPACT);
    bool stored = g_file_set_contents_full(
        path, text ? text : "", -1,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, error);
    free(text);
    json_decref(json);
    return stored;
}

static bool read_result(json_t *json, const char *formula, PastResult *result)
{
    const char *its_formula, *status, *revision;
    json_int_t time, stored;
    if (json_unpack(json, "{ss ss ss sI sI sF}", "formula", &its_formula, "status", &status,
                    "revision", &revision, "time", &time, "stored", &stored, "seconds",
                    &result->statistics.seconds) != 0 ||
        strcmp(its_formula, formula) != 0)
        return false;
    const char *value = json_string_value(json_object_get(json, "value"));
    while (result->status <= STATUS_ERROR &&
           strcmp(answer_status_name(result->status), status) != 0)
        result->status++;
    if (result->status > STATUS_ERROR || (result->status == STATUS_VALUE && !value))
        return false;
    result->time = time;
    result->revision = g_ascii_strtoull(revision, NULL, 16);
    result->statistics.stored = stored;
    result->value = g_strdup(value);
    return true;
}

static void past_result_clear(void *item)
{
    g_free(((PastResult *)item)->value);
}

GArray *archive_results(const char *folder, const char *formula)
{
    GArray *results = g_array_new(FALSE, FALSE, sizeof(PastResult));
    g_array_set_clear_func(results, past_result_clear);
    g_autofree char *pattern = g_strdup_printf("*-" HEX "-*.result", hash_of(formula));
    g_autoptr(GPtrArray) names = names_in(folder, pattern);
    for (unsigned i = 0; i < names->len; i++) {
        json_t *json = load(folder, names->pdata[i]);
        PastResult result = {0};
        if (json && read_result(json, formula, &result))
            g_array_append_val(results, result);
        json_decref(json);
    }
    return results;
}

Document *archive_revision(const char *folder, uint64_t revision)
{
    g_autofree char *name = g_strdup_printf(HEX ".revision", revision);
    json_t *json = load(folder, name);
    Document *document = document_from_json(json_object_get(json, "changes"));
    json_decref(json);
    return document;
}

static void delete_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_unlink(path);
}

static GStatBuf facts_of(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GStatBuf facts = {0};
    g_stat(path, &facts);
    return facts;
}

void archive_delete(const char *folder)
{
    g_autoptr(GPtrArray) names = names_in(folder, "*");
    for (unsigned i = 0; i < names->len; i++)
        delete_file(folder, names->pdata[i]);
    g_rmdir(folder);
}

/* How many times it was called with the first `length` bytes of this text before. */
static unsigned times_seen(GHashTable *counts, const char *text, size_t length)
{
    char *key = g_strndup(text, length);
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
    g_hash_table_insert(counts, key, GUINT_TO_POINTER(count + 1));
    return count;
}

static GHashTable *counts_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Deletes the results that are too old, and returns the others, the most precious first: the last
 * time that each query held, then the newest. */
static GPtrArray *tidy_results(const char *folder)
{
    g_autoptr(GPtrArray) names = names_in(folder, ANY_HEX "-" ANY_HEX "-" ANY_HEX "-*.result");
    g_autoptr(GHashTable) results = counts_new();
    g_autoptr(GHashTable) held = counts_new();
    GPtrArray *kept = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        bool recent = times_seen(results, name + FORMULA_AT, DIGITS) < ARCHIVE_RESULTS_PER_QUERY;
        bool last_held = g_str_has_prefix(name + STATUS_AT, "satisfied") &&
                         times_seen(held, name + FORMULA_AT, DIGITS) == 0;
        if ((recent || last_held) && kept->len < MOST_RESULTS)
            g_ptr_array_insert(kept, last_held ? (int)g_hash_table_size(held) - 1 : -1,
                               g_strdup(name));
        else
            delete_file(folder, name);
    }
    return kept;
}

/* A result is written before its revision, and revisions are listed before results, so none that
 * another program is adding at this moment looks unused. */
static void tidy_folder(const char *folder)
{
    g_autoptr(GPtrArray) revisions = names_in(folder, "*.revision");
    g_autoptr(GPtrArray) results = tidy_results(folder);
    g_autoptr(GHashTable) wanted = counts_new();
    int64_t bytes = 0;
    for (unsigned i = 0; i < results->len && bytes < MOST_REVISION_BYTES; i++) {
        g_autofree char *name =
            g_strdup_printf("%.*s.revision", DIGITS, (char *)results->pdata[i] + REVISION_AT);
        if (times_seen(wanted, name, strlen(name)) == 0)
            bytes += facts_of(folder, name).st_size;
    }
    for (unsigned i = 0; i < revisions->len; i++)
        if (!g_hash_table_contains(wanted, revisions->pdata[i]))
            delete_file(folder, revisions->pdata[i]);
}

static int by_age(const void *a, const void *b, void *top)
{
    time_t first = facts_of(top, *(char *const *)a).st_mtime;
    time_t second = facts_of(top, *(char *const *)b).st_mtime;
    return (first < second) - (first > second);
}

static void make_room_for_model(const char *folder)
{
    g_autofree char *top = g_path_get_dirname(folder);
    g_autoptr(GPtrArray) names = names_in(top, ANY_HEX);
    g_ptr_array_sort_with_data(names, by_age, top);
    for (unsigned i = MOST_MODELS - 1; i < names->len; i++) {
        g_autofree char *old = g_build_filename(top, names->pdata[i], NULL);
        archive_delete(old);
    }
}

static bool make_folder(const char *folder, GError **error)
{
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        make_room_for_model(folder);
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "cannot make %s: %s",
                    folder, g_strerror(errno));
        return false;
    }
    return true;
}

bool archive_add(const char *folder, const char *formula, const PastResult *result,
                 const Document *document, GError **error)
{
    if (!make_folder(folder, error))
        return false;
    const char *status = answer_status_name(result->status);
    g_autofree char *revision = g_strdup_printf(HEX, result->revision);
    g_autofree char *revision_path = g_strdup_printf("%s/%s.revision", folder, revision);
    g_autofree char *path = g_strdup_printf("%s/" HEX "-" HEX "-%s-%s.result", folder, result->time,
                                            hash_of(formula), revision, status);
    json_t *json =
        json_pack("{ss ss ss* ss sI sI sf}", "formula", formula, "status", status, "value",
                  result->value, "revision", revision, "time", (json_int_t)result->time, "stored",
                  (json_int_t)result->statistics.stored, "seconds", result->statistics.seconds);
    bool stored =
        store(path, json, error) &&
        (g_file_test(revision_path, G_FILE_TEST_EXISTS) ||
         store(revision_path,
               json_pack("{so}", "changes", document_to_json(document, WITHOUT_QUERIES)), error));
    tidy_folder(folder);
    return stored;
}

/* Results go first, as in archive_add. */
void archive_copy(const char *from, const char *to)
{
    g_autoptr(GPtrArray) names = names_in(from, "*.result");
    g_ptr_array_extend_and_steal(names, names_in(from, "*.revision"));
    if (!names->len || g_str_equal(from, to) || !make_folder(to, NULL))
        return;
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(to, names->pdata[i], NULL);
        json_t *json = g_file_test(path, G_FILE_TEST_EXISTS) ? NULL : load(from, names->pdata[i]);
        if (json)
            store(path, json, NULL);
    }
    tidy_folder(to);
}
