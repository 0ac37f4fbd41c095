/* The help that is not about one command. Each file in topics/ is compiled in: a title, then a row
 * on each line. "# " starts a heading, and "ASCII<tab>UNICODE<tab>MEANING" is a sign. */
#include "tui/commands/guide.h"
#include "tui/commands/private.h"

#include <string.h>

static const struct {
    const char *name, *text;
} TOPICS[] = {
#include "tui/commands/topics.inc"
};

static void add_line(GPtrArray *rows, const char *line, bool ascii)
{
    g_auto(GStrv) parts = g_strsplit(line, "\t", 3);
    if (g_str_has_prefix(line, "# ")) {
        rows_add(rows, TONE_HEADING, "%s", line + 2);
    } else if (g_strv_length(parts) == 3) {
        const char *sign = ascii || !*parts[1] ? parts[0] : parts[1];
        rows_add(rows, TONE_PLAIN, "%s%*s %s", sign,
                 MAX(SIGN_COLUMNS - 1 - (int)g_utf8_strlen(sign, -1), 0), "", parts[2]);
    } else if (*line) {
        rows_add(rows, TONE_PLAIN, "%s", line);
    }
}

Reply *help_topic(Workspace *workspace, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TOPICS); i++) {
        if (g_ascii_strcasecmp(TOPICS[i].name, name) != 0)
            continue;
        g_auto(GStrv) lines = g_strsplit(TOPICS[i].text, "\n", -1);
        Reply *reply = reply_list("%s", lines[0]);
        for (char **line = lines + 1; *line; line++)
            add_line(reply->rows, *line, workspace_settings(workspace)->ascii);
        return reply;
    }
    return NULL;
}

void help_add_topics(GPtrArray *rows, const char *heading, const char *word)
{
    unsigned before = rows->len;
    for (size_t i = 0; i < G_N_ELEMENTS(TOPICS); i++) {
        if (word && !strcasestr(TOPICS[i].text, word))
            continue;
        if (rows->len == before)
            rows_add(rows, TONE_HEADING, "%s", heading);
        char *command = g_strconcat("help ", TOPICS[i].name, NULL);
        rows_add(rows, TONE_PLAIN, "%-*s %.*s", SIGN_COLUMNS - 1, command,
                 (int)strcspn(TOPICS[i].text, "\n"), TOPICS[i].text)
            ->command = command;
    }
}
