/* `tazone check`: the errors and warnings of models. */
#include "tui/batch/batch.h"

#include "core/model/names.h"
#include "tui/batch/diagnostics.h"
#include "tui/batch/trial.h"
#include "tui/batch/waiting.h"
#include "tui/views/json_values.h"
#include "tui/workspace/row.h"

typedef struct {
    const char *path;
    ModelFile *file;
    bool json, uppaal;
    ExitStatus status;
} Listening;

static json_t *json_of_message(const char *path, Severity severity, const char *message)
{
    json_t *object = json_object();
    json_set_text(object, "model", path);
    json_set_text(object, "severity", severity_name(severity));
    json_set_text(object, "message", message);
    return object;
}

static void set_place(json_t *object, ModelFile *file, Span span)
{
    const Document *document = model_file_document(file);
    const Element *element = document_find(document, span.element);
    FilePosition position;
    if (!element)
        return;
    if (model_file_locate(file, span, &position)) {
        json_set_text(object, "file", position.path);
        json_object_set_new(object, "line", json_integer(position.line));
        json_object_set_new(object, "column", json_integer(position.column));
    }
    for (; element->parent; element = element->parent) {
        g_autofree char *name = element_name(document, element);
        json_set_text(object, element->kind == ELEMENT_COMPONENT ? "component" : "element", name);
    }
    if (span.field != WHOLE_ELEMENT)
        json_set_text(object, "field", field_name(span.field));
}

static void on_checked(GPtrArray *diagnostics, bool valid, G_GNUC_UNUSED const GArray *used,
                       void *data)
{
    Listening *listening = data;
    model_file_faults(listening->file, diagnostics);
    if (listening->uppaal)
        model_file_find_unfiled_patterns(listening->file, diagnostics);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        print_diagnostic(listening->file, diagnostic, NULL);
        if (!listening->json)
            continue;
        json_t *object =
            json_of_message(listening->path, diagnostic->severity, diagnostic->message);
        json_set_text(object, "name", diagnostic->name);
        set_place(object, listening->file, diagnostic->span);
        print_json(object);
    }
    if (!valid || diagnostics_count(diagnostics, SEVERITY_ERROR))
        listening->status = EXIT_INVALID;
}

static void on_ended(const char *failure, void *data)
{
    Listening *listening = data;
    if (!failure)
        return;
    print_failure(listening->path, "%s", failure);
    if (listening->json)
        print_json(json_of_message(listening->path, SEVERITY_ERROR, failure));
    listening->status = exit_worse(listening->status, EXIT_UNDECIDED);
}

static ExitStatus check_model(const Options *options, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ModelFile) file =
        (options->operands->len > 1 ? open_after_trial : model_file_open)(path, &error);
    if (!file) {
        print_line(stderr, "%s", error->message);
        if (options->json)
            print_json(json_of_message(path, SEVERITY_ERROR, error->message));
        return EXIT_INVALID;
    }
    Listening listening = {
        .path = path, .file = file, .json = options->json, .uppaal = options->uppaal};
    JobRequest request = {.kind = JOB_CHECK,
                          .document = model_file_document(file),
                          .overrides = (const char *const *)options->overrides->pdata,
                          .only_uppaal = options->uppaal};
    JobListener listener = {.checked = on_checked, .ended = on_ended, .data = &listening};
    wait_for_job(&request, &listener, &(JobWaiting){0});
    return listening.status;
}

ExitStatus batch_check(const Options *options)
{
    ExitStatus status = EXIT_FINE;
    for (unsigned i = 0; i < options->operands->len && (i == 0 || !why_to_stop()); i++)
        status = exit_worse(status, check_model(options, options->operands->pdata[i]));
    return status;
}
