/* Refusing to write an XTA file that would not open as the same model. */
#include "core/format/comments.h"
#include "core/format/xta.h"
#include "core/model/names.h"

#include <string.h>

static const Field texts[] = {FIELD_DECLARATIONS, FIELD_INSTANTIATION, FIELD_SYSTEM,
                              FIELD_PARAMETERS,   FIELD_INVARIANT,     FIELD_RATE,
                              FIELD_SELECT,       FIELD_GUARD,         FIELD_SYNC,
                              FIELD_UPDATE,       FIELD_PROBABILITY};

static bool refuse(const Saving *saving, const Element *element, Field field, const char *fault,
                   GError **error)
{
    g_autofree char *name = element_full_name(saving->document, element);
    return fail_in(error, FORMAT_ERROR_INVALID, saving->output->path,
                   "cannot save as XTA: the %s of %s %s; mend that, or save as XML",
                   field_name(field), name, fault);
}

static bool is_identifier(const char *name)
{
    return (g_ascii_isalpha(*name) || *name == '_') && !name[strspn(name, IDENTIFIER_CHARACTERS)];
}

static const char *fault_in_text(const char *text)
{
    g_autofree char *code = xta_code(text);
    int depth = 0;
    for (const char *c = code; *c && depth >= 0; c += code_length(c))
        depth += (*c == '{') - (*c == '}');
    return has_open_comment(text) ? "has a comment that is never closed"
           : depth                ? "has a brace without its partner"
                                  : NULL;
}

static bool check_element(const Saving *saving, const Element *element, GError **error)
{
    const Element *before = saving_before(saving, element);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *fault = field_changed(before, element, texts[i])
                                ? fault_in_text(element_text(element, texts[i]))
                                : NULL;
        if (fault)
            return refuse(saving, element, texts[i], fault, error);
    }
    g_autofree char *name = element_name(saving->document, element);
    if (element->kind == ELEMENT_COMPONENT && !is_identifier(element_text(element, FIELD_NAME)))
        return refuse(saving, element, FIELD_NAME, "is no identifier", error);
    if (element_is_node(element) && (!before || field_changed(before, element, FIELD_NAME)) &&
        !is_identifier(name))
        return refuse(saving, element, FIELD_NAME, "is no identifier", error);
    for (Field end = FIELD_SOURCE; element->kind == ELEMENT_EDGE && end <= FIELD_TARGET; end++)
        if (!document_find(saving->document, element_reference(element, end)) &&
            (!before || element_flag(before, end)))
            return refuse(saving, element, end, "is missing", error);
    for (unsigned i = 0; i < element->children->len; i++)
        if (!check_element(saving, element->children->pdata[i], error))
            return false;
    return true;
}

bool xta_check_texts(const Saving *saving, GError **error)
{
    return check_element(saving, document_model(saving->document), error);
}

static bool same_code(const Element *a, const Element *b, Field field)
{
    if (!field_changed(a, b, field))
        return true;
    g_autofree char *first = xta_code(element_text(a, field)),
                    *second = xta_code(element_text(b, field));
    return strcmp(first, second) == 0;
}

/* `twins` maps our nodes to those that were read back. */
static bool check_twin(const Saving *saving, const Element *element, const Element *twin,
                       GHashTable *twins, GError **error)
{
    if (!twin)
        return refuse(saving, element, FIELD_NAME,
                      "would not be found again, for a mistake before it", error);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (!same_code(element, twin, texts[i]))
            return refuse(saving, element, texts[i], "would not be read back as it is", error);
    for (Field field = 0; field < FIELD_COUNT; field++) {
        ElementId target =
            field_is_reference(field) ? element_reference(element, field) : NO_ELEMENT;
        const Element *expected = g_hash_table_lookup(twins, GUINT_TO_POINTER(target));
        if (expected && expected->id != element_reference(twin, field))
            return refuse(saving, element, field, "shares its name with another location", error);
    }
    if (field_changed(element, twin, FIELD_URGENCY))
        return refuse(saving, element, FIELD_NAME, "is also that of another location", error);
    return true;
}

static bool check_children(const Saving *saving, const Element *parent, const Element *twin,
                           ElementKind kind, GHashTable *twins, GError **error)
{
    g_autoptr(GPtrArray) ours = element_children(parent, kind),
                         theirs = element_children(twin, kind);
    for (unsigned i = 0; i < ours->len; i++) {
        const Element *element = ours->pdata[i];
        /* A process that was kept as text and has been mended is one more than we have. */
        while (kind == ELEMENT_COMPONENT && saving->base->damage && theirs->len > ours->len &&
               field_changed(element, theirs->pdata[i], FIELD_NAME))
            g_ptr_array_remove_index(theirs, i);
        Element *other = i < theirs->len ? theirs->pdata[i] : NULL;
        g_hash_table_insert(twins, GUINT_TO_POINTER(element->id), other);
        for (ElementKind inner = ELEMENT_LOCATION;
             other && kind == ELEMENT_COMPONENT && inner < ELEMENT_KIND_COUNT; inner++)
            if (!check_children(saving, element, other, inner, twins, error))
                return false;
        if (!check_twin(saving, element, other, twins, error))
            return false;
    }
    return true;
}

/* The model's own text is not compared: XTA does not mark where one section ends. */
bool xta_check_written(const Saving *saving, const Document *written, GError **error)
{
    g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
    return check_children(saving, document_model(saving->document), document_model(written),
                          ELEMENT_COMPONENT, twins, error);
}
