#include "tui/batch/diagnostics.h"

#include "core/diagram/text.h"
#include "tui/batch/output.h"
#include "tui/workspace/words.h"

#include <string.h>

static char *printable_part(const char *text, uint32_t start, uint32_t end)
{
    g_autofree char *part = g_strndup(text + start, end - start);
    return printable(part);
}

static uint32_t character_start(const char *text, uint32_t offset)
{
    while (offset > 0 && (text[offset] & 0xc0) == 0x80)
        offset--;
    return offset;
}

/* Of a very long line, only the part around the fault is shown. */
static void print_excerpt(const char *text, Span span)
{
    enum { CONTEXT = 60 };
    LineExtent line = text_line_at(text, span.start);
    uint32_t start = MIN(span.start, line.end);
    uint32_t indented = line.start + strspn(text + line.start, " \t");
    uint32_t from = MIN(indented, start);
    uint32_t left = start - from > CONTEXT ? character_start(text, start - CONTEXT) : from;
    uint32_t right = character_start(text, MIN(line.end, start + 2 * CONTEXT));
    uint32_t end = CLAMP(span.end, start, right);
    g_autofree char *before = printable_part(text, left, start);
    g_autofree char *fault = printable_part(text, start, end);
    g_autofree char *after = printable_part(text, end, right);
    const char *cut = left > from ? "..." : "";
    g_autofree char *tildes = g_strnfill(MAX(text_columns(fault), 1) - 1, '~');
    fprintf(stderr, "    %s%s%s%s%s\n    %*s^%s\n", cut, before, fault, after,
            right < line.end ? "..." : "", text_columns(cut) + text_columns(before), "", tildes);
}

char *diagnostic_heading(ModelFile *file, const Diagnostic *diagnostic, const char *formula)
{
    const Document *document = model_file_document(file);
    const char *severity = severity_name(diagnostic->severity);
    Span span = diagnostic->span;
    const Element *element = document_find(document, span.element);
    FilePosition position = {.path = model_file_path(file)};
    if (element) {
        model_file_locate(file, span, &position);
    } else if (formula) {
        LineExtent line = text_line_at(formula, span.start);
        unsigned column = g_utf8_strlen(formula + line.start, span.start - line.start) + 1;
        position = (FilePosition){"<command line>", line.number, column};
    }
    GString *heading = g_string_new(position.path ? position.path : model_file_path(file));
    if (position.line)
        g_string_append_printf(heading, ":%u:%u", position.line, position.column);
    g_string_append_printf(heading, ": %s: %s", severity, diagnostic->message);
    g_autofree char *place = words_place(document, span);
    if (element)
        g_string_append_printf(heading, " [%s]", place);
    return g_string_free(heading, FALSE);
}

void print_diagnostic(ModelFile *file, const Diagnostic *diagnostic, const char *formula)
{
    g_autofree char *heading = diagnostic_heading(file, diagnostic, formula);
    print_line(stderr, "%s", heading);
    Span span = diagnostic->span;
    const Element *element = document_find(model_file_document(file), span.element);
    const char *text = formula;
    if (element)
        text = span.field == WHOLE_ELEMENT ? NULL : element_text(element, span.field);
    if (text && *text && !field_is_reference(span.field))
        print_excerpt(text, span);
}
