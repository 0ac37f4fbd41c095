#include "core/lang/essence.h"

#include <stdbool.h>
#include <string.h>

/* The length of the blanks or the comment at the start, as grammar.js has them; else 0. */
static size_t gap_length(const char *code)
{
    if (code[0] == '/' && code[1] == '/')
        return strcspn(code, "\n");
    const char *end = code[0] == '/' && code[1] == '*' ? strstr(code + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - code) : strspn(code, " \t\r\n\f");
}

/* How much must stay as it is. After a backslash, an open string or an open comment that is all the
 * rest, because there a line break differs from a blank. */
static size_t solid_length(const char *code)
{
    if (code[0] == '"') {
        size_t length = 1 + strcspn(code + 1, "\"\n");
        return code[length] == '"' ? length + 1 : strlen(code);
    }
    return code[0] == '\\' || (code[0] == '/' && code[1] == '*') ? strlen(code) : 1;
}

static bool is_a_token_by_itself(char c)
{
    return strchr(";,(){}", c) != NULL;
}

void essence_append(GString *essence, const char *code)
{
    char last = ';';
    bool gap = false;
    while (*code) {
        size_t length = gap_length(code);
        if (length > 0) {
            gap = true;
        } else {
            if (gap && !is_a_token_by_itself(last) && !is_a_token_by_itself(*code))
                g_string_append_c(essence, ' ');
            length = solid_length(code);
            g_string_append_len(essence, code, (gssize)length);
            last = code[length - 1];
            gap = false;
        }
        code += length;
    }
}
