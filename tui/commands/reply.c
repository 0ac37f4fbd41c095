#include "tui/commands/reply.h"

Reply *reply_new(ReplyKind kind)
{
    Reply *reply = g_new0(Reply, 1);
    reply->kind = kind;
    reply->rows = rows_new();
    return reply;
}

G_GNUC_PRINTF(2, 0) static Reply *reply_saying(ReplyKind kind, const char *format, va_list values)
{
    Reply *reply = reply_new(kind);
    if (kind == REPLY_LIST || kind == REPLY_QUESTION) {
        g_autofree char *title = g_strdup_vprintf(format, values);
        reply->title = printable(title);
    } else {
        rows_add_valist(reply->rows, kind == REPLY_FAILED ? TONE_BAD : TONE_PLAIN, format, values);
    }
    return reply;
}

#define DEFINE_REPLY(function, kind)                                                               \
    Reply *function(const char *format, ...)                                                       \
    {                                                                                              \
        va_list values;                                                                            \
        va_start(values, format);                                                                  \
        Reply *reply = reply_saying(kind, format, values);                                         \
        va_end(values);                                                                            \
        return reply;                                                                              \
    }

DEFINE_REPLY(reply_done, REPLY_DONE)
DEFINE_REPLY(reply_failed, REPLY_FAILED)
DEFINE_REPLY(reply_list, REPLY_LIST)
DEFINE_REPLY(reply_question, REPLY_QUESTION)

void reply_free(Reply *reply)
{
    if (!reply)
        return;
    g_free(reply->title);
    g_clear_pointer(&reply->picture, document_free);
    g_ptr_array_unref(reply->rows);
    g_free(reply);
}

Reply *reply_error(GError *error)
{
    /* That it is an error is for the front end to say. */
    g_autoptr(GString) message = g_string_new(error->message);
    g_string_replace(message, ": error: ", ": ", 1);
    g_error_free(error);
    return reply_failed("%s", message->str);
}

void reply_offer(Reply *reply, const char *text, const char *command, const char *argument)
{
    Row *row = rows_add(reply->rows, TONE_PLAIN, "%s", text);
    row->command = command ? g_strjoin(" ", command, argument, NULL) : NULL;
}

Reply *reply_with_notes(Reply *reply, const GPtrArray *notes)
{
    for (unsigned i = 0; i < notes->len; i++)
        rows_add(reply->rows, TONE_WARNING, "%s", (const char *)notes->pdata[i]);
    return reply;
}
