#include "core/format/xta_tokens.h"

#include "core/lang/ceilings.h"
#include "core/lang/parser.h"

#include <string.h>

static void add_token(Tokens *tokens, TSNode leaf, size_t *covered)
{
    const char *text = tokens->source->text;
    Range range = {MAX(unmarked(ts_node_start_byte(leaf)), *covered),
                   unmarked(ts_node_end_byte(leaf))};
    while (range.start < range.end && g_ascii_isspace(text[range.start]))
        range.start++;
    if (range.start >= range.end)
        return;
    *covered = range.end;
    if (strcmp(ts_node_type(leaf), "comment") != 0)
        g_array_append_val(tokens->ranges, range);
}

bool tokens_open(Tokens *tokens, const Source *source, GError **error)
{
    *tokens = (Tokens){source, g_array_new(FALSE, FALSE, sizeof(Range)), 0};
    g_autoptr(Parser) parser = parser_new();
    /* The grammar knows only \n, and takes \x01 for the start of a marker. */
    g_autofree char *text =
        g_strdelimit(g_strdelimit(g_strdup(source->text), "\r", '\n'), "\x01", '@');
    TSTree *tree = parser_run(parser, ENTRY_WORDS, text, source->length);
    const char *overflow = tree ? NULL : measure_text(text, source->length).overflow;
    if (overflow)
        return fail_at(error, source, overflow - text, OVERFLOW_MESSAGE, MAX_WAITING_TOKENS);
    if (!tree)
        return fail_in(error, FORMAT_ERROR_INVALID, source->path,
                       "this is too far from XTA, or too long, to be read within %d seconds",
                       MAX_PARSE_SECONDS);
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    size_t covered = 0;
    for (bool more = true; more;) {
        while (ts_tree_cursor_goto_first_child(&cursor))
            continue;
        add_token(tokens, ts_tree_cursor_current_node(&cursor), &covered);
        while (more && !ts_tree_cursor_goto_next_sibling(&cursor))
            more = ts_tree_cursor_goto_parent(&cursor);
    }
    ts_tree_cursor_delete(&cursor);
    ts_tree_delete(tree);
    Range end = {source->length, source->length};
    g_array_append_val(tokens->ranges, end);
    return true;
}

void tokens_clear(Tokens *tokens)
{
    g_clear_pointer(&tokens->ranges, g_array_unref);
}

Range token_range(const Tokens *tokens, int ahead)
{
    return g_array_index(tokens->ranges, Range, MIN(tokens->next + ahead, tokens->ranges->len - 1));
}

bool token_is(const Tokens *tokens, int ahead, const char *text)
{
    Range range = token_range(tokens, ahead);
    return range.end - range.start == strlen(text) &&
           memcmp(tokens->source->text + range.start, text, strlen(text)) == 0;
}

bool token_is_name(const Tokens *tokens, int ahead)
{
    char first = tokens->source->text[token_range(tokens, ahead).start];
    return g_ascii_isalpha(first) || first == '_';
}

bool tokens_ended(const Tokens *tokens)
{
    return tokens->next + 1 >= tokens->ranges->len;
}

bool tokens_accept(Tokens *tokens, const char *text)
{
    size_t start = token_range(tokens, 0).start, end = start + strlen(text);
    if (strncmp(tokens->source->text + start, text, strlen(text)) != 0)
        return false;
    int last = 0;
    while (token_range(tokens, last).end < end)
        last++;
    if (token_range(tokens, last).end != end)
        return false;
    tokens->next += last + 1;
    return true;
}

int tokens_skip(Tokens *tokens)
{
    int change = token_is(tokens, 0, "{") - token_is(tokens, 0, "}");
    tokens->next += !tokens_ended(tokens);
    return change;
}

bool tokens_fail(const Tokens *tokens, const char *what, GError **error)
{
    Range range = token_range(tokens, 0);
    if (tokens_ended(tokens))
        return fail_at(error, tokens->source, source_skip_space_back(tokens->source, range.start),
                       "expected %s, but the file ends here", what);
    g_autofree char *found = source_slice(tokens->source, range);
    return fail_at(error, tokens->source, range.start, "expected %s, but found \"%.40s\"", what,
                   found);
}
