#include "core/format/patterns.h"

#include "core/model/diagnostic.h"
#include "core/pattern/requirement.h"

static GPtrArray *queries_of(const Document *document)
{
    return element_children(document_model(document), ELEMENT_QUERY);
}

static bool stands_for_pattern(const Element *filed)
{
    g_autofree char *plain = pattern_as_plain(element_text(filed, FIELD_PATTERN));
    return g_strcmp0(plain, element_text(filed, FIELD_FORMULA)) == 0;
}

void patterns_unfile(Reading *reading)
{
    g_autoptr(GPtrArray) queries = queries_of(reading->document);
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i];
        if (stands_for_pattern(query)) {
            document_set(reading->document, query->id, FIELD_FORMULA,
                         element_text(query, FIELD_PATTERN));
            reading_forget_passage(reading, query->id, FIELD_FORMULA);
        }
        document_set(reading->document, query->id, FIELD_PATTERN, "");
    }
}

static bool is_as_filed(const Element *query, const Element *filed)
{
    return filed && filed->kind == ELEMENT_QUERY &&
           g_str_equal(
               element_text(query, FIELD_FORMULA),
               element_text(filed, stands_for_pattern(filed) ? FIELD_PATTERN : FIELD_FORMULA));
}

Document *patterns_file(const Document *document, const Document *base)
{
    Document *copy = document_copy(document);
    g_autoptr(GPtrArray) queries = queries_of(document);
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i], *filed = document_find(base, query->id);
        const char *formula = element_text(query, FIELD_FORMULA);
        g_autofree char *plain = pattern_as_plain(formula);
        if (is_as_filed(query, filed)) {
            document_set(copy, query->id, FIELD_FORMULA, element_text(filed, FIELD_FORMULA));
            document_set(copy, query->id, FIELD_PATTERN, element_text(filed, FIELD_PATTERN));
        } else if (plain) {
            document_set(copy, query->id, FIELD_FORMULA, plain);
            document_set(copy, query->id, FIELD_PATTERN, formula);
        }
    }
    return copy;
}

void patterns_find_unfiled(const Reading *reading, GPtrArray *diagnostics)
{
    g_autoptr(GPtrArray) queries = queries_of(reading->document);
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i];
        g_autofree char *plain = pattern_as_plain(element_text(query, FIELD_FORMULA));
        if (plain && reading_passage(reading, query->id, FIELD_FORMULA))
            diagnostics_add(diagnostics, SEVERITY_ERROR, (Span){query->id, FIELD_FORMULA, 0, 0},
                            "UPPAAL cannot read a pattern; its query for this one is %s", plain);
    }
}
