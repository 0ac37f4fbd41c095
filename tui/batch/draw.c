/* `tazone draw`: the components as text or as figures. */
#include "tui/batch/batch.h"

#include "core/model/names.h"
#include "tui/workspace/arguments.h"
#include "tui/workspace/drawing.h"

#include <string.h>

/* Keeps those of this name, and returns the names of the others. */
static char *keep_named(const Document *document, GPtrArray *components, const char *wanted)
{
    GString *others = g_string_new(NULL);
    for (unsigned i = 0; i < components->len;) {
        g_autofree char *name = element_name(document, components->pdata[i]);
        if (strcmp(name, wanted) == 0) {
            i++;
            continue;
        }
        g_string_append_printf(others, "%s%s", others->len ? ", " : "", name);
        g_ptr_array_remove_index(components, i);
    }
    return g_string_free(others, FALSE);
}

ExitStatus batch_draw(const Options *options)
{
    const char *path = options->operands->pdata[0];
    g_autoptr(ModelFile) file = open_or_complain(path);
    if (!file)
        return EXIT_INVALID;
    const Document *document = model_file_document(file);
    g_autoptr(GPtrArray) components = element_children(document_model(document), ELEMENT_COMPONENT);
    if (components->len == 0)
        return print_failure(path, "it has no component to draw");
    g_autofree char *others =
        options->component ? keep_named(document, components, options->component) : NULL;
    if (components->len == 0)
        return print_failure(path, "it has no component %s, only %s", options->component, others);

    DrawingOptions drawing = {
        .format = options->format ? choice_index(DRAWING_FORMATS, options->format) : DRAWING_TEXT,
        .detail = options->detail ? choice_index(DRAWING_DETAILS, options->detail) : DETAIL_FULL,
        .look.ascii = options->ascii,
        .declarations = options->declarations};
    if (options->output) {
        g_autoptr(GError) error = NULL;
        return drawing_write_folder(document, components, &drawing, options->output, &error)
                   ? EXIT_FINE
                   : print_failure("tazone", "%s", error->message);
    }
    g_autofree char *text = drawing_text(document, components, &drawing);
    fputs(text, stdout);
    return EXIT_FINE;
}
