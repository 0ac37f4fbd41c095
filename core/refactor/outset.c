#include "core/refactor/outset.h"

#include "core/model/names.h"

#include <string.h>

Outset outset_take(History *history, GPtrArray *notes)
{
    Document *copy = document_copy(history_document(history));
    return (Outset){.history = history,
                    .document = copy,
                    .analysis = analysis_new(copy),
                    .hierarchy = hierarchy_new(copy),
                    .queries = element_children(document_model(copy), ELEMENT_QUERY),
                    .notes = notes};
}

void outset_clear(Outset *outset)
{
    g_ptr_array_unref(outset->queries);
    hierarchy_free(outset->hierarchy);
    analysis_free(outset->analysis);
    document_free(outset->document);
}

void outset_note(const Outset *outset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(outset->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void outset_reword_queries(const Outset *outset, Rewording rewording, void *data)
{
    for (guint i = 0; i < outset->queries->len; i++) {
        const Element *query = outset->queries->pdata[i];
        g_autofree char *formula =
            reword_formula(outset->hierarchy, outset->analysis, query, rewording, data);
        history_set(outset->history, query->id, FIELD_FORMULA, formula);
    }
}

static const Diagnostic *fault_of_formula(const Analysis *analysis, const Element *query)
{
    const GPtrArray *diagnostics = analysis_diagnostics(analysis);
    for (guint i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->span.element == query->id && diagnostic->span.field == FIELD_FORMULA)
            return diagnostic;
    }
    return NULL;
}

bool outset_review(const Outset *outset, bool strict, GError **error)
{
    const Document *document = history_document(outset->history);
    g_autoptr(Analysis) after = analysis_new(document);
    const Diagnostic *fault = find_new_error(outset->analysis, after);
    g_autofree char *place =
        fault ? element_full_name(document, document_find(document, fault->span.element)) : NULL;
    if (fault && strict)
        return refactor_refuse(error, "that would cause an error in %s: %s", place, fault->message);
    if (fault)
        outset_note(outset, "there is now an error in %s: %s", place, fault->message);
    for (guint i = 0; i < outset->queries->len; i++) {
        fault = fault_of_formula(after, outset->queries->pdata[i]);
        if (fault && !fault_of_formula(outset->analysis, outset->queries->pdata[i]))
            outset_note(outset, "query %u needs mending: %s", i + 1, fault->message);
    }
    return true;
}

bool looks_like_id(const char *name)
{
    return name[0] == 'L' && name[1] && !name[1 + strspn(name + 1, G_CSET_DIGITS)];
}

void bounds_of_nodes(const GPtrArray *nodes, Point corners[2])
{
    bool first = true;
    corners[0] = corners[1] = (Point){0, 0};
    for (guint i = 0; i < nodes->len; i++) {
        Point at;
        if (!element_position(nodes->pdata[i], &at))
            continue;
        corners[0] = first ? at : (Point){MIN(corners[0].x, at.x), MIN(corners[0].y, at.y)};
        corners[1] = first ? at : (Point){MAX(corners[1].x, at.x), MAX(corners[1].y, at.y)};
        first = false;
    }
}
