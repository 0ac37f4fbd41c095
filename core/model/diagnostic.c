#include "core/model/diagnostic.h"

#include <string.h>

static void diagnostic_free(void *item)
{
    Diagnostic *diagnostic = item;
    g_free(diagnostic->message);
    g_free(diagnostic);
}

const char *severity_name(Severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : "warning";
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

G_GNUC_PRINTF(3, 0)
static void add(GPtrArray *diagnostics, Diagnostic added, const char *format, va_list arguments)
{
    added.message = g_strdup_vprintf(format, arguments);
    if (g_ptr_array_find_with_equal_func(diagnostics, &added, same_diagnostic, NULL))
        g_free(added.message);
    else
        g_ptr_array_add(diagnostics, g_memdup2(&added, sizeof added));
}

void diagnostics_add(GPtrArray *diagnostics, Severity severity, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, (Diagnostic){severity, span}, format, arguments);
    va_end(arguments);
}

void diagnostics_warn(GPtrArray *diagnostics, Rule rule, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, (Diagnostic){SEVERITY_WARNING, span, .name = rule_name(rule)}, format,
        arguments);
    va_end(arguments);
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
