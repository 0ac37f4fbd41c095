#include "core/format/store.h"

#include "core/format/formats.h"
#include "core/format/intent.h"
#include "core/format/replacement.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                 first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

/* Whether the member is absent, or holds what we last read or wrote or are about to write. */
static bool is_expendable(const Bundle *present, const Bundle *output, const char *name)
{
    g_autofree char *path = bundle_member_path(output, name);
    g_autoptr(GBytes) found = read_whole_file(path, NULL);
    GBytes *wanted = bundle_get(output, name);
    if (!found || (wanted && g_bytes_equal(found, wanted)))
        return true;
    GBytes *known = present ? bundle_get(present, name) : NULL;
    g_autofree char *known_path = known ? bundle_member_path(present, name) : NULL;
    return known && same_file(path, known_path) && g_bytes_equal(found, known);
}

static bool replace_members(const Bundle *present, const Bundle *output, const Bundle *previous,
                            SaveMode mode, GError **error)
{
    g_autoptr(GPtrArray) names = bundle_names_with(output, previous);
    g_autoptr(Replacement) replacement = replacement_new(output->path);
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = bundle_member_path(output, name);
        if (mode == SAVE_CAREFULLY && !is_expendable(present, output, name))
            return fail_in(error, FORMAT_ERROR_CONFLICT, path,
                           previous && bundle_get(previous, name)
                               ? "the file has changed on disk since it was read"
                               : "a file of this name exists already");
        if (!replacement_stage(replacement, path, bundle_get(output, name), error))
            return false;
    }
    return replacement_commit(replacement, error);
}

/* Components that are left in the folder would become part of our project. */
static bool check_no_other_project(const Bundle *output, GError **error)
{
    g_autoptr(Bundle) other = format_read_members(output->path, FORMAT_PROJECT);
    if (!other)
        return true;
    g_autoptr(GPtrArray) names = bundle_names_with(output, other);
    bool covered = names->len == g_hash_table_size(output->members);
    return covered || fail_in(error, FORMAT_ERROR_INVALID, output->path,
                              "this folder holds another project; choose a new or empty one");
}

/* model.xml with queries of its own does not use model.q, which model.xta would replace. */
static bool check_query_file(const Bundle *present, const Bundle *output, GError **error)
{
    if (!present || present->format != FORMAT_XML || bundle_get(present, MEMBER_QUERIES) ||
        !bundle_get(output, MEMBER_QUERIES))
        return true;
    g_autofree char *beside = bundle_member_path(present, MEMBER_QUERIES);
    g_autofree char *path = bundle_member_path(output, MEMBER_QUERIES);
    g_autoptr(GBytes) found = same_file(beside, path) ? read_whole_file(path, NULL) : NULL;
    return !found || g_bytes_equal(found, bundle_get(output, MEMBER_QUERIES)) ||
           fail_in(error, FORMAT_ERROR_INVALID, path,
                   "the model's own queries would replace this file; move it away, or choose "
                   "another name");
}

bool bundle_store(const Bundle *present, const Bundle *output, SaveMode mode, GError **error)
{
    const Bundle *previous = present;
    if (!intent_finish(output->path, error) || !check_query_file(previous, output, error))
        return false;
    if (previous &&
        (previous->format != output->format || !same_file(previous->path, output->path)))
        previous = NULL;
    bool project = output->format == FORMAT_PROJECT;
    if (project && !previous && !check_no_other_project(output, error))
        return false;
    bool created = project && !g_file_test(output->path, G_FILE_TEST_EXISTS);
    if (created && mkdir(output->path, 0777) != 0)
        return fail_in(error, FORMAT_ERROR_IO, output->path, "cannot save: %s", g_strerror(errno));
    bool written = replace_members(present, output, previous, mode, error);
    if (created && !written)
        rmdir(output->path);
    return written;
}
