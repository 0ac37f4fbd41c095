#include "core/format/formats.h"

#include "core/edit/edit.h"
#include "core/format/patterns.h"
#include "core/format/project.h"
#include "core/format/queries.h"
#include "core/format/xml.h"
#include "core/format/xta.h"

#include <string.h>

static const struct {
    bool (*read)(Reading *reading, GError **error);
    bool (*write)(const Saving *saving, GError **error);
    const char *skeleton; /* NULL if the writer can start from nothing */
} formats[] = {
    [FORMAT_XML] = {xml_read, xml_write, xml_skeleton},
    [FORMAT_XTA] = {xta_read, xta_write, xta_skeleton},
    [FORMAT_PROJECT] = {project_read, project_write, NULL},
};

/* With its patterns in the form that the file has, as a save needs them. */
static Reading *read_as_filed(const Bundle *bundle, GError **error)
{
    g_autoptr(Reading) reading = reading_new(bundle, document_new());

    return formats[bundle->format].read(reading, error) ? g_steal_pointer(&reading) : NULL;
}

Reading *format_read(const Bundle *bundle, GError **error)
{
    Reading *reading = read_as_filed(bundle, error);
    if (reading)
        patterns_unfile(reading);
    return reading;
}

Bundle *format_read_members(const char *path, Format format)
{
    g_autoptr(Bundle) found = bundle_read(path, format, NULL);
    g_autoptr(Reading) reading = found ? format_read(found, NULL) : NULL;
    return reading ? reading_members(reading) : NULL;
}

static bool check_shape(const Document *document, const Bundle *output, GError **error)
{
    bool hierarchical = document_is_project(document);
    if (hierarchical && output->format != FORMAT_PROJECT)
        return fail_in(error, FORMAT_ERROR_NEEDS_FLAT, output->path,
                       "a project is saved as a folder; only a flattened copy can be XML or XTA");
    if (!hierarchical && output->format == FORMAT_PROJECT)
        return fail_in(error, FORMAT_ERROR_INVALID, output->path,
                       "this names a project folder; give a name that ends in .xml or .xta");
    return true;
}

static Reading *read_back(const Saving *saving, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(Reading) written =
        bundle_check_size(saving->output, &cause) ? read_as_filed(saving->output, &cause) : NULL;
    if (!written || (written->damage && !saving->base->damage)) {
        fail_in(error, FORMAT_ERROR_INVALID, saving->output->path,
                "not saved, since it would not open again (%s)",
                (written ? written->damage : cause)->message);
        return NULL;
    }
    if (saving->output->format == FORMAT_XTA &&
        !xta_check_written(saving, written->document, error))
        return NULL;
    patterns_unfile(written);
    return g_steal_pointer(&written);
}

/* An XML model's .q file stays as it is when the model becomes XTA. */
static bool carry_query_file(Saving saving, const Bundle *original, GError **error)
{
    if (saving.output->format != FORMAT_XTA || !bundle_get(original, MEMBER_QUERIES))
        return true;
    g_autoptr(Reading) base = saving.base = read_as_filed(original, error);
    return base && queries_write(&saving, error);
}

/* XTA can do without positions, but UPPAAL draws XML that lacks them as one heap. */
static Document *with_geometry(const Document *document)
{
    Document *copy = document_copy(document);
    g_autoptr(History) history = history_new(copy);
    g_autoptr(GPtrArray) components = element_children(document_model(copy), ELEMENT_COMPONENT);
    for (unsigned i = 0; i < components->len; i++)
        edit_complete_geometry(history, ((Element *)components->pdata[i])->id);
    return copy;
}

Reading *format_write(const Document *document, const Bundle *original, Bundle *output,
                      GPtrArray *notes, GError **error)
{
    if (!check_shape(document, output, error))
        return NULL;
    bool splicing = original && original->format == output->format;
    const char *skeleton = formats[output->format].skeleton;
    g_autoptr(Bundle) blank = bundle_new(output->path, output->format);
    if (skeleton)
        bundle_add(blank, MEMBER_MODEL, g_bytes_new_static(skeleton, strlen(skeleton)));
    g_autoptr(Reading) base = splicing || skeleton
                                  ? read_as_filed(splicing ? original : blank, error)
                                  : reading_new(blank, document_new());
    if (!base)
        return NULL;
    g_autoptr(Document) placed =
        original && !splicing && output->format == FORMAT_XML ? with_geometry(document) : NULL;
    g_autoptr(Document) filed = patterns_file(placed ? placed : document, base->document);
    Saving saving = {base, filed, output, notes};
    if (!formats[output->format].write(&saving, error) ||
        (original && !splicing && !carry_query_file(saving, original, error)))
        return NULL;
    return read_back(&saving, error);
}

void format_note_losses(const Document *document, const Bundle *from, const Bundle *to,
                        GPtrArray *notes)
{
    Saving saving = {.notes = notes};
    const Element *model = document_model(document);
    if (from->format == to->format)
        return;
    if (from->format == FORMAT_XTA)
        saving_note(&saving, "Left out, if any: comments among states and transitions or between "
                             "queries, and the places of labels.");
    if (from->format != FORMAT_XML)
        return;
    if (element_flag(model, FIELD_CHARTS))
        saving_note(&saving, "Sequence charts were left out.");
    for (unsigned i = 0; i < model->children->len; i++)
        if (element_flag(model->children->pdata[i], FIELD_STORED_RESULT))
            saving_note(&saving, "Results that UPPAAL stored were left out.");
    saving_note(&saving, "Left out, if any: UPPAAL's options, test code, XML comments, unknown "
                         "elements, and the places of labels.");
}

static bool alike(const Element *a, const Element *b)
{
    Field identity = a->kind == ELEMENT_QUERY      ? FIELD_FORMULA
                     : element_flag(a, FIELD_NAME) ? FIELD_NAME
                                                   : FIELD_FILE_ID;
    return !field_changed(a, b, identity);
}

const Element *counterpart(const Document *other, const Element *element)
{
    if (!element->parent)
        return document_model(other);
    const Element *parent = counterpart(other, element->parent);
    if (!parent)
        return NULL;
    g_autoptr(GPtrArray) siblings = element_children(element->parent, element->kind);
    g_autoptr(GPtrArray) candidates = element_children(parent, element->kind);
    unsigned index = 0;
    g_ptr_array_find(siblings, element, &index);
    const Element *in_place = index < candidates->len ? candidates->pdata[index] : NULL;
    if (in_place && alike(element, in_place))
        return in_place;
    /* A project has no order for components and locations, and a .q file drops empty queries. */
    for (unsigned i = 0; i < candidates->len; i++)
        if (alike(element, candidates->pdata[i]))
            return candidates->pdata[i];
    return in_place;
}
