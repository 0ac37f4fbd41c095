/* Says where a text stops making sense, and what could have come there.
 *
 * A recovered tree gives neither reliably. So the parser's log tells how far a text is valid, and
 * each likely token is then tried at that place. */
#include "core/lang/ceilings.h"
#include "core/lang/parser.h"

#include <string.h>

enum { LONGEST_QUOTE = 30, LONGEST_PROBE = 20000 };
static const size_t ALL_VALID = SIZE_MAX;

typedef struct {
    TSPoint furthest;
    size_t failed; /* also tree-sitter's cancellation flag */
} Progress;

static void follow_log(void *payload, TSLogType type, const char *line)
{
    Progress *progress = payload;
    if (type != TSLogTypeParse || progress->failed)
        return;
    progress->failed = log_line_is_recovery(line);
    log_line_advances(line, &progress->furthest);
}

/* The end of the last token that fits, or ALL_VALID. */
static size_t valid_length(Parser *parser, Entry entry, const char *text)
{
    Progress progress = {0};
    ts_tree_delete(parser_run_logged(parser, entry, text, strlen(text),
                                     (TSLogger){&progress, follow_log}, &progress.failed));
    if (!progress.failed)
        return ALL_VALID;
    if (progress.furthest.row == 0)
        return unmarked(progress.furthest.column);
    const char *line = text;
    for (uint32_t row = 0; row < progress.furthest.row; row++)
        line = strchr(line, '\n') + 1;
    return line - text + progress.furthest.column;
}

typedef struct {
    Parser *parser;
    Entry entry;
    const char *valid;
} Probe;

static bool accepts(const Probe *probe, const char *tokens)
{
    g_autofree char *text = g_strconcat(probe->valid, "\n", tokens, NULL);
    return valid_length(probe->parser, probe->entry, text) >= strlen(text);
}

static void add_signs(const Probe *probe, const char *signs, GPtrArray *words)
{
    for (const char *sign = signs; *sign; sign++)
        if (accepts(probe, (char[]){*sign, '\0'}))
            g_ptr_array_add(words, g_strdup_printf("'%c'", *sign));
}

/* Where a name fits, every keyword passes for one, so longer samples tell the cases apart. */
static const char *expected_instead_of_name(const Probe *probe)
{
    if (probe->entry == ENTRY_QUERY && accepts(probe, "A[] 1"))
        return "E<>, A[], E[], A<>, sup, inf, bounds or p --> q";
    if (accepts(probe, "return 1;"))
        return "a statement";
    if (accepts(probe, "1"))
        return "an expression";
    if (accepts(probe, "typedef int n;"))
        return "a declaration";
    return accepts(probe, "const int[") ? "a type" : "a name";
}

/* Outside the braces of an ltl: or pattern: query. */
static bool add_expected_in_run(const Probe *probe, GPtrArray *words)
{
    if (accepts(probe, "{1} U {1}"))
        g_ptr_array_add(words, g_strdup("a condition in braces, such as {P.Busy}"));
    else if (accepts(probe, "U {1}"))
        g_ptr_array_add(words, g_strdup("U, W, R, &&, ||, ->"));
    else
        return false;
    if (accepts(probe, "!({1})"))
        g_ptr_array_add(words, g_strdup("G, F, X, ! or '('"));
    else if (!accepts(probe, "{1}"))
        g_ptr_array_add(words, g_strdup(accepts(probe, ")") ? "')'" : "nothing more"));
    return true;
}

static void add_expected(const Probe *probe, GPtrArray *words)
{
    if (probe->entry == ENTRY_QUERY && add_expected_in_run(probe, words))
        return;
    if (accepts(probe, "any_name")) {
        g_ptr_array_add(words, g_strdup(expected_instead_of_name(probe)));
        add_signs(probe, ")}", words);
        return;
    }
    bool after_operand = accepts(probe, "*");
    if (after_operand && probe->entry == ENTRY_SYNCHRONISATION && accepts(probe, "!")) {
        add_signs(probe, "!?", words);
        return;
    }
    add_signs(probe, after_operand ? ";,)]}:" : ";,)]}:=([{", words);
    const char *const LONGER[] = {"->", "while", "init", "trans"};
    for (size_t i = 0; i < G_N_ELEMENTS(LONGER); i++)
        if (accepts(probe, LONGER[i]) && !(after_operand && words->len))
            g_ptr_array_add(words, g_strdup_printf("'%s'", LONGER[i]));
    if (after_operand)
        g_ptr_array_add(words, g_strdup("an operator"));
    if (valid_length(probe->parser, probe->entry, probe->valid) == ALL_VALID)
        g_ptr_array_add(words, g_strdup("nothing more"));
}

static char *expectation(const Probe *probe)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    if (strlen(probe->valid) <= LONGEST_PROBE)
        add_expected(probe, words);
    GString *text = g_string_new(words->len ? "" : "something else");
    for (guint i = 0; i < words->len; i++) {
        if (i > 0)
            g_string_append(text, i + 1 < words->len ? ", " : " or ");
        g_string_append(text, words->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

static size_t token_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_')
        length++;
    if (!length)
        length = strspn(text, "<>=!&|+-");
    return length || !*text ? MIN(length, LONGEST_QUOTE) : (size_t)(g_utf8_next_char(text) - text);
}

static size_t skip_blanks(const char *text, size_t at)
{
    return at + strspn(text + at, " \t\r\n\f");
}

/* Faults that are better told by their cause than by what was expected. */
static const char *known_cause(Arena *arena, Entry entry, const char *text, size_t valid)
{
    const char *found = text + skip_blanks(text, valid);
    if (g_str_has_prefix(found, "/*") || (valid && g_str_has_prefix(text + valid - 1, "/*")))
        return "this comment is never closed: expected '*/'";
    if (*found && !g_ascii_isprint(*found))
        return arena_printf(arena,
                            "the character U+%04X can only be in a comment; retype it in ASCII",
                            g_utf8_get_char_validated(found, -1));
    if (entry == ENTRY_EXPRESSIONS && *found == ';')
        return "a label has no ';': separate updates with ',' and conditions with '&&'";
    const char *slip = entry == ENTRY_QUERY ? temporal_slip(text, found - text) : NULL;
    if (slip || (entry == ENTRY_QUERY &&
                 g_regex_match_simple("^\\s*(ltl|pattern)\\s*:", text, G_REGEX_RAW, 0)))
        return slip;
    if (entry == ENTRY_QUERY && !*found && valid) {
        g_autofree char *start = g_strstrip(g_strdup(text));
        if (!g_regex_match_simple("^([AE]\\s*[[<]|sup|inf|bounds)|-->", start, 0, 0))
            return "a query starts with E<>, A[], E[], A<>, sup, inf or bounds, or is p --> q";
    }
    g_autofree char *before =
        g_strndup(text + valid - MIN(valid, LONGEST_QUOTE), MIN(valid, LONGEST_QUOTE));
    if (g_regex_match_simple("\\bfor\\s*\\(\\s*int$", before, G_REGEX_RAW, 0))
        return "declare the counter at the start of the block, or write for (i : int[0,9])";
    if (*found == '~' || (g_str_has_suffix(before, "0") && text[valid] == 'x'))
        return "the language has neither hexadecimal numbers nor '~'";
    return NULL;
}

/* The start of the declaration that holds `offset`, since trying tokens on all before it is slow.
 */
static size_t restart_point(Parser *parser, Entry entry, const Syntax *syntax, size_t offset)
{
    for (uint32_t i = syntax->root->item_count; entry == ENTRY_DECLARATIONS && i-- > 0;) {
        size_t start = syntax->root->items[i]->start;
        if (start >= offset)
            continue;
        g_autofree char *before = g_strndup(syntax->text, start);
        TSTree *tree = parser_run(parser, entry, before, start);
        bool whole = tree && !ts_node_has_error(ts_tree_root_node(tree));
        ts_tree_delete(tree);
        return whole ? start : 0;
    }
    return 0;
}

/* The comments before the token that does not fit were read too, but are no part of the fault. */
static size_t end_of_code(Parser *parser, const char *text, size_t valid)
{
    TSTree *tree = parser_run(parser, ENTRY_WORDS, text, valid);
    if (!tree)
        return valid;
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    size_t end = 0;
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;) {
        TSNode node = ts_tree_cursor_current_node(&cursor);
        if (!g_str_equal(ts_node_type(node), "comment") && !ts_node_is_missing(node))
            end = unmarked(ts_node_end_byte(node));
        more = ts_tree_cursor_goto_next_sibling(&cursor);
    }
    ts_tree_cursor_delete(&cursor);
    ts_tree_delete(tree);
    return end;
}

/* Finds a second path quantifier, which the parser takes for a name and a comparison or index. */
static bool explain_nested_query(Parser *parser, Syntax *syntax)
{
    g_autoptr(Syntax) words = syntax_parse(parser, ENTRY_WORDS, syntax->text);
    for (uint32_t i = 1; i < words->root->item_count; i++) {
        const Node *word = words->root->items[i];
        if (word->kind == NODE_PATH_QUANTIFIER && word->start <= syntax->error_start) {
            syntax->error = "a query has one quantifier, at its start; they cannot be nested, but "
                            "p --> q means A[] (p imply A<> q)";
            syntax->error_start = word->start;
            syntax->error_end = word->end;
            return true;
        }
    }
    return false;
}

void syntax_explain(Parser *parser, Entry entry, Syntax *syntax)
{
    const char *text = syntax->text;
    const char *overflow = measure_text(text, strlen(text)).overflow;
    if (overflow) {
        syntax->error = arena_printf(syntax->arena, OVERFLOW_MESSAGE, MAX_WAITING_TOKENS);
        syntax->error_start = syntax->error_end = overflow - text;
        return;
    }
    size_t valid = valid_length(parser, entry, text);
    if (valid == ALL_VALID) {
        syntax->error = arena_printf(syntax->arena, "this text cannot be read within %d seconds",
                                     MAX_PARSE_SECONDS);
        return;
    }
    size_t found = skip_blanks(text, valid);
    syntax->error_start = found;
    syntax->error_end = found + token_length(text + found);
    syntax->error = known_cause(syntax->arena, entry, text, valid);
    if (syntax->error || (entry == ENTRY_QUERY && explain_nested_query(parser, syntax)))
        return;

    size_t restart = restart_point(parser, entry, syntax, valid);
    g_autofree char *prefix = g_strndup(text + restart, valid - restart);
    g_autofree char *expected = expectation(&(Probe){parser, entry, prefix});
    if (text[found])
        syntax->error = arena_printf(syntax->arena, "expected %s, but found '%.*s'", expected,
                                     (int)(syntax->error_end - found), text + found);
    else
        syntax->error = arena_printf(syntax->arena, "expected %s, but the text ends", expected);

    /* What is missing at the end of a line is reported there, not on the next one. */
    size_t end = restart + end_of_code(parser, prefix, valid - restart);
    if (!text[found] || (strstr(expected, "';'") && memchr(text + end, '\n', found - end)))
        syntax->error_start = syntax->error_end = end;
}
