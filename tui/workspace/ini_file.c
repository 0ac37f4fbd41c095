#include "tui/workspace/ini_file.h"

#include "core/format/bundle.h"
#include "core/format/source.h"

#include <ini.h>
#include <stdbool.h>

enum { LONGEST_LINE = 180 }; /* inih cuts longer ones without saying so */

typedef struct {
    IniSetting *setting;
    void *data;
    char *problem;
} Reading;

static int take_setting(void *data, const char *section, const char *name, const char *value)
{
    Reading *reading = data;
    size_t length = strlen(value);
    bool quoted = length > 2 && value[0] == '"' && value[length - 1] == '"' && value[1] != ' ';
    g_autofree char *bare = g_strndup(value + quoted, length - 2 * quoted);
    g_autofree char *lower_section = g_strstrip(g_ascii_strdown(section, -1));
    if (*section || g_ascii_strcasecmp(name, "version") != 0)
        reading->problem = reading->setting(lower_section, name, bare, reading->data);
    else if (!g_str_equal(bare, "1"))
        reading->problem = g_strdup_printf("this tazone reads version 1, not \"%s\"", value);
    return true;
}

/* inih reports only a file's first mistake and knows no line numbers, so it is given one line at a
 * time, under the heading that the line stands under. */
static char *read_line(Reading *reading, const char *heading, const char *line)
{
    if (*line == '#' || *line == ';')
        return NULL;
    if (strlen(line) > LONGEST_LINE)
        return g_strdup_printf("the line is longer than %d bytes", LONGEST_LINE);
    if (g_str_has_suffix(line, " ;"))
        return g_strdup("\";\" starts a comment; the key is written Semicolon");
    g_autofree char *text = g_strconcat(heading, "\n", line, NULL);
    char *remark = strstr(text, " # ");
    if (remark)
        *remark = '\0';
    if (ini_parse_string(text, take_setting, reading) != 0 && !reading->problem)
        return g_strdup("expected \"name = value\" or \"[section]\"");
    return g_steal_pointer(&reading->problem);
}

void ini_text_read(const char *file, const char *text, IniSetting *setting, void *data,
                   GPtrArray *problems)
{
    Reading reading = {setting, data, NULL};
    const char *heading = "";
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\u00A0", " ", 0);
    g_auto(GStrv) lines = g_strsplit(plain->str, "\n", -1);
    for (unsigned i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        g_autofree char *problem = read_line(&reading, heading, line);
        if (problem)
            g_ptr_array_add(problems, g_strdup_printf("%s:%u: %s", file, i + 1, problem));
        else if (*line == '[')
            heading = line;
    }
}

gboolean ini_file_read(const char *path, IniSetting *setting, void *data, GPtrArray *problems)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = read_whole_file(path, &error);
    if (g_error_matches(error, FORMAT_ERROR, FORMAT_ERROR_MISSING))
        return false;
    g_autoptr(Source) source = bytes ? source_new(path, bytes, &error) : NULL;
    g_autofree char *text = source ? source_slice(source, (Range){0, source->length}) : NULL;
    if (text)
        ini_text_read(path, text, setting, data, problems);
    else
        g_ptr_array_add(problems, g_strdup(error->message));
    return true;
}
