/* Writing a flat copy of a project, which never counts as saving it. */
#include "core/export/flat.h"
#include "tui/commands/instances.h"

#include <string.h>

/* The caller frees it. */
static char *without_extension(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    return g_strndup(path, strlen(path) - (dot && dot != name ? strlen(dot) : 0));
}

Reply *offer_project_saves(const Model *model, const char *path)
{
    g_autofree char *folder = without_extension(path ? path : model_path(model));
    g_autofree char *saving = g_strconcat("save it as the folder ", folder, NULL);
    Reply *reply = reply_question("A project is a folder; %s can hold only a flat model.",
                                  path ? path : model_title(model));
    reply_offer(reply, saving, "save", folder);
    if (path)
        reply_offer(reply, "write a flattened copy there, which does not save the project",
                    "flatten", path);
    reply_offer(reply, "cancel", NULL, NULL);
    return reply;
}

static Reply *write_flat(const Call *call, SaveMode mode)
{
    g_autofree char *path = path_from_argument(call->arguments[0]);
    if (format_of_path(path) == FORMAT_PROJECT)
        return reply_failed("give a name that ends in .xml or .xta");
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    if (flatten_to_file(model_document(call->model), path, mode, notes, &error))
        return reply_with_notes(
            reply_done("wrote a flattened copy to %s%s", path,
                       model_is_modified(call->model) ? "; the project is still unsaved" : ""),
            notes);
    if (!g_error_matches(error, FORMAT_ERROR, FORMAT_ERROR_CONFLICT))
        return reply_error(g_steal_pointer(&error));
    return reply_taken(path, "flatten!", path);
}

static Reply *flatten(const Call *call)
{
    return write_flat(call, SAVE_CAREFULLY);
}

static Reply *flatten_anyway(const Call *call)
{
    return write_flat(call, SAVE_OVERWRITING);
}

static const Command COMMANDS[] = {
    {"flatten",
     "write the project as a flat model for UPPAAL; that does not save it",
     {{"PATH", ARGUMENT_PATH}},
     .disabled = needs_project,
     .run = flatten},
    {"flatten!",
     "write the flat model, even over a file that exists",
     {{"PATH", ARGUMENT_PATH}},
     .disabled = needs_project,
     .run = flatten_anyway},
};
DEFINE_GROUP(FLATTENING_COMMANDS, "Flattening a project", COMMANDS);
