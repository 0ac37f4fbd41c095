#include "tui/screen/widgets/outside_editor.h"

#include <glib/gstdio.h>

static const char *editor_command(void)
{
    const char *visual = g_getenv("VISUAL"), *editor = g_getenv("EDITOR");
    return visual && *visual ? visual : editor && *editor ? editor : "vi";
}

char *edit_outside(Terminal *terminal, const char *text, GError **error)
{
    /* The language is near enough to C for an editor's highlighting. */
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("tazone-XXXXXX.c", &path, error);
    if (file < 0)
        return NULL;
    g_close(file, NULL);
    g_autofree char *given = g_strconcat(text, "\n", NULL);
    g_autofree char *script = g_strconcat(editor_command(), " \"$1\"", NULL);
    g_autofree char *edited = NULL;
    bool succeeded =
        g_file_set_contents_full(path, given, -1, G_FILE_SET_CONTENTS_NONE, 0600, error) &&
        terminal_lend(terminal, (char *[]){"/bin/sh", "-c", script, "sh", path, NULL}, error);
    succeeded = g_file_get_contents(path, &edited, NULL, succeeded ? error : NULL) && succeeded;
    g_unlink(path);
    if (!succeeded && (!edited || g_str_equal(edited, given))) {
        g_prefix_error(error, "%s failed (set $VISUAL or $EDITOR): ", editor_command());
        return NULL;
    }
    g_prefix_error(error, "%s failed: ", editor_command());
    size_t length = strlen(edited);
    length -= g_str_has_suffix(edited, "\r\n") ? 2 : g_str_has_suffix(edited, "\n");
    return g_strndup(edited, length);
}
