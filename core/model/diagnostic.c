#include "core/model/diagnostic.h"

#include <string.h>

static void diagnostic_free(void *item)
{
    Diagnostic *diagnostic = item;
    g_free(diagnostic->message);
    g_free(diagnostic);
}

GPtrArray *diagnostics_new(void)
{
    return g_ptr_array_new_with_free_func(diagnostic_free);
}

static gboolean same_diagnostic(const void *left, const void *right)
{
    const Diagnostic *a = left, *b = right;
    return spans_equal(a->span, b->span) && strcmp(a->message, b->message) == 0;
}

void diagnostics_add(GPtrArray *diagnostics, Severity severity, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diagnostic added = {severity, span, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    if (g_ptr_array_find_with_equal_func(diagnostics, &added, same_diagnostic, NULL))
        g_free(added.message);
    else
        g_ptr_array_add(diagnostics, g_memdup2(&added, sizeof added));
}

unsigned diagnostics_count(const GPtrArray *diagnostics, Severity severity)
{
    unsigned count = 0;
    for (unsigned i = 0; i < diagnostics->len; i++)
        count += ((const Diagnostic *)diagnostics->pdata[i])->severity == severity;
    return count;
}

const Diagnostic *diagnostics_first_error(const GPtrArray *diagnostics)
{
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->severity == SEVERITY_ERROR)
            return diagnostic;
    }
    return NULL;
}
