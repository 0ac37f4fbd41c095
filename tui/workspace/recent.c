#include "tui/workspace/recent.h"

#include <glib/gstdio.h>

enum { MOST_RECENT = 30 };
/* Then one file: URI on each line, which can spell any bytes that a path may hold. */
static const char HEADING[] = "tazone recent files 1\n";

char *state_path(const char *name)
{
    return g_build_filename(g_get_user_state_dir(), "tazone", name, NULL);
}

GPtrArray *recent_paths(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *list = state_path("recent");
    g_autofree char *text = NULL;
    if (!g_file_get_contents(list, &text, NULL, NULL))
        return paths;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *path = g_filename_from_uri(*line, NULL, NULL);
        if (path)
            g_ptr_array_add(paths, path);
    }
    return paths;
}

void recent_add(const char *path)
{
    g_autoptr(GPtrArray) paths = recent_paths();
    char *absolute = g_canonicalize_filename(path, NULL);
    unsigned old;
    if (g_ptr_array_find_with_equal_func(paths, absolute, g_str_equal, &old))
        g_ptr_array_remove_index(paths, old);
    g_ptr_array_insert(paths, 0, absolute);
    g_autoptr(GString) text = g_string_new(HEADING);
    for (unsigned i = 0; i < paths->len && i < MOST_RECENT; i++) {
        g_autofree char *uri = g_filename_to_uri(paths->pdata[i], NULL, NULL);
        g_string_append_printf(text, "%s\n", uri ? uri : "");
    }
    g_autofree char *folder = state_path(NULL);
    g_autofree char *list = state_path("recent");
    g_mkdir_with_parents(folder, 0700);
    /* Not worth waiting for the disk, as an atomic replacement would. */
    g_unlink(list);
    g_file_set_contents_full(list, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE, 0600,
                             NULL);
}

char *path_identity(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : g_canonicalize_filename(path, NULL);
}
