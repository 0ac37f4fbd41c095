#include "core/format/stash.h"

#include "core/format/formats.h"
#include "core/history/change.h"

#include <string.h>

static const char *const FORMAT_NAMES[] = {
    [FORMAT_XML] = "xml", [FORMAT_XTA] = "xta", [FORMAT_PROJECT] = "project"};

static json_t *bundle_to_json(const Bundle *bundle)
{
    if (!bundle)
        return json_null();
    g_autoptr(GPtrArray) names = bundle_names(bundle);
    json_t *members = json_object();
    for (unsigned i = 0; i < names->len; i++) {
        size_t size;
        const guchar *bytes = g_bytes_get_data(bundle_get(bundle, names->pdata[i]), &size);
        g_autofree char *name = g_uri_escape_string(names->pdata[i], NULL, false);
        g_autofree char *encoded = g_base64_encode(bytes, size);
        json_object_set_new(members, name, json_string(encoded));
    }
    return json_pack("{ssso}", "format", FORMAT_NAMES[bundle->format], "members", members);
}

static Bundle *bundle_from_json(json_t *json, const char *path)
{
    const char *format_name, *key;
    json_t *members, *value;
    Format format = 0;
    if (!path || json_unpack(json, "{ssso}", "format", &format_name, "members", &members) != 0)
        return NULL;
    while (strcmp(FORMAT_NAMES[format], format_name) != 0)
        if (++format == G_N_ELEMENTS(FORMAT_NAMES))
            return NULL;
    g_autoptr(Bundle) bundle = bundle_new(path, format);
    json_object_foreach (members, key, value) {
        g_autofree char *name = g_uri_unescape_string(key, "/");
        if (!name || !json_is_string(value))
            return NULL;
        size_t size;
        guchar *bytes = g_base64_decode(json_string_value(value), &size);
        bundle_add(bundle, name, g_bytes_new_take(bytes, size));
    }
    return g_steal_pointer(&bundle);
}

static void add_to_checksum(GChecksum *checksum, const Element *element)
{
    g_autofree char *line =
        g_strdup_printf("%u %s %u\n", element->id, element_kind_name(element->kind),
                        element->parent ? element->parent->id : NO_ELEMENT);
    g_checksum_update(checksum, (const guchar *)line, -1);
    for (unsigned i = 0; i < element->children->len; i++)
        add_to_checksum(checksum, element->children->pdata[i]);
}

/* A save tells what was edited by the ids that reading the original gives, and another release may
 * number them otherwise. */
static char *numbering_of(const Reading *reading)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    if (reading)
        add_to_checksum(checksum, document_model(reading->document));
    return g_strdup(g_checksum_get_string(checksum));
}

json_t *stash_write(const ModelFile *file, const Document *document)
{
    const Bundle *original, *disk;
    model_file_bundles(file, &original, &disk);
    bool same =
        original && disk && original->format == disk->format && bundle_equal(original, disk);
    g_autoptr(Reading) reading = original ? format_read(original, NULL) : NULL;
    g_autofree char *numbering = numbering_of(reading);
    return json_pack("{sosossso}", "original", bundle_to_json(original), "disk",
                     same ? json_string("original") : bundle_to_json(disk), "numbering", numbering,
                     "document", document_to_json(document, WITH_QUERIES));
}

ModelFile *stash_read(json_t *stash, const char *path)
{
    Document *document = document_from_json(json_object_get(stash, "document"));
    if (!document)
        return NULL;
    json_t *first = json_object_get(stash, "original"), *last = json_object_get(stash, "disk");
    Bundle *original = bundle_from_json(first, path);
    g_autoptr(Reading) reading = original ? format_read(original, NULL) : NULL;
    g_autofree char *numbering = numbering_of(reading);
    bool splices =
        reading &&
        g_strcmp0(numbering, json_string_value(json_object_get(stash, "numbering"))) == 0;
    if (splices)
        document_continue_ids(document, reading->document);
    g_clear_pointer(&reading, reading_free);
    if (!splices)
        g_clear_pointer(&original, bundle_free);
    return model_file_revive(document, path, original,
                             bundle_from_json(json_is_string(last) ? first : last, path));
}
