#include "core/diagram/text.h"

#include <string.h>

static void append_escape(GString *out, gunichar c)
{
    g_string_append_printf(out, c > 0xffff ? "\\U%08x" : "\\u%04x", c);
}

/* A combining mark needs something to combine with. */
static bool prints_as_itself(gunichar c, bool starts_word)
{
    if (c < 0x80)
        return g_ascii_isprint(c);
    return g_unichar_isprint(c) && !(starts_word && g_unichar_iszerowidth(c));
}

char *text_clean(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_sized_new(strlen(valid));
    bool starts_word = true;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isspace(c)) {
            starts_word = true;
            continue;
        }
        if (starts_word && out->len)
            g_string_append_c(out, ' ');
        if (prints_as_itself(c, starts_word))
            g_string_append_unichar(out, c);
        else
            append_escape(out, c);
        starts_word = false;
    }
    return g_string_free(out, FALSE);
}

char *text_clean_code(const char *code)
{
    g_autoptr(GString) closed = g_string_new(NULL);
    const char *comment;
    while ((comment = strstr(code, "//"))) {
        const char *end = comment + strcspn(comment, "\n");
        if (!end[strspn(end, " \t\n")])
            break;
        g_string_append_len(closed, code, comment - code);
        g_string_append_printf(closed, "/*%.*s */", (int)(end - comment - 2), comment + 2);
        code = end;
    }
    g_string_append(closed, code);
    return text_clean(closed->str);
}

char *text_to_ascii(const char *text)
{
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c < 0x80)
            g_string_append_c(out, (char)c);
        else
            append_escape(out, c);
    }
    return g_string_free(out, FALSE);
}

const char *text_next(const char *text, int *width)
{
    *width = *text & 0x80 && g_unichar_iswide(g_utf8_get_char(text)) ? 2 : 1;
    do
        text = g_utf8_next_char(text);
    while (*text & 0x80 && g_unichar_iszerowidth(g_utf8_get_char(text)));
    return text;
}

int text_columns(const char *text)
{
    int total = 0;
    for (int width; *text; total += width)
        text = text_next(text, &width);
    return total;
}

/* The end of the longest beginning that fits. */
static const char *fitting_end(const char *text, int room)
{
    while (*text) {
        int width;
        const char *next = text_next(text, &width);
        if ((room -= width) < 0)
            break;
        text = next;
    }
    return text;
}

char *text_shorten(const char *text, int width)
{
    int whole = text_columns(text);
    if (whole <= width)
        return g_strdup(text);
    int tail_room = (width - 2) / 2;
    const char *head_end = fitting_end(text, width - 2 - tail_room);
    const char *tail = text;
    for (int step; whole > tail_room; whole -= step)
        tail = text_next(tail, &step);
    return g_strdup_printf("%.*s..%s", (int)(head_end - text), text, tail);
}

void block_add(TextBlock *block, const char *text, CellRole role)
{
    TextLine line = {g_strdup(text), text_columns(text), role};
    block->lines = g_renew(TextLine, block->lines, block->height + 1);
    block->lines[block->height++] = line;
    block->width = MAX(block->width, line.width);
}

static bool starts_connective(const char *text)
{
    static const char *const connectives[] = {"&&", "||", "and ", "or ", "imply "};
    for (size_t i = 0; i < G_N_ELEMENTS(connectives); i++)
        if (g_str_has_prefix(text, connectives[i]) && (i < 2 || text[-1] == ' '))
            return true;
    return false;
}

/* How good it is to start a new line at `at`; 0 inside a word or an operator. */
static int break_quality(const char *at, int depth)
{
    char before = at[-1];
    if (*at == ' ' || strchr(",;)]", *at))
        return 0;
    if (before == ' ' && at[-2] == ',')
        before = ',';
    if (before == ',' || starts_connective(at))
        return depth > 1 ? 3 : 5 - depth;
    if (before == ' ')
        return depth > 1 ? 2 : 3;
    return strchr("([=+-*/<>?:.", before) && (g_ascii_isalnum(*at) || *at == '(') ? 1 : 0;
}

/* Where the line that starts at `text` ends. `depth` counts the brackets that are open. */
static const char *line_end(const char *text, int width, int depth)
{
    enum { END_QUALITY = 5, OVERRUN_PENALTY = 3 };
    const char *limit = fitting_end(text, width + WRAP_OVERRUN), *best = limit;
    if (!*fitting_end(text, width))
        return limit;
    int best_score = 0, column = 0;
    for (const char *at = text; at < limit;) {
        int step;
        depth += (*at == '(') - (*at == ')');
        at = text_next(at, &step);
        column += step;
        int quality = !*at ? END_QUALITY : column < 3 ? 0 : break_quality(at, MAX(depth, 0));
        int score = quality * width / 2 + column - OVERRUN_PENALTY * MAX(0, column - width);
        if (quality && score > best_score) {
            best = at;
            best_score = score;
        }
    }
    return best;
}

void block_add_wrapped(TextBlock *block, const char *text, CellRole role, int width)
{
    for (int depth = 0; *text; text += *text == ' ') {
        const char *end = line_end(text, width, depth);
        g_autofree char *line = g_strchomp(g_strndup(text, end - text));
        block_add(block, line, role);
        for (; text < end; text++)
            depth += (*text == '(') - (*text == ')');
    }
}

void block_truncate(TextBlock *block, int height)
{
    while (block->height > height)
        g_free(block->lines[--block->height].text);
    block->width = 0;
    for (int i = 0; i < block->height; i++)
        block->width = MAX(block->width, block->lines[i].width);
}

void block_clear(TextBlock *block)
{
    block_truncate(block, 0);
    g_clear_pointer(&block->lines, g_free);
}
