/* Opening, saving and closing models. A command whose name ends in ! does not ask. */
#include "tui/commands/instances.h"

#include "tui/workspace/recent.h"

#include <string.h>

Reply *files_open(const Call *call, const char *path, const char *verb)
{
    GError *error = NULL;
    Model *blank = !model_path(call->model) && model_is_untouched(call->model) ? call->model : NULL;
    const Model *opened = workspace_open(call->workspace, path, &error);
    if (!opened)
        return reply_error(error);
    if (blank) {
        commands_forget_model(call->commands, blank);
        workspace_close(call->workspace, blank);
    }
    return reply_done("%s %s", verb, model_title(opened));
}

static Reply *new_model(const Call *call)
{
    g_autofree char *path = path_from_argument(call->arguments[0]);
    if (path && (g_file_test(path, G_FILE_TEST_EXISTS) || workspace_find(call->workspace, path)))
        return reply_failed("%s exists already; open-file opens it", path);
    return files_open(call, path, "started");
}

static Reply *open_file(const Call *call)
{
    g_autofree char *path = path_from_argument(call->arguments[0]);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && !workspace_find(call->workspace, path))
        return reply_failed("there is no file %s; new starts one", path);
    return files_open(call, path, "opened");
}

static Reply *recent(G_GNUC_UNUSED const Call *call)
{
    g_autoptr(GPtrArray) paths = recent_paths();
    Reply *reply = reply_list("Recent files");
    for (unsigned i = 0; i < paths->len; i++)
        if (g_file_test(paths->pdata[i], G_FILE_TEST_EXISTS))
            reply_offer(reply, paths->pdata[i], "open-file", paths->pdata[i]);
    return reply;
}

static Reply *list_models(const Call *call)
{
    const GPtrArray *models = workspace_models(call->workspace);
    Reply *reply = reply_list("Open models");
    for (unsigned i = 0; i < models->len; i++) {
        const Model *model = models->pdata[i];
        rows_add(reply->rows, TONE_PLAIN, "%u  %s%s%s", i + 1,
                 model_path(model) ? model_path(model) : model_title(model),
                 model_is_modified(model) ? ", modified" : "",
                 model == call->model ? ", current" : "")
            ->command = g_strdup_printf("switch %u", i + 1);
    }
    return reply;
}

static Model *model_named(const Call *call, const char *name)
{
    const GPtrArray *models = workspace_models(call->workspace);
    guint64 number;
    unsigned index = 0;
    g_ptr_array_find((GPtrArray *)models, call->model, &index);
    if (!name)
        return models->pdata[(index + 1) % models->len];
    if (g_ascii_string_to_unsigned(name, 10, 1, models->len, &number, NULL))
        return models->pdata[number - 1];
    Model *found = workspace_find(call->workspace, name);
    for (unsigned i = 0; !found && i < models->len; i++)
        if (strcmp(model_title(models->pdata[i]), name) == 0)
            found = models->pdata[i];
    return found;
}

static Reply *switch_model(const Call *call)
{
    Model *model = model_named(call, call->arguments[0]);
    if (!model)
        return reply_failed("no open model is \"%s\"; models lists them", call->arguments[0]);
    workspace_switch(call->workspace, model);
    return reply_done("now in %s", model_title(model));
}

static Reply *ask_before_overwriting(const Model *model, const char *path)
{
    if (path)
        return reply_taken(path, "save!", path);
    Reply *reply = reply_question("%s has changed on disk. Overwrite it?", model_title(model));
    /* First, so that a hasty Enter costs nobody's work. */
    reply_offer(reply, "name another place", "save-as", NULL);
    reply_offer(reply, "overwrite it", "save!", NULL);
    reply_offer(reply, "reload it and lose the edits here", "reload!", NULL);
    reply_offer(reply, "cancel", NULL, NULL);
    return reply;
}

/* After a full disk or a read-only folder. */
static Reply *offer_other_places(const GError *error, const char *path)
{
    const char *const places[][2] = {{"home folder", g_get_home_dir()},
                                     {"temporary folder", g_get_tmp_dir()}};
    Reply *reply =
        reply_question("%s.%s Save elsewhere?", error->message,
                       error->code == FORMAT_ERROR_IO ? " Nothing was overwritten." : "");
    g_autofree char *name = g_path_get_basename(path),
                    *failed = g_canonicalize_filename(path, NULL);
    reply_offer(reply, "name another place", "save-as", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *other = g_build_filename(places[i][1], name, NULL);
        g_autofree char *text = g_strdup_printf("%s: %s", places[i][0], other);
        if (strcmp(other, failed) != 0)
            reply_offer(reply, text, "save", other);
    }
    reply_offer(reply, "cancel", NULL, NULL);
    return reply;
}

static Reply *save_model(Workspace *workspace, Model *model, const char *argument, SaveMode mode)
{
    g_autofree char *path = path_from_argument(argument);
    const Model *holder = path ? workspace_find(workspace, path) : NULL;
    if (holder && holder != model)
        return reply_failed("%s is open as another model; close that first", path);
    if (!path && !model_path(model))
        return reply_failed("%s has no file yet; give it one with save PATH", model_title(model));
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    if (!model_save(model, path, mode, notes, &error)) {
        if (g_error_matches(error, FORMAT_ERROR, FORMAT_ERROR_NEEDS_FLAT)) {
            workspace_switch(workspace, model);
            return offer_project_saves(model, holder ? NULL : path);
        }
        bool unwritable = g_error_matches(error, FORMAT_ERROR, FORMAT_ERROR_IO) ||
                          g_error_matches(error, FORMAT_ERROR, FORMAT_ERROR_UNFINISHED);
        if (!unwritable && !g_error_matches(error, FORMAT_ERROR, FORMAT_ERROR_CONFLICT))
            return reply_error(g_steal_pointer(&error));
        workspace_switch(workspace, model);
        if (unwritable)
            return offer_other_places(error, path ? path : model_path(model));
        return ask_before_overwriting(model, holder ? NULL : path);
    }
    return reply_with_notes(reply_done("saved %s", model_path(model)), notes);
}

static Reply *save(const Call *call)
{
    return save_model(call->workspace, call->model, call->arguments[0], SAVE_CAREFULLY);
}

static Reply *save_anyway(const Call *call)
{
    return save_model(call->workspace, call->model, call->arguments[0], SAVE_OVERWRITING);
}

static char *suggest_first_path(const Call *call)
{
    return model_path(call->model)
               ? NULL
               : g_strdup(model_is_project(call->model) ? "untitled" : "untitled.xml");
}

static char *suggest_present_path(const Call *call)
{
    const char *path = model_path(call->model);
    return path ? printable(path) : suggest_first_path(call);
}

static Reply *ask_before_losing(const Model *model, const char *saving, const char *discarding)
{
    Reply *reply = reply_question("%s has unsaved changes.", model_title(model));
    if (saving && model_path(model))
        reply_offer(reply, "save them", saving, NULL);
    else if (saving)
        reply_offer(reply, "save them under a name first", "save-as", NULL);
    reply_offer(reply, "discard them", discarding, NULL);
    reply_offer(reply, "cancel", NULL, NULL);
    return reply;
}

static const char *way_back(const Model *model)
{
    return model_is_modified(model) ? "; discarded lists the unsaved edits, to bring back" : "";
}

static Reply *close_anyway(const Call *call)
{
    Reply *reply = reply_done("closed %s%s", model_title(call->model), way_back(call->model));
    commands_forget_model(call->commands, call->model);
    workspace_close(call->workspace, call->model);
    return reply;
}

static Reply *close_model(const Call *call)
{
    return model_is_modified(call->model) ? ask_before_losing(call->model, "save-close", "close!")
                                          : close_anyway(call);
}

static Reply *save_and_close(const Call *call)
{
    g_autoptr(Reply) reply = save_model(call->workspace, call->model, NULL, SAVE_CAREFULLY);
    return reply->kind == REPLY_DONE ? close_anyway(call) : g_steal_pointer(&reply);
}

static const char *needs_file(const Call *call)
{
    return model_path(call->model) ? NULL : "the model has no file yet";
}

static Reply *reload_anyway(const Call *call)
{
    GError *error = NULL;
    const char *note = way_back(call->model);
    commands_forget_model(call->commands, call->model);
    return workspace_reload(call->workspace, call->model, &error)
               ? reply_done("reloaded %s%s", model_title(workspace_current(call->workspace)), note)
               : reply_error(error);
}

static Reply *reload(const Call *call)
{
    return model_is_modified(call->model) ? ask_before_losing(call->model, NULL, "reload!")
                                          : reload_anyway(call);
}

static Reply *quit_anyway(G_GNUC_UNUSED const Call *call)
{
    return reply_new(REPLY_QUIT);
}

static GPtrArray *modified_models(const Workspace *workspace)
{
    const GPtrArray *models = workspace_models(workspace);
    GPtrArray *modified = g_ptr_array_new();
    for (unsigned i = 0; i < models->len; i++)
        if (model_is_modified(models->pdata[i]))
            g_ptr_array_add(modified, models->pdata[i]);
    return modified;
}

static Reply *quit(const Call *call)
{
    g_autoptr(GPtrArray) modified = modified_models(call->workspace);
    if (modified->len == 0)
        return quit_anyway(call);
    if (!model_path(modified->pdata[0]))
        workspace_switch(call->workspace, modified->pdata[0]);
    Reply *reply = ask_before_losing(modified->pdata[0], "save-quit", "quit!");
    if (modified->len > 1) {
        g_free(reply->title);
        reply->title = g_strdup_printf("%u models have unsaved changes.", modified->len);
    }
    return reply;
}

static Reply *save_and_quit(const Call *call)
{
    g_autoptr(GPtrArray) modified = modified_models(call->workspace);
    for (unsigned i = 0; i < modified->len; i++) {
        g_autoptr(Reply) reply =
            save_model(call->workspace, modified->pdata[i], NULL, SAVE_CAREFULLY);
        if (reply->kind != REPLY_DONE)
            return g_steal_pointer(&reply);
    }
    return quit_anyway(call);
}

static const Command COMMANDS[] = {
    {"new",
     "start another model; a PATH without an extension starts a project",
     {{"PATH", ARGUMENT_PATH, .optional = true}},
     {{"N", KEYS_ANYWHERE}},
     .run = new_model},
    {"open-file",
     "open another model beside this one",
     {{"PATH", ARGUMENT_PATH}},
     {{"o", KEYS_ANYWHERE}},
     .run = open_file},
    {"recent", "list the files that were opened last", .keys = {{"O", KEYS_ANYWHERE}},
     .run = recent},
    {"models", "list the open models", .keys = {{"B", KEYS_ANYWHERE}}, .run = list_models},
    {"switch",
     "go to an open model by its number or name, or to the next one",
     {{"MODEL", ARGUMENT_MODEL, .optional = true}},
     .run = switch_model},
    {"save",
     "save the model; under PATH, in the format that PATH names",
     {{"PATH", ARGUMENT_PATH, .optional = true}},
     {{"s", KEYS_ANYWHERE, .hint = "save"}, {"C-s", KEYS_ANYWHERE | KEYS_TEXT}},
     .run = save,
     .suggest = suggest_first_path},
    {"save-as",
     "save the model under another name or in another format",
     {{"PATH", ARGUMENT_PATH}},
     {{"V", KEYS_ANYWHERE}},
     .run = save,
     .suggest = suggest_present_path},
    {"save!",
     "save, even over a file that exists or has changed on disk",
     {{"PATH", ARGUMENT_PATH, .optional = true}},
     .run = save_anyway},
    {"reload", "read the file again", .disabled = needs_file, .run = reload},
    {"reload!", "read the file again, losing unsaved changes", .disabled = needs_file,
     .run = reload_anyway},
    {"close", "close the model", .keys = {{"X", KEYS_ANYWHERE}}, .run = close_model},
    {"close!", "close the model, losing unsaved changes", .run = close_anyway},
    {"save-close", "save the model and close it", .run = save_and_close},
    {"quit", "leave the program",
     .keys = {{"q", KEYS_ANYWHERE, .hint = "quit"}, {"C-q", KEYS_ANYWHERE | KEYS_TEXT}},
     .run = quit},
    {"quit!", "leave the program, losing unsaved changes", .run = quit_anyway},
    {"save-quit", "save every modified model and leave", .run = save_and_quit},
};
DEFINE_GROUP(FILE_COMMANDS, "Files", COMMANDS);
