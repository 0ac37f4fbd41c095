#include "tui/workspace/words.h"

#include "core/model/names.h"

#include <inttypes.h>
#include <string.h>

char *words_count(uint64_t count, const char *noun)
{
    return g_strdup_printf("%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

char *words_place(const Document *document, Span place)
{
    const Element *element = document_find(document, place.element);
    if (!element || (element->kind == ELEMENT_MODEL && place.field == WHOLE_ELEMENT))
        return g_strdup("model");
    if (element->kind == ELEMENT_MODEL)
        return g_strdup(place.field == FIELD_DECLARATIONS ? "globals" : field_name(place.field));
    g_autofree char *name = element_full_name(document, element);
    if (place.field == WHOLE_ELEMENT || place.field == FIELD_FORMULA)
        return g_steal_pointer(&name);
    return g_strdup_printf("%s, %s", name, field_name(place.field));
}

char *words_effort(const Statistics *statistics)
{
    g_autofree char *states = words_count(statistics->stored, "state");
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(seconds, sizeof seconds, "%.2f", statistics->seconds);
    return g_strdup_printf("%s, %s s", states, seconds);
}

LineExtent text_line_at(const char *text, uint32_t offset)
{
    LineExtent line = {.number = 1};
    for (uint32_t at = 0; at < offset && text[at]; at++)
        if (text[at] == '\n')
            line = (LineExtent){.number = line.number + 1, .start = at + 1};
    line.end = line.start + strcspn(text + line.start, "\n");
    return line;
}
