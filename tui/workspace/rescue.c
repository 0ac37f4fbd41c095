/* Copies of unsaved work, written when the program has to end without being able to ask. Each is a
 * model in a folder of its own, whose name starts with a hash of the original's path. */
#include "tui/workspace/private.h"

#include "tui/workspace/recent.h"

#include <glib/gstdio.h>

static char *folder_prefix(const Model *model)
{
    g_autofree char *path =
        model_path(model) ? g_canonicalize_filename(model_path(model), NULL) : g_strdup("");
    return g_strdup_printf("%08x-", g_str_hash(path));
}

static char *copy_path(const Model *model, const char *folder)
{
    g_autofree char *name =
        model_path(model) ? g_path_get_basename(model_path(model)) : g_strdup("untitled.xml");
    /* XML can hold any flat model, however broken its labels are. */
    const char *suffix = model_file_format(model->file) == FORMAT_XTA ? ".xml" : "";
    return g_strconcat(folder, "/", name, suffix, NULL);
}

void workspace_rescue(Workspace *workspace)
{
    g_autofree char *top = state_path("rescued");
    for (unsigned i = 0; i < workspace->models->len; i++) {
        Model *model = workspace->models->pdata[i];
        g_autofree char *prefix = folder_prefix(model);
        g_autofree char *folder = g_strconcat(top, "/", prefix, "XXXXXX", NULL);
        if (!model_is_modified(model) || g_mkdir_with_parents(top, 0700) != 0 || !g_mkdtemp(folder))
            continue;
        g_autofree char *path = copy_path(model, folder);
        model_file_save(model->file, path, SAVE_OVERWRITING, NULL, NULL);
    }
}

void model_offer_rescued(const Model *model)
{
    g_autofree char *top = state_path("rescued");
    g_autofree char *prefix = folder_prefix(model);
    g_autoptr(GDir) folders = g_dir_open(top, 0, NULL);
    GStatBuf original = {0}, copy;
    if (model_path(model))
        g_stat(model_path(model), &original);
    for (const char *name; folders && (name = g_dir_read_name(folders));) {
        g_autofree char *folder = g_build_filename(top, name, NULL);
        g_autofree char *path = copy_path(model, folder);
        if (g_str_has_prefix(name, prefix) && g_stat(path, &copy) == 0 &&
            copy.st_mtime >= original.st_mtime)
            workspace_say(model->workspace, TONE_WARNING, "unsaved edits were rescued to %s", path)
                ->command = g_strconcat("open-file ", path, NULL);
    }
}
