#include "tui/access/preferences.h"

#include "tui/workspace/arguments.h"
#include "tui/workspace/ini_file.h"

static char *take_mode(Preferences *preferences, const char *value)
{
    g_autofree char *lower = g_ascii_strdown(value, -1);
    int mode = choice_index(MODE_CHOICES, lower);
    if (mode < 0)
        return g_strdup_printf("the mode is screen, reader or plain, not \"%s\"", value);
    preferences->mode = mode;
    return NULL;
}

static char *take_flag(bool *flag, const char *name, const char *value)
{
    g_autofree char *lower = g_ascii_strdown(value, -1);
    int answer = choice_index("no|yes|off|on|false|true", lower);
    if (answer < 0)
        return g_strdup_printf("%s is yes or no, not \"%s\"", name, value);
    *flag = answer % 2;
    return NULL;
}

static char *take_setting(const char *section, const char *name, const char *value, void *data)
{
    Preferences *preferences = data;
    g_autofree char *key = g_ascii_strdown(name, -1);
    if (!g_str_equal(section, "access"))
        return NULL;
    if (g_str_equal(key, "mode"))
        return take_mode(preferences, value);
    if (g_str_equal(key, "speech"))
        return take_flag(&preferences->speech, key, value);
    if (g_str_equal(key, "mouse"))
        return take_flag(&preferences->mouse, key, value);
    if (g_str_equal(key, "line-editing"))
        return take_flag(&preferences->line_editing, key, value);
    if (!g_str_equal(key, "keys"))
        return g_strdup_printf(
            "[access] has mode, speech, mouse, line-editing and keys, but no \"%s\"", name);
    g_free(preferences->keys);
    preferences->keys = g_strdup(value);
    return NULL;
}

/* The workspace has read the same file for its own section. */
static bool is_logged(const Workspace *workspace, const char *text)
{
    const GPtrArray *log = workspace_log(workspace);
    for (unsigned i = 0; i < log->len; i++)
        if (g_str_equal(((const Row *)log->pdata[i])->text, text))
            return true;
    return false;
}

Preferences preferences_load(Workspace *workspace)
{
    Preferences preferences = {.line_editing = true};
    g_autofree char *path =
        g_build_filename(g_get_user_config_dir(), "tazone", "settings.ini", NULL);
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    ini_file_read(path, take_setting, &preferences, problems);
    for (unsigned i = 0; i < problems->len; i++)
        if (!is_logged(workspace, problems->pdata[i]))
            workspace_say(workspace, TONE_WARNING, "%s", (char *)problems->pdata[i]);
    const char *mode = g_getenv("TAZONE_MODE");
    g_autofree char *problem = mode && *mode ? take_mode(&preferences, mode) : NULL;
    if (problem)
        workspace_say(workspace, TONE_WARNING, "TAZONE_MODE: %s", problem);
    return preferences;
}

void preferences_clear(Preferences *preferences)
{
    g_free(preferences->keys);
}
