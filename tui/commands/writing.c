/* What the commands that write a file share. */
#include "tui/commands/private.h"

#include "tui/workspace/text_file.h"

char *path_from_argument(const char *argument)
{
    return argument && g_str_has_prefix(argument, "~/")
               ? g_strconcat(g_get_home_dir(), argument + 1, NULL)
               : g_strdup(argument);
}

Reply *reply_taken(const char *path, const char *insisting, const char *arguments)
{
    Reply *reply = reply_question("%s exists already. Overwrite it?", path);
    reply_offer(reply, "overwrite it", insisting, arguments);
    reply_offer(reply, "cancel", NULL, NULL);
    return reply;
}

Reply *reply_unless_taken(const Call *call, const char *insisting, Reply *(*write)(const Call *))
{
    const char *first = call->arguments[0], *second = call->arguments[1];
    g_autofree char *path = path_from_argument(second ? second : first);
    g_autofree char *arguments = g_strjoin(" ", first, second, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? reply_taken(path, insisting, arguments)
                                                     : write(call);
}

Reply *reply_writing(const char *argument, const char *text)
{
    g_autofree char *path = path_from_argument(argument);
    GError *error = NULL;
    return export_write(path, text, &error) ? reply_done("wrote %s", path) : reply_error(error);
}
