/* A located error or warning. A list of them is a GPtrArray that owns its items. */
#pragma once

#include "core/model/document.h"
#include "core/model/rule.h"

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    Severity severity;
    Span span;
    char *message;
    const char *name; /* of a warning's Rule: static, so a job can pass it on; or NULL */
} Diagnostic;

/* "warning" or "error". */
const char *severity_name(Severity severity);

GPtrArray *diagnostics_new(void);
/* Adds nothing if the list already has this message at this place. */
void diagnostics_add(GPtrArray *diagnostics, Severity severity, Span span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void diagnostics_warn(GPtrArray *diagnostics, Rule rule, Span span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
unsigned diagnostics_count(const GPtrArray *diagnostics, Severity severity);
/* Borrowed; NULL if there are only warnings. */
const Diagnostic *diagnostics_first_error(const GPtrArray *diagnostics);
