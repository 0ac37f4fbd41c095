#include "core/format/bundle.h"

#include "core/format/ceilings.h"
#include "core/format/source.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Bundle *bundle_new(const char *path, Format format)
{
    Bundle bundle = {
        g_strdup(path), format,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref)};
    return g_memdup2(&bundle, sizeof bundle);
}

void bundle_free(Bundle *bundle)
{
    if (!bundle)
        return;
    g_free(bundle->path);
    g_hash_table_unref(bundle->members);
    g_free(bundle);
}

bool bundle_add(Bundle *bundle, const char *name, GBytes *bytes)
{
    if (bytes)
        g_hash_table_insert(bundle->members, g_strdup(name), bytes);
    return bytes != NULL;
}

GBytes *bundle_get(const Bundle *bundle, const char *name)
{
    return g_hash_table_lookup(bundle->members, name);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GPtrArray *bundle_names(const Bundle *bundle)
{
    GPtrArray *names = g_ptr_array_new();
    GHashTableIter members;
    g_hash_table_iter_init(&members, bundle->members);
    for (void *name; g_hash_table_iter_next(&members, &name, NULL);)
        g_ptr_array_add(names, name);
    g_ptr_array_sort(names, compare_names);
    return names;
}

/* From the last dot of the last part; "" if there is none. */
static const char *extension_of(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? dot : name + strlen(name);
}

Format format_of_path(const char *path)
{
    const char *extension = extension_of(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return FORMAT_PROJECT;
    if (g_ascii_strcasecmp(extension, ".xta") == 0 || g_ascii_strcasecmp(extension, ".ta") == 0)
        return FORMAT_XTA;
    return *extension || g_file_test(path, G_FILE_TEST_EXISTS) ? FORMAT_XML : FORMAT_PROJECT;
}

char *bundle_member_path(const Bundle *bundle, const char *name)
{
    if (bundle->format == FORMAT_PROJECT)
        return g_build_filename(bundle->path, name, NULL);
    if (!*name)
        return g_strdup(bundle->path);
    int stem = (int)(extension_of(bundle->path) - bundle->path);
    g_autofree char *usual = g_strdup_printf("%.*s%s", stem, bundle->path, name);
    g_autofree char *capitals = g_ascii_strup(name, -1);
    g_autofree char *other = g_strdup_printf("%.*s%s", stem, bundle->path, capitals);
    bool only_other =
        !g_file_test(usual, G_FILE_TEST_EXISTS) && g_file_test(other, G_FILE_TEST_EXISTS);
    return only_other ? g_steal_pointer(&other) : g_steal_pointer(&usual);
}

static bool check_file_size(const char *path, uint64_t size, GError **error)
{
    return size <= (uint64_t)MAX_FILE_MIB << 20 ||
           fail_in(error, FORMAT_ERROR_INVALID, path, "the file is larger than the limit of %d MiB",
                   MAX_FILE_MIB);
}

static bool check_total_size(const Bundle *bundle, uint64_t total, GError **error)
{
    return bundle->format != FORMAT_PROJECT || total <= (uint64_t)MAX_PROJECT_MIB << 20 ||
           fail_in(error, FORMAT_ERROR_INVALID, bundle->path,
                   "the folder's .json files are larger than the limit of %d MiB in all",
                   MAX_PROJECT_MIB);
}

bool bundle_check_size(const Bundle *bundle, GError **error)
{
    g_autoptr(GPtrArray) names = bundle_names(bundle);
    uint64_t total = 0;
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = bundle_member_path(bundle, names->pdata[i]);
        size_t size = g_bytes_get_size(bundle_get(bundle, names->pdata[i]));
        if (!check_file_size(path, size, error))
            return false;
        total += size;
    }
    return check_total_size(bundle, total, error);
}

static bool check_readable(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return errno == ENOENT
                   ? fail_in(error, FORMAT_ERROR_MISSING, path, "no such file or folder")
                   : fail_in(error, FORMAT_ERROR_IO, path, "cannot read it: %s", g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail_in(error, FORMAT_ERROR_IO, path, "this is a %s, not a file",
                       S_ISDIR(status.st_mode) ? "folder" : "device, pipe or socket");
    return check_file_size(path, status.st_size, error);
}

GBytes *read_whole_file(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    char *bytes;
    size_t size;
    if (!check_readable(path, error))
        return NULL;
    if (g_file_get_contents(path, &bytes, &size, &cause))
        return g_bytes_new_take(bytes, size);
    fail_in(error, FORMAT_ERROR_IO, path, "%s", cause->message);
    return NULL;
}

static void add_if_file(const Bundle *bundle, const char *name, GPtrArray *names)
{
    g_autofree char *path = bundle_member_path(bundle, name);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(names, g_strdup(name));
}

static GPtrArray *names_on_disk(const Bundle *bundle)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    if (bundle->format != FORMAT_PROJECT) {
        g_ptr_array_add(names, g_strdup(MEMBER_MODEL));
        add_if_file(bundle, MEMBER_QUERIES, names);
        if (bundle->format == FORMAT_XTA)
            add_if_file(bundle, MEMBER_LAYOUT, names);
        return names;
    }
    g_autoptr(GDir) folder = g_dir_open(bundle->path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (*name != '.' && g_ascii_strcasecmp(extension_of(name), ".json") == 0)
            add_if_file(bundle, name, names);
    g_ptr_array_sort(names, compare_names);
    return names;
}

static bool check_size_on_disk(const Bundle *bundle, const GPtrArray *names, GError **error)
{
    uint64_t total = 0;
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = bundle_member_path(bundle, names->pdata[i]);
        struct stat status;
        total += stat(path, &status) == 0 ? status.st_size : 0;
    }
    return check_total_size(bundle, total, error);
}

Bundle *bundle_read(const char *path, Format format, GError **error)
{
    if (format == FORMAT_PROJECT && access(path, R_OK | X_OK) != 0 && !check_readable(path, error))
        return NULL;
    g_autoptr(Bundle) bundle = bundle_new(path, format);
    g_autoptr(GPtrArray) names = names_on_disk(bundle);
    if (!check_size_on_disk(bundle, names, error))
        return NULL;
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *member = bundle_member_path(bundle, names->pdata[i]);
        if (!bundle_add(bundle, names->pdata[i], read_whole_file(member, error)))
            return NULL;
    }
    return g_steal_pointer(&bundle);
}

char *bundle_stamp(const Bundle *bundle)
{
    GString *stamp = g_string_new(NULL);
    g_autoptr(GPtrArray) names = names_on_disk(bundle);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = bundle_member_path(bundle, names->pdata[i]);
        struct stat status;
        if (stat(path, &status) == 0)
            g_string_append_printf(stamp, "%s %ju %jd %jd.%ld\n", path, (uintmax_t)status.st_ino,
                                   (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec,
                                   status.st_ctim.tv_nsec);
    }
    return g_string_free(stamp, FALSE);
}

GPtrArray *bundle_names_with(const Bundle *bundle, const Bundle *other)
{
    GPtrArray *names = bundle_names(bundle);
    g_autoptr(GPtrArray) old = other ? bundle_names(other) : g_ptr_array_new();
    for (unsigned i = 0; i < old->len; i++)
        if (!bundle_get(bundle, old->pdata[i]))
            g_ptr_array_add(names, old->pdata[i]);
    return names;
}

bool bundle_equal(const Bundle *a, const Bundle *b)
{
    g_autoptr(GPtrArray) names = bundle_names_with(a, b);
    for (unsigned i = 0; i < names->len; i++) {
        GBytes *first = bundle_get(a, names->pdata[i]), *second = bundle_get(b, names->pdata[i]);
        if (!first || !second || !g_bytes_equal(first, second))
            return false;
    }
    return true;
}
