#include "core/refactor/edits.h"

#include "core/model/names.h"

G_DEFINE_QUARK(tazone_refactor_error, refactor_error)

static void edit_free(void *edit)
{
    g_free(((TextEdit *)edit)->text);
    g_free(edit);
}

GPtrArray *edits_new(void)
{
    return g_ptr_array_new_with_free_func(edit_free);
}

void edits_add(GPtrArray *edits, ElementId element, Field field, char *text)
{
    g_ptr_array_add(edits, g_memdup2(&(TextEdit){element, field, text}, sizeof(TextEdit)));
}

Analysis *analyse_edited(const Document *document, const GPtrArray *edits)
{
    g_autoptr(Document) copy = document_copy(document);
    for (guint i = 0; i < edits->len; i++) {
        const TextEdit *edit = edits->pdata[i];
        document_set(copy, edit->element, edit->field, edit->text);
    }
    return analysis_new(copy);
}

/* Messages and offsets change with an edit, so errors are compared by their number in a text. */
static unsigned errors_beside(const GPtrArray *diagnostics, Span span)
{
    unsigned count = 0;
    for (guint i = 0; i < diagnostics->len; i++) {
        const Diagnostic *other = diagnostics->pdata[i];
        count += other->severity == SEVERITY_ERROR && other->span.element == span.element &&
                 other->span.field == span.field;
    }
    return count;
}

static bool has_message(const GPtrArray *diagnostics, const char *message)
{
    for (guint i = 0; i < diagnostics->len; i++)
        if (g_str_equal(((const Diagnostic *)diagnostics->pdata[i])->message, message))
            return true;
    return false;
}

const Diagnostic *find_new_error(const Analysis *before, const Analysis *after)
{
    const GPtrArray *old = analysis_diagnostics(before), *now = analysis_diagnostics(after);
    const Diagnostic *found = NULL;
    for (guint i = 0; i < now->len; i++) {
        const Diagnostic *error = now->pdata[i];
        if (error->severity == SEVERITY_ERROR && (!found || has_message(old, found->message)) &&
            errors_beside(now, error->span) > errors_beside(old, error->span))
            found = error;
    }
    return found;
}

Network *network_or_refusal(const Document *document, const char *lead, GError **error)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    Network *network = network_new(document, NULL, diagnostics);
    const Diagnostic *fault = network ? NULL : diagnostics_first_error(diagnostics);
    if (!fault)
        return network;
    g_autofree char *place =
        element_full_name(document, document_find(document, fault->span.element));
    return refactor_refuse(error, "%s %s: %s", lead, place, fault->message);
}

void *refactor_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(REFACTOR_ERROR, 0, format, arguments));
    va_end(arguments);
    return NULL;
}
