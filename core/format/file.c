#include "core/format/file.h"

#include "core/format/annotation.h"
#include "core/format/formats.h"
#include "core/format/queries.h"
#include "core/format/replacement.h"
#include "core/format/starter.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The files as they were last read or written. */
typedef struct {
    Bundle *bundle;
    Reading *reading;   /* of the bundle */
    Document *document; /* ours at that moment; NULL if that is the reading's */
    char *stamp;        /* of the files when they were last compared with the bundle, or NULL */
    bool changed;       /* what that comparison found */
} Snapshot;

struct ModelFile {
    Document *document;
    char *path;
    Format format;
    Bundle *original; /* what every save splices, so that undoing gives the same bytes; or NULL */
    Snapshot disk;    /* empty if nothing is on disk */
    Snapshot queries; /* the file of model_file_use_queries; its reading has our ids */
};

static void snapshot_clear(Snapshot *snapshot)
{
    reading_free(snapshot->reading);
    bundle_free(snapshot->bundle);
    document_free(snapshot->document);
    g_free(snapshot->stamp);
    *snapshot = (Snapshot){0};
}

ModelFile *model_file_adopt(Document *document)
{
    ModelFile *file = g_new0(ModelFile, 1);
    file->document = document;
    file->format =
        element_flag(document_model(document), FIELD_HIERARCHICAL) ? FORMAT_PROJECT : FORMAT_XML;
    return file;
}

ModelFile *model_file_new(const char *path)
{
    Format format = path ? format_of_path(path) : FORMAT_XML;
    ModelFile *file = model_file_adopt(starter_document(format == FORMAT_PROJECT));
    file->path = g_strdup(path);
    file->format = format;
    return file;
}

/* A .q beside a model with its own queries, or foreign JSON in a project, is none of ours. */
static Bundle *members_in_use(const Reading *reading)
{
    Bundle *used = bundle_new(reading->bundle->path, reading->bundle->format);
    GHashTableIter sources;
    g_hash_table_iter_init(&sources, reading->sources);
    for (void *name, *source; g_hash_table_iter_next(&sources, &name, &source);)
        bundle_add(used, name, g_bytes_ref(((Source *)source)->bytes));
    return used;
}

static bool read_snapshot(const char *path, Format format, Snapshot *snapshot, GError **error)
{
    g_autoptr(Bundle) found = bundle_read(path, format, error);
    snapshot->reading = found ? format_read(found, error) : NULL;
    if (snapshot->reading)
        snapshot->reading->bundle = snapshot->bundle = members_in_use(snapshot->reading);
    return snapshot->reading != NULL;
}

ModelFile *model_file_open(const char *path, GError **error)
{
    Snapshot disk = {0};
    if (!read_snapshot(path, format_of_path(path), &disk, error))
        return NULL;
    ModelFile *file = model_file_adopt(document_copy(disk.reading->document));
    file->path = g_strdup(path);
    file->format = disk.bundle->format;
    file->original = members_in_use(disk.reading);
    file->disk = disk;
    return file;
}

void model_file_free(ModelFile *file)
{
    if (!file)
        return;
    snapshot_clear(&file->disk);
    snapshot_clear(&file->queries);
    bundle_free(file->original);
    document_free(file->document);
    g_free(file->path);
    g_free(file);
}

Document *model_file_document(const ModelFile *file)
{
    return file->document;
}

const char *model_file_path(const ModelFile *file)
{
    return file->path;
}

Format model_file_format(const ModelFile *file)
{
    return file->format;
}

static bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                 first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

/* Whether the member is absent, or holds what we last read or wrote or are about to write. */
static bool is_expendable(const ModelFile *file, const Bundle *output, const char *name)
{
    g_autofree char *path = bundle_member_path(output, name);
    g_autoptr(GBytes) found = read_whole_file(path, NULL);
    GBytes *wanted = bundle_get(output, name);
    if (!found || (wanted && g_bytes_equal(found, wanted)))
        return true;
    GBytes *known = file->disk.bundle ? bundle_get(file->disk.bundle, name) : NULL;
    g_autofree char *known_path = known ? bundle_member_path(file->disk.bundle, name) : NULL;
    return known && same_file(path, known_path) && g_bytes_equal(found, known);
}

/* The members of the output, and those that the last save in this place had and this one lacks. */
static GPtrArray *affected_members(const Bundle *output, const Bundle *previous)
{
    GPtrArray *names = bundle_names(output);
    g_autoptr(GPtrArray) old = previous ? bundle_names(previous) : g_ptr_array_new();
    for (unsigned i = 0; i < old->len; i++)
        if (!bundle_get(output, old->pdata[i]))
            g_ptr_array_add(names, old->pdata[i]);
    return names;
}

static bool replace_members(const ModelFile *file, const Bundle *output, const Bundle *previous,
                            SaveMode mode, GError **error)
{
    g_autoptr(GPtrArray) names = affected_members(output, previous);
    g_autoptr(Replacement) replacement = replacement_new();
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = bundle_member_path(output, name);
        if (mode == SAVE_CAREFULLY && !is_expendable(file, output, name))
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
    Snapshot other = {0};
    if (!read_snapshot(output->path, FORMAT_PROJECT, &other, NULL))
        return true;
    g_autoptr(GPtrArray) names = affected_members(output, other.bundle);
    bool covered = names->len == g_hash_table_size(output->members);
    snapshot_clear(&other);
    return covered || fail_in(error, FORMAT_ERROR_INVALID, output->path,
                              "this folder holds another project; choose a new or empty one");
}

static bool write_bundle(const ModelFile *file, const Bundle *output, SaveMode mode, GError **error)
{
    const Bundle *previous = file->disk.bundle;
    if (previous &&
        (previous->format != output->format || !same_file(previous->path, output->path)))
        previous = NULL;
    bool project = output->format == FORMAT_PROJECT;
    if (project && !previous && !check_no_other_project(output, error))
        return false;
    bool created = project && !g_file_test(output->path, G_FILE_TEST_EXISTS);
    if (created && mkdir(output->path, 0777) != 0)
        return fail_in(error, FORMAT_ERROR_IO, output->path, "cannot save: %s", g_strerror(errno));
    bool written = replace_members(file, output, previous, mode, error);
    if (created && !written)
        rmdir(output->path);
    return written;
}

bool model_file_save(ModelFile *file, const char *path, SaveMode mode, GPtrArray *notes,
                     GError **error)
{
    if (!path && !file->path)
        return fail_in(error, FORMAT_ERROR_IO, "new model", "it needs a file name to be saved");
    g_autoptr(Bundle) output =
        path ? bundle_new(path, format_of_path(path)) : bundle_new(file->path, file->format);
    g_autoptr(Reading) written = format_write(file->document, file->original, output, notes, error);
    if (!written || !write_bundle(file, output, mode, error))
        return false;
    snapshot_clear(&file->disk);
    g_free(file->path);
    file->path = g_strdup(output->path);
    file->format = output->format;
    file->disk = (Snapshot){.bundle = g_steal_pointer(&output),
                            .reading = g_steal_pointer(&written),
                            .document = document_copy(file->document)};
    return true;
}

static bool same_members(const Bundle *a, const Bundle *b)
{
    g_autoptr(GPtrArray) names = affected_members(a, b);
    for (unsigned i = 0; i < names->len; i++) {
        GBytes *first = bundle_get(a, names->pdata[i]), *second = bundle_get(b, names->pdata[i]);
        if (!first || !second || !g_bytes_equal(first, second))
            return false;
    }
    return true;
}

bool model_file_changed_on_disk(const ModelFile *file)
{
    Snapshot *disk = (Snapshot *)&file->disk; /* for the verdict, which is cached */
    if (!disk->bundle)
        return false;
    g_autofree char *stamp = bundle_stamp(disk->bundle);
    if (g_strcmp0(stamp, disk->stamp) != 0) {
        Snapshot now = {0};
        disk->changed = !read_snapshot(file->path, file->format, &now, NULL) ||
                        !same_members(now.bundle, disk->bundle);
        snapshot_clear(&now);
        g_free(disk->stamp);
        disk->stamp = g_steal_pointer(&stamp);
    }
    return disk->changed;
}

bool model_file_locate(ModelFile *file, Span span, FilePosition *position)
{
    *position = (FilePosition){.path = file->path ? file->path : "new model"};
    if (file->queries.reading && reading_locate(file->queries.reading, span, true, position))
        return true;
    const Reading *reading = file->disk.reading;
    const Element *element = document_find(file->document, span.element);
    if (!reading)
        return false;
    const Document *saved = file->disk.document ? file->disk.document : reading->document;
    for (; element; element = element->parent) {
        const Element *found = document_find(saved, element->id);
        if (found && saved != reading->document)
            found = counterpart(reading->document, found);
        if (!found)
            continue;
        bool in_field = element->id == span.element &&
                        !field_changed(document_find(saved, element->id), element, span.field);
        span.element = found->id;
        return reading_locate(reading, span, in_field, position);
    }
    return false;
}

bool model_file_use_queries(ModelFile *file, const char *path, GError **error)
{
    g_autoptr(Bundle) bundle = bundle_new(path, FORMAT_XTA);
    if (!bundle_add(bundle, MEMBER_MODEL, read_whole_file(path, error)))
        return false;
    g_autoptr(GPtrArray) old = element_children(document_model(file->document), ELEMENT_QUERY);
    g_autoptr(Reading) reading = reading_new(bundle, document_copy(file->document));
    if (!queries_read(reading, MEMBER_MODEL, error))
        return false;
    for (unsigned i = old->len; i > 0; i--)
        document_remove(file->document, ((Element *)old->pdata[i - 1])->id);
    g_autoptr(GPtrArray) all = element_children(document_model(reading->document), ELEMENT_QUERY);
    for (unsigned i = old->len; i < all->len; i++)
        document_insert_copy(file->document, all->pdata[i]);
    snapshot_clear(&file->queries);
    file->queries =
        (Snapshot){.bundle = g_steal_pointer(&bundle), .reading = g_steal_pointer(&reading)};
    return true;
}
