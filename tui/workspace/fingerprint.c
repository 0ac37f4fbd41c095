#include "tui/workspace/fingerprint.h"

#include "core/lang/essence.h"
#include "core/lang/syntax.h"
#include "core/model/behaviour.h"

#include <xxhash.h>

static bool is_layout(Field field)
{
    return field == FIELD_POSITION || field == FIELD_NAILS || field == FIELD_COLOUR;
}

static void describe(GString *description, const Element *element, bool literally)
{
    if (element->kind == ELEMENT_QUERY && !literally)
        return;
    g_string_append_len(description, (const char *)&element->id, sizeof element->id);
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const char *text = element_text(element, field);
        if (*text && (literally ? !is_layout(field) : field_affects_behaviour(field))) {
            if (literally || entry_of_field(field) == ENTRY_NONE)
                g_string_append(description, text);
            else
                essence_append(description, text);
        }
        g_string_append_c(description, '\0');
    }
    for (unsigned i = 0; i < element->children->len; i++)
        describe(description, element->children->pdata[i], literally);
}

static uint64_t fingerprint(const Document *document, bool literally)
{
    g_autoptr(GString) description = g_string_new(NULL);
    describe(description, document_model(document), literally);
    return XXH3_64bits(description->str, description->len);
}

uint64_t fingerprint_behaviour(const Document *document)
{
    return fingerprint(document, false);
}

uint64_t fingerprint_texts(const Document *document)
{
    return fingerprint(document, true);
}

uint64_t fingerprint_flags(const Document *document, Field flag, uint64_t seed)
{
    const GPtrArray *children = document_model(document)->children;
    for (unsigned i = 0; i < children->len; i++) {
        const Element *child = children->pdata[i];
        if (element_flag(child, flag))
            seed = XXH3_64bits_withSeed(&child->id, sizeof child->id, seed);
    }
    return seed;
}
