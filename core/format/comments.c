#include "core/format/comments.h"

#include <string.h>

size_t comment_length(const char *at)
{
    if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
        return 0;
    if (at[1] == '/')
        return strcspn(at, "\r\n");
    const char *end = strstr(at + 2, "*/");
    return end ? (size_t)(end + 2 - at) : strlen(at);
}

bool is_open_comment(const char *at)
{
    return at[0] == '/' && at[1] == '*' && !strstr(at + 2, "*/");
}

size_t code_length(const char *at)
{
    size_t inside = *at == '"' ? strcspn(at + 1, "\"\r\n") : 0;
    return inside && at[1 + inside] == '"' ? inside + 2 : 1;
}

bool has_open_comment(const char *text)
{
    while (*text && !is_open_comment(text))
        text += comment_length(text) ? comment_length(text) : code_length(text);
    return *text;
}
