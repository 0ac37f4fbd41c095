#include "core/format/reading.h"

#include <string.h>

static void *passage_key(ElementId id, Field field)
{
    return GSIZE_TO_POINTER((size_t)id * FIELD_COUNT + field);
}

Reading *reading_new(const Bundle *bundle, Document *document)
{
    Reading reading = {
        .bundle = bundle,
        .document = document,
        .sources =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)source_free),
        .passages = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)passage_free),
        .places = g_array_new(FALSE, TRUE, sizeof(Place)),
        .syntax = g_hash_table_new(NULL, NULL)};
    return g_memdup2(&reading, sizeof reading);
}

static void free_record(void *record, void *free_function, G_GNUC_UNUSED void *unused)
{
    ((GDestroyNotify)free_function)(record);
}

void reading_free(Reading *reading)
{
    if (!reading)
        return;
    g_hash_table_foreach(reading->syntax, free_record, NULL);
    g_hash_table_unref(reading->syntax);
    g_array_unref(reading->places);
    g_hash_table_unref(reading->passages);
    g_hash_table_unref(reading->sources);
    document_free(reading->document);
    g_clear_error(&reading->damage);
    g_free(reading);
}

Source *reading_open(Reading *reading, const char *member, GError **error)
{
    g_autofree char *path = bundle_member_path(reading->bundle, member);
    Source *source = source_new(path, bundle_get(reading->bundle, member), error);
    if (source)
        g_hash_table_insert(reading->sources, g_strdup(member), source);
    return source;
}

Source *reading_source_or(Reading *reading, const char *member, const char *text)
{
    Source *source = g_hash_table_lookup(reading->sources, member);
    if (source)
        return source;
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return reading_keep(reading, source_new(member, bytes, NULL), (GDestroyNotify)source_free);
}

void *reading_keep(Reading *reading, void *record, GDestroyNotify free_function)
{
    g_hash_table_insert(reading->syntax, record, (void *)free_function);
    return record;
}

ElementId reading_add(Reading *reading, ElementKind kind, ElementId parent, Place place)
{
    ElementId id = document_insert(reading->document, NO_ELEMENT, kind, parent, AT_END);
    reading_set_place(reading, id, place);
    return id;
}

void reading_set_place(Reading *reading, ElementId id, Place place)
{
    g_array_set_size(reading->places, MAX(reading->places->len, id + 1));
    g_array_index(reading->places, Place, id) = place;
}

Place reading_place(const Reading *reading, ElementId id)
{
    return id < reading->places->len ? g_array_index(reading->places, Place, id) : (Place){0};
}

void reading_set(Reading *reading, ElementId id, Field field, Passage *passage)
{
    document_set(reading->document, id, field, passage->text->str);
    if (passage->ranges->len > 0)
        g_hash_table_insert(reading->passages, passage_key(id, field), passage);
    else
        passage_free(passage);
}

void reading_forget_passage(Reading *reading, ElementId id, Field field)
{
    g_hash_table_remove(reading->passages, passage_key(id, field));
}

const Passage *reading_passage(const Reading *reading, ElementId id, Field field)
{
    return g_hash_table_lookup(reading->passages, passage_key(id, field));
}

bool reading_locate(const Reading *reading, Span span, bool in_field, FilePosition *position)
{
    const Passage *passage = in_field ? reading_passage(reading, span.element, span.field) : NULL;
    Place place = reading_place(reading, span.element);
    if (passage)
        *position = source_position(passage->source, passage_file_offset(passage, span.start));
    else if (place.source)
        *position = source_position(place.source, place.range.start);
    return passage || place.source;
}

const Element *saving_before(const Saving *saving, const Element *element)
{
    return document_find(saving->base->document, element->id);
}

void saving_note(const Saving *saving, const char *sentence)
{
    if (saving->notes &&
        !g_ptr_array_find_with_equal_func(saving->notes, sentence, g_str_equal, NULL))
        g_ptr_array_add(saving->notes, g_strdup(sentence));
}

bool saving_emit(const Saving *saving, const char *member, Source *source, GError **error)
{
    return bundle_add(saving->output, member, source_spliced(source, error));
}

Source *reading_open_model(Reading *reading, GError **error)
{
    Source *source = reading_open(reading, MEMBER_MODEL, error);
    if (!source || source_skip_space_back(source, source->length) > 0)
        return source;
    fail_at(error, source, 0, "the file is empty");
    return NULL;
}

Bundle *reading_members(const Reading *reading)
{
    Bundle *used = bundle_new(reading->bundle->path, reading->bundle->format);
    GHashTableIter sources;
    g_hash_table_iter_init(&sources, reading->sources);
    for (void *name, *source; g_hash_table_iter_next(&sources, &name, &source);)
        bundle_add(used, name, g_bytes_ref(((Source *)source)->bytes));
    return used;
}
