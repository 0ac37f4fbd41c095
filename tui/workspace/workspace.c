#include "tui/workspace/private.h"

#include "tui/workspace/ini_file.h"
#include "tui/workspace/recent.h"
#include "tui/workspace/search_options.h"

#include <string.h>

static char *take_setting(const char *section, const char *key, const char *value, void *data)
{
    g_autofree char *name = g_ascii_strdown(key, -1);
    WorkspaceSettings *settings = data;
    guint64 number;
    SearchSettings search = {0};
    if (strcmp(section, "check") != 0)
        return NULL;
    bool is_number = g_ascii_string_to_unsigned(value, 10, 0, 1000000, &number, NULL);
    if (strcmp(name, "debounce-ms") == 0 && is_number)
        settings->debounce_ms = number;
    else if (strcmp(name, "time-limit") == 0 && is_number)
        settings->reach_seconds = (double)number;
    else if (strcmp(name, "memory-limit") == 0 && search_option_set(&search, name, value, NULL))
        settings->reach_bytes = search.bytes;
    else if (strcmp(name, "automatic") == 0 && (!strcmp(value, "yes") || !strcmp(value, "no")))
        settings->automatic = strcmp(value, "yes") == 0;
    else
        return g_strdup("not understood; [check] takes debounce-ms = N, time-limit = SECONDS, "
                        "memory-limit = SIZE and automatic = yes|no");
    return NULL;
}

static void read_settings(Workspace *workspace)
{
    workspace->settings =
        (WorkspaceSettings){.debounce_ms = 150, .reach_seconds = 5, .automatic = true};
    g_autofree char *path =
        g_build_filename(g_get_user_config_dir(), "tazone", "settings.ini", NULL);
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    ini_file_read(path, take_setting, &workspace->settings, problems);
    for (unsigned i = 0; i < problems->len; i++)
        workspace_say(workspace, TONE_WARNING, "%s", (const char *)problems->pdata[i]);
}

Workspace *workspace_new(void)
{
    Workspace *workspace = g_new0(Workspace, 1);
    workspace->models = g_ptr_array_new_with_free_func((GDestroyNotify)model_free);
    workspace->pool = job_pool_new();
    workspace->log = rows_new();
    read_settings(workspace);
    return workspace;
}

void workspace_free(Workspace *workspace)
{
    if (!workspace)
        return;
    g_ptr_array_unref(workspace->models);
    g_clear_pointer(&workspace->disk, disk_watch_free);
    job_pool_free(workspace->pool);
    g_ptr_array_unref(workspace->log);
    g_free(workspace);
}

WorkspaceSettings *workspace_settings(Workspace *workspace)
{
    return &workspace->settings;
}

Model *workspace_find(const Workspace *workspace, const char *path)
{
    g_autofree char *wanted = path_identity(path);
    for (unsigned i = 0; i < workspace->models->len; i++) {
        Model *model = workspace->models->pdata[i];
        g_autofree char *identity = model_path(model) ? path_identity(model_path(model)) : NULL;
        if (g_strcmp0(identity, wanted) == 0)
            return model;
    }
    return NULL;
}

Model *workspace_adopt(Workspace *workspace, ModelFile *file, Model *replaced)
{
    Model *model = model_new(workspace, file);
    unsigned index;
    if (replaced && g_ptr_array_find(workspace->models, replaced, &index)) {
        workspace->models->pdata[index] = model;
        model->company_said = replaced->company_said;
        model_free(replaced);
    } else {
        g_ptr_array_add(workspace->models, model);
    }
    workspace_switch(workspace, model);
    presence_notice(model);
    if (model_file_damage(file))
        workspace_say(workspace, TONE_BAD, "%s", model_file_damage(file));
    return model;
}

Model *workspace_open(Workspace *workspace, const char *path, GError **error)
{
    Model *model = path ? workspace_find(workspace, path) : NULL;
    if (!model) {
        bool exists = path && g_file_test(path, G_FILE_TEST_EXISTS);
        ModelFile *file = exists ? model_file_open_to_mend(path, error) : model_file_new(path);
        if (!file)
            return NULL;
        model = workspace_adopt(workspace, file, NULL);
        if (exists)
            recent_add(path);
        model_offer_recovery(model);
    }
    workspace_switch(workspace, model);
    return model;
}

bool workspace_reload(Workspace *workspace, Model *model, GError **error)
{
    ModelFile *file = model_file_open_to_mend(model_path(model), error);
    return file && workspace_adopt(workspace, file, model);
}

void workspace_close(Workspace *workspace, Model *model)
{
    bool was_current = model == workspace->current;
    g_ptr_array_remove(workspace->models, model);
    if (workspace->models->len == 0)
        workspace_open(workspace, NULL, NULL);
    else if (was_current)
        workspace_switch(workspace, workspace->models->pdata[workspace->models->len - 1]);
    workspace->changes |= CHANGED_MODELS;
}

void workspace_switch(Workspace *workspace, Model *model)
{
    workspace->current = model;
    workspace->changes |= ~(unsigned)CHANGED_LOG;
}

Model *workspace_current(const Workspace *workspace)
{
    return workspace->current;
}

const GPtrArray *workspace_models(const Workspace *workspace)
{
    return workspace->models;
}

unsigned workspace_descriptors(const Workspace *workspace, struct pollfd *fds, unsigned room)
{
    unsigned count = job_pool_descriptors(workspace->pool, fds, room);
    if (workspace->disk && count < room)
        fds[count++] = (struct pollfd){disk_watch_descriptor(workspace->disk), POLLIN};
    return count;
}

/* The sooner of a timeout, where -1 is none, and a monotonic time, where 0 is none. */
static int sooner(int timeout, int64_t due)
{
    if (!due)
        return timeout;
    int64_t left = due - g_get_monotonic_time();
    int until_due = left > 0 ? (int)((left + 999) / 1000) : 0;
    return timeout < 0 ? until_due : MIN(timeout, until_due);
}

int workspace_timeout(const Workspace *workspace)
{
    int timeout = job_pool_timeout(workspace->pool);
    if (workspace->current)
        timeout = sooner(timeout, checks_due(workspace->current->checks));
    return workspace->disk ? sooner(timeout, disk_watch_due(workspace->disk)) : timeout;
}

void workspace_dispatch(Workspace *workspace)
{
    if (workspace->current)
        checks_start_due(workspace->current->checks);
    job_pool_dispatch(workspace->pool);
    if (workspace->disk)
        disk_watch_dispatch(workspace->disk);
}

unsigned workspace_take_changes(Workspace *workspace)
{
    unsigned changes = workspace->changes;
    workspace->changes = 0;
    return changes;
}

void workspace_notice_disk(Workspace *workspace)
{
    if (workspace->disk)
        disk_watch_follow_models(workspace->disk);
    for (unsigned i = 0; i < workspace->models->len; i++) {
        Model *model = workspace->models->pdata[i];
        presence_notice(model);
        recovery_record_view(model);
        if (model->disk_change_said || !model_file_changed_on_disk(model->file))
            continue;
        model->disk_change_said = true;
        workspace_say(workspace, TONE_WARNING, "%s has changed on disk; reload reads it again",
                      model_title(model));
    }
}

const GPtrArray *workspace_log(const Workspace *workspace)
{
    return workspace->log;
}

Row *workspace_say(Workspace *workspace, Tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Row *row = rows_add_valist(workspace->log, tone, format, arguments);
    va_end(arguments);
    workspace->changes |= CHANGED_LOG;
    return row;
}
