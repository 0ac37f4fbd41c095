#include "tests/support/models.h"

#include "core/format/file.h"
#include "core/model/diagnostic.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

Document *document_from_file(const char *path)
{
    GError *error = NULL;
    g_autoptr(ModelFile) file = model_file_open(path, &error);
    if (!file)
        fail_test("%s", error->message);
    return document_copy(model_file_document(file));
}

Document *document_from_xta(const char *text)
{
    g_autoptr(Scratch) scratch = scratch_new();
    return document_from_file(scratch_write(scratch, "model.xta", text));
}

static const Diagnostic *first_error(const GPtrArray *diagnostics)
{
    const Diagnostic *error = diagnostics_first_error(diagnostics);
    if (!error)
        fail_test("it was refused without an error");
    return error;
}

Network *network_from_document(const Document *document)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    Network *network = network_new(document, NULL, diagnostics);
    if (!network) {
        const Diagnostic *error = first_error(diagnostics);
        const Element *element = document_find(document, error->span.element);
        fail_test("%s\nin: %s", error->message,
                  element ? element_text(element, error->span.field) : "the model");
    }
    return network;
}

Network *network_from_xta(const char *text)
{
    g_autoptr(Document) document = document_from_xta(text);
    return network_from_document(document);
}

Property *property_from_text(const Network *network, const char *formula)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    Property *property = property_new(network, formula, NO_ELEMENT, diagnostics);
    if (!property)
        fail_test("%s\nin: %s", first_error(diagnostics)->message, formula);
    return property;
}
