/* `tazone convert`: saves a model in another format. */
#include "tui/batch/batch.h"

#include "core/export/flat.h"
#include "core/hierarchy/hierarchy.h"
#include "core/refactor/restructure.h"

static bool make_project(Document *document, const char *path, GPtrArray *notes, GError **error)
{
    g_autoptr(History) history = history_new(document);
    history_begin(history, "make project");
    bool made = restructure_make_project(history, notes, error);
    history_commit(history);
    if (!made)
        g_prefix_error(error, "%s: error: ", path);
    return made;
}

static bool convert(ModelFile *file, const char *to, GPtrArray *notes, GError **error)
{
    Document *document = model_file_document(file);
    bool to_project = format_of_path(to) == FORMAT_PROJECT;
    if (document_is_project(document) && !to_project)
        return flatten_to_file(document, to, SAVE_OVERWRITING, notes, error);
    if (!document_is_project(document) && to_project &&
        !make_project(document, model_file_path(file), notes, error))
        return false;
    return model_file_save(file, to, SAVE_OVERWRITING, notes, error);
}

ExitStatus batch_convert(const Options *options)
{
    const char *to = options->operands->pdata[1];
    g_autoptr(ModelFile) file = open_or_complain(options->operands->pdata[0]);
    if (!file)
        return EXIT_INVALID;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    convert(file, to, notes, &error);
    return print_save(to, notes, error);
}
