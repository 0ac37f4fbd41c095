/* Bringing components in from other models, and sending drawings out. */
#include "tui/commands/private.h"

#include "core/refactor/refactor.h"
#include "tui/workspace/arguments.h"
#include "tui/workspace/drawing.h"
#include "tui/workspace/words.h"

/* An open model is taken as it is now; any other is read into *opened. */
static const Document *other_model(const Call *call, const char *argument, ModelFile **opened,
                                   GError **error)
{
    g_autofree char *path = path_from_argument(argument);
    const Model *model = workspace_find(call->workspace, path);
    if (model)
        return model_document(model);
    *opened = model_file_open(path, error);
    return *opened ? model_file_document(*opened) : NULL;
}

static Reply *offer_imports(const Call *call)
{
    g_autoptr(ModelFile) file = NULL;
    GError *error = NULL;
    const Document *source = other_model(call, call->arguments[0], &file, &error);
    if (!source)
        return reply_error(error);
    g_autoptr(GPtrArray) components = element_children(document_model(source), ELEMENT_COMPONENT);
    Reply *reply = reply_list("Components for import-component NAME %s", call->arguments[0]);
    for (unsigned i = 0; i < components->len; i++) {
        g_autofree char *name = element_name(source, components->pdata[i]);
        g_autofree char *arguments = g_strconcat(name, " ", call->arguments[0], NULL);
        reply_offer(reply, name, "import-component", arguments);
    }
    return reply;
}

static Reply *import_component(const Call *call)
{
    Model *model = call->model;
    g_autoptr(ModelFile) file = NULL;
    GError *error = NULL;
    const Document *source = other_model(call, call->arguments[1], &file, &error);
    if (!source)
        return reply_error(error);
    Reply *failure = NULL;
    const Element *component = find_component(source, call->arguments[0], &failure);
    if (!component)
        return failure;
    g_autoptr(GPtrArray) edits =
        refactor_import_declarations(source, component->id, model_document(model), &error);
    if (!edits)
        return reply_error(error);
    ElementId added = edit_copy_component(model_begin(model, "import component"), component);
    if (added == NO_ELEMENT) {
        model_abandon(model);
        return reply_failed("this kind of model cannot hold that component");
    }
    model_apply_edits(model, edits);
    model_commit(model);
    Reply *reply =
        reply_about(model,
                    model_is_project(model) ? "imported, without an instance yet: component"
                                            : "imported, without a process yet: component",
                    added);
    if (edits->len > 0)
        rows_add(reply->rows, TONE_QUIET, "the global declarations that it needs came along");
    return reply;
}

static GPtrArray *open_component_alone(const Model *model)
{
    GPtrArray *one = g_ptr_array_new();
    g_ptr_array_add(one, (Element *)model_component(model));
    return one;
}

static DrawingOptions drawing_options(const Call *call, const char *format)
{
    return (DrawingOptions){.format = choice_index(DRAWING_FORMATS, format),
                            .detail = DETAIL_FULL,
                            .look.ascii = workspace_settings(call->workspace)->ascii};
}

static Reply *draw(const Call *call)
{
    DrawingOptions options = drawing_options(call, "text");
    if (call->arguments[0])
        options.detail = choice_index(DRAWING_DETAILS, call->arguments[0]);
    g_autoptr(GPtrArray) one = open_component_alone(call->model);
    g_autofree char *text = g_strchomp(drawing_text(model_document(call->model), one, &options));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Reply *reply = reply_list("%s", *lines ? *lines : "");
    for (char **line = lines; *line && line[1]; line++)
        rows_add(reply->rows, TONE_PLAIN, "%s", line[1]);
    return reply;
}

static Reply *export_components(const Call *call, const GPtrArray *components)
{
    DrawingOptions options = drawing_options(call, call->arguments[0]);
    g_autofree char *folder = path_from_argument(call->arguments[1]);
    GError *error = NULL;
    if (!drawing_write_folder(model_document(call->model), components, &options, folder, &error))
        return reply_error(error);
    g_autofree char *count = words_count(components->len, "file");
    return reply_done("wrote %s into %s", count, folder);
}

static Reply *export_open(const Call *call)
{
    g_autoptr(GPtrArray) one = open_component_alone(call->model);
    return export_components(call, one);
}

static Reply *export_all(const Call *call)
{
    g_autoptr(GPtrArray) all =
        element_children(element_of(call->model, MODEL_ELEMENT), ELEMENT_COMPONENT);
    return export_components(call, all);
}

static const Command COMMANDS[] = {
    {"import",
     "list the components of another model, to choose one to import",
     {{"PATH", ARGUMENT_PATH}},
     {{"v", KEYS_PROJECT}},
     .run = offer_imports},
    {"import-component",
     "copy a component from another model, with the global declarations that it needs",
     {{"NAME", ARGUMENT_TEXT}, {"PATH", ARGUMENT_PATH}},
     .run = import_component},
    {"draw",
     "show the open component as a text drawing",
     {{"DETAIL", ARGUMENT_CHOICE, true, DRAWING_DETAILS}},
     .disabled = needs_component,
     .run = draw},
    {"export",
     "write a figure of the open component into a folder, named after the component",
     {{"FORMAT", ARGUMENT_CHOICE, .choices = DRAWING_FORMATS}, {"FOLDER", ARGUMENT_PATH}},
     .disabled = needs_component,
     .run = export_open},
    {"export-all",
     "write a figure of every component into a folder",
     {{"FORMAT", ARGUMENT_CHOICE, .choices = DRAWING_FORMATS}, {"FOLDER", ARGUMENT_PATH}},
     .disabled = needs_component,
     .run = export_all},
};
DEFINE_GROUP(EXCHANGE_COMMANDS, "Importing and exporting", COMMANDS);
