#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (!text)
        fail_test_at(file, line, "there is no text to look for \"%s\" in", part);
    if ((strstr(text, part) != NULL) != wanted)
        fail_test_at(file, line, "\"%s\" is %s:\n%s", part, wanted ? "missing from" : "in", text);
}

int number_from_environment(const char *name, int otherwise)
{
    const char *text = g_getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

void fail_test_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* The TAP driver reads this too, and must not take a quoted line for a result. */
    char **lines = g_strsplit(message, "\n", -1);
    for (char **each = lines; *each; each++)
        g_printerr("# %s\n", *each);
    g_strfreev(lines);
    g_free(message);
    _fail(file, line);
    abort();
}
