#include "core/format/file.h"

#include "core/format/annotation.h"
#include "core/format/formats.h"
#include "core/format/intent.h"
#include "core/format/patterns.h"
#include "core/format/queries.h"
#include "core/format/starter.h"
#include "core/format/stash.h"
#include "core/format/store.h"
#include "core/format/xml.h"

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
    file->format = document_is_project(document) ? FORMAT_PROJECT : FORMAT_XML;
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

ModelFile *model_file_open_to_mend(const char *path, GError **error)
{
    if (!intent_finish(path, error))
        return NULL;
    g_autoptr(Bundle) found = bundle_read(path, format_of_path(path), error);
    Snapshot disk = {.reading = found ? format_read(found, error) : NULL};
    if (!disk.reading)
        return NULL;
    disk.reading->bundle = disk.bundle = reading_members(disk.reading);
    ModelFile *file = model_file_adopt(document_copy(disk.reading->document));
    file->path = g_strdup(path);
    file->format = disk.bundle->format;
    file->original = reading_members(disk.reading);
    file->disk = disk;
    return file;
}

const char *model_file_damage(const ModelFile *file)
{
    const Reading *reading = file->disk.reading;
    return reading && reading->damage ? reading->damage->message : NULL;
}

ModelFile *model_file_open(const char *path, GError **error)
{
    ModelFile *file = model_file_open_to_mend(path, error);
    if (!file || !model_file_damage(file))
        return file;
    g_propagate_error(error, g_error_copy(file->disk.reading->damage));
    model_file_free(file);
    return NULL;
}

void model_file_bundles(const ModelFile *file, const Bundle **original, const Bundle **disk)
{
    *original = file->original;
    *disk = file->disk.bundle;
}

ModelFile *model_file_revive(Document *document, const char *path, Bundle *original, Bundle *disk)
{
    ModelFile *file = model_file_adopt(document);
    file->path = g_strdup(path);
    file->format = disk ? disk->format : path ? format_of_path(path) : file->format;
    file->original = original;
    if (disk)
        file->disk = (Snapshot){disk, format_read(disk, NULL), document_copy(document)};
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

bool model_file_save(ModelFile *file, const char *path, SaveMode mode, GPtrArray *notes,
                     GError **error)
{
    if (!path && !file->path)
        return fail_in(error, FORMAT_ERROR_IO, "new model", "it needs a file name to be saved");
    g_autoptr(Bundle) output =
        path ? bundle_new(path, format_of_path(path)) : bundle_new(file->path, file->format);
    g_autoptr(Reading) written = format_write(file->document, file->original, output, notes, error);
    if (!written || !bundle_store(file->disk.bundle, output, mode, error))
        return false;
    if (file->original && file->original->format == file->format)
        format_note_losses(file->document, file->original, output, notes);
    snapshot_clear(&file->disk);
    g_free(file->path);
    file->path = g_strdup(output->path);
    file->format = output->format;
    file->disk = (Snapshot){.bundle = g_steal_pointer(&output),
                            .reading = g_steal_pointer(&written),
                            .document = document_copy(file->document)};
    return true;
}

bool model_file_changed_on_disk(const ModelFile *file)
{
    Snapshot *disk = (Snapshot *)&file->disk; /* for the verdict, which is cached */
    if (!disk->bundle)
        return false;
    g_autofree char *stamp = bundle_stamp(disk->bundle);
    if (g_strcmp0(stamp, disk->stamp) != 0) {
        g_autoptr(Bundle) now = format_read_members(file->path, file->format);
        disk->changed = !now || !bundle_equal(now, disk->bundle);
        g_free(disk->stamp);
        disk->stamp = g_steal_pointer(&stamp);
    }
    return disk->changed;
}

bool model_file_locate(ModelFile *file, Span span, FilePosition *position)
{
    *position = (FilePosition){.path = file->path ? file->path : "new model"};
    if (file->queries.reading &&
        reading_locate(file->queries.reading, span, span.field < FIELD_COUNT, position))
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
        bool in_field = element->id == span.element && span.field < FIELD_COUNT &&
                        !field_changed(document_find(saved, element->id), element, span.field);
        span.element = found->id;
        return reading_locate(reading, span, in_field, position);
    }
    return false;
}

void model_file_faults(const ModelFile *file, GPtrArray *diagnostics)
{
    if (file->format == FORMAT_XML && file->disk.reading && !file->disk.document)
        xml_faults(file->disk.reading, diagnostics);
}

void model_file_find_unfiled_patterns(const ModelFile *file, GPtrArray *diagnostics)
{
    if (file->disk.reading && !file->disk.document)
        patterns_find_unfiled(file->disk.reading, diagnostics);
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
    patterns_unfile(reading);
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
