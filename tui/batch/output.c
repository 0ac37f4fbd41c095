#include "tui/batch/output.h"

#include "tui/batch/progress_line.h"
#include "tui/workspace/stepper.h"

ExitStatus exit_worse(ExitStatus a, ExitStatus b)
{
    return a == EXIT_INVALID || b == EXIT_INVALID ? EXIT_INVALID : MAX(a, b);
}

ExitStatus exit_status_of(AnswerStatus status)
{
    switch (status) {
    case STATUS_SATISFIED:
    case STATUS_VALUE:
        return EXIT_FINE;
    case STATUS_NOT_SATISFIED:
        return EXIT_NOT_SATISFIED;
    case STATUS_INVALID:
        return EXIT_INVALID;
    default:
        return EXIT_UNDECIDED;
    }
}

void print_line(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = printable(text);
    progress_line_erase();
    fprintf(stream, "%s\n", safe);
}

ExitStatus print_failure(const char *who, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    print_line(stderr, "%s: error: %s", who, text);
    return EXIT_INVALID;
}

ModelFile *open_or_complain(const char *path)
{
    g_autoptr(GError) error = NULL;
    ModelFile *file = model_file_open(path, &error);
    if (!file)
        print_line(stderr, "%s", error->message);
    return file;
}

ExitStatus print_save(const char *path, const GPtrArray *notes, const GError *error)
{
    if (error) {
        print_line(stderr, "%s", error->message);
        return EXIT_INVALID;
    }
    for (unsigned i = 0; i < notes->len; i++)
        print_line(stderr, "%s: warning: %s", path, (const char *)notes->pdata[i]);
    return EXIT_FINE;
}

static void print_rows(FILE *stream, const char *indent, GPtrArray *rows)
{
    for (unsigned i = 0; i < rows->len; i++)
        fprintf(stream, "%s%s\n", indent, ((const Row *)rows->pdata[i])->text);
    g_ptr_array_unref(rows);
}

void print_trace(FILE *stream, const Document *document, const Answer *answer)
{
    g_autoptr(Stepper) stepper = stepper_open(document, answer->trace, answer->message);
    for (unsigned position = 0; position <= stepper_last(stepper); position++)
        print_rows(stream, "  ", stepper_step_rows(stepper, position));
    stepper_go(stepper, stepper_last(stepper));
    fputs("  the last state:\n", stream);
    print_rows(stream, "       ", stepper_value_rows(stepper));
}

void write_json(FILE *stream, json_t *object)
{
    progress_line_erase();
    json_dumpf(object, stream, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    fputc('\n', stream);
    json_decref(object);
}

void print_json(json_t *object)
{
    write_json(stdout, object);
}
