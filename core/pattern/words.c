#include "core/pattern/words.h"

#include <string.h>

#include "core/format/comments.h"
#include "core/lang/checker.h"
#include "core/model/names.h"

static const char *skip_gap(const char *at)
{
    while (g_ascii_isspace(*at) || comment_length(at))
        at += MAX(comment_length(at), 1);
    return at;
}

static const char *after_colon(const char *at)
{
    at += strspn(at, " \t");
    return *at == ':' ? at + 1 : NULL;
}

const char *after_opening(const char *text, const char *opening)
{
    text = skip_gap(text);
    return g_str_has_prefix(text, opening) ? after_colon(text + strlen(opening)) : NULL;
}

Piece next_piece(const char *at)
{
    const char *start = skip_gap(at), *end = start;
    if (!*start)
        return (Piece){0};
    if (*start != '{') {
        size_t length = strspn(start, IDENTIFIER_CHARACTERS);
        return (Piece){start, length ? start + length : g_utf8_find_next_char(start, NULL)};
    }
    while (*end && *end != '}')
        end += MAX(comment_length(end), 1);
    return (Piece){start, end + (*end == '}')};
}

char **pieces_of(const char *text)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (Piece piece; (piece = next_piece(text)).start; text = piece.end) {
        g_autofree char *word = g_strndup(piece.start, piece.end - piece.start);
        g_strv_builder_add(builder, word);
    }
    return g_strv_builder_end(builder);
}

bool piece_is_braced(Piece piece)
{
    return *piece.start == '{';
}

bool piece_is_open(Piece piece)
{
    return piece_is_braced(piece) && piece.end[-1] != '}';
}

char *piece_content(Piece piece)
{
    bool braced = piece_is_braced(piece);
    const char *end = piece.end - (braced && !piece_is_open(piece));
    GString *content = g_string_new(NULL);
    for (const char *at = piece.start + braced; at < end; at += MAX(comment_length(at), 1))
        g_string_append_c(content, comment_length(at) || g_ascii_isspace(*at) ? ' ' : *at);
    return g_strstrip(g_string_free(content, FALSE));
}

char *comments_in(const char *text)
{
    GString *comments = g_string_new(NULL);
    for (const char *at = text; *at; at += MAX(comment_length(at), 1))
        if (comment_length(at))
            g_string_append_printf(comments, "%.*s%c", (int)comment_length(at), at,
                                   at[1] == '/' ? '\n' : ' ');
    return g_string_free(comments, FALSE);
}

char *content_name(const char *content)
{
    return content_condition(content) == content ? NULL
                                                 : g_strndup(content, identifier_length(content));
}

const char *content_condition(const char *content)
{
    size_t length = identifier_length(content);
    const char *rest = length ? after_colon(content + length) : NULL;
    return rest && *rest != '=' ? skip_gap(rest) : content;
}

bool content_is_event(const char *content)
{
    return g_str_has_suffix(content, "!") || g_str_has_suffix(content, "?");
}
