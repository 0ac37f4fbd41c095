#include "engine/explain/wording.h"

#include <string.h>

#include "core/model/names.h"

enum { LONGEST_QUOTE = 72, MOST_LISTED = 3, LONGEST_LIST = 280 };

char *quote_text(const char *text, Span span)
{
    size_t length = strlen(text);
    const char *end = text + MIN(span.end, length), *at = text + MIN(span.start, length);
    GString *quote = g_string_new(NULL);
    for (bool gap = false; at < end && quote->len < LONGEST_QUOTE; at = g_utf8_next_char(at)) {
        bool blank = *at == ' ' || g_unichar_iscntrl(g_utf8_get_char(at));
        if (gap && !blank && quote->len)
            g_string_append_c(quote, ' ');
        if (!blank)
            g_string_append_len(quote, at, g_utf8_next_char(at) - at);
        gap = blank;
    }
    if (at < end)
        g_string_append(quote, "...");
    return g_string_free(quote, FALSE);
}

char *quote_model(const Document *document, Span span)
{
    const Element *element = document_find(document, span.element);
    return quote_text(element && span.field < FIELD_COUNT ? element_text(element, span.field) : "",
                      span);
}

char *quote_field(const Document *document, ElementId element, Field field)
{
    return quote_model(document, (Span){element, field, 0, UINT32_MAX});
}

char *location_label(const Document *document, const Location *location)
{
    const Element *element = location->helper ? document_find(document, location->element) : NULL;
    return element ? element_name(document, element) : g_strdup(location->name);
}

char *cell_label(const Program *program, uint32_t process, Address cell)
{
    g_autofree char *name = program_cell_name(program, cell);
    g_autofree char *prefix = g_strconcat(program->network->processes[process].name, ".", NULL);
    return g_strdup(name + (g_str_has_prefix(name, prefix) ? strlen(prefix) : 0));
}

void add_distinct(GPtrArray *texts, char *text)
{
    if (g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
        g_free(text);
    else
        g_ptr_array_add(texts, text);
}

char *join_names(const GPtrArray *names, const char *conjunction)
{
    uint32_t shown = names->len <= MOST_LISTED + 1 ? names->len : MOST_LISTED;
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < shown; i++) {
        if (i && i + 1 == names->len)
            g_string_append_printf(text, " %s ", conjunction);
        else if (i)
            g_string_append(text, ", ");
        g_string_append(text, names->pdata[i]);
    }
    if (shown < names->len)
        g_string_append_printf(text, " %s %u more", conjunction, names->len - shown);
    return g_string_free(text, FALSE);
}

char *join_sentences(const GPtrArray *sentences, const char *rest)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < sentences->len; i++) {
        const char *sentence = sentences->pdata[i];
        bool fits = !i || text->len + strlen(sentence) <= LONGEST_LIST;
        g_string_append_printf(text, "%s%s", i ? "; " : "", fits ? sentence : rest);
        if (!fits)
            break;
    }
    return g_string_free(text, FALSE);
}
