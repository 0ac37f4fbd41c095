/* Runs tree-sitter, and keeps from it the texts that it cannot survive.
 *
 * Version 0.20 corrupts its heap when a node gets 65,536 children, which happens when that many
 * tokens wait on its stack: in one endless expression, or while it recovers from endless errors. */
#include "core/lang/ceilings.h"
#include "core/lang/parser.h"

#include <string.h>

enum { MOST_RECOVERIES = 100 };

static size_t rough_token_length(const char *text, const char *end)
{
    const char *at = text;
    if (end - text > 1 && text[0] == '/' && (text[1] == '/' || text[1] == '*')) {
        const char *closing = text[1] == '/' ? "\n" : "*/";
        at = memmem(text + 2, end - text - 2, closing, strlen(closing));
        return (at ? at + strlen(closing) : end) - text;
    }
    while (at < end && (g_ascii_isalnum(*at) || *at == '_'))
        at++;
    while (at < end && at - text < 2 && !g_ascii_isalnum(*text) && strchr("<>=&|", *at))
        at++;
    return MAX(at - text, 1);
}

/* Counts the tokens that are not yet part of a finished list item, statement or bracket. */
TextBulk measure_text(const char *text, size_t length)
{
    TextBulk bulk = {0};
    g_autoptr(GArray) outer = g_array_new(FALSE, FALSE, sizeof(size_t));
    size_t base = 0, waiting = 0;
    bool finished = false;
    for (const char *at = text, *end = text + length; at < end;) {
        size_t size = rough_token_length(at, end);
        bool is_comment = *at == '/' && size > 1;
        if (!g_ascii_isspace(*at)) {
            if (finished && !is_comment && !(size == 4 && !memcmp(at, "else", 4)))
                waiting = base;
            finished = is_comment ? finished : strchr(",;}", *at) != NULL;
            bulk.tokens++;
            waiting++;
        }
        if (strchr("([{", *at)) {
            g_array_append_val(outer, base);
            base = waiting;
        } else if (strchr(")]}", *at) && outer->len) {
            waiting = base;
            base = g_array_index(outer, size_t, outer->len - 1);
            g_array_set_size(outer, outer->len - 1);
        }
        if (waiting > MAX_WAITING_TOKENS) {
            bulk.overflow = at;
            break;
        }
        at += size;
    }
    return bulk;
}

typedef struct {
    size_t count, cancelled;
} Recoveries;

static void count_recoveries(void *payload, TSLogType type, const char *line)
{
    Recoveries *recoveries = payload;
    if (type == TSLogTypeParse && g_str_has_prefix(line, "resume"))
        recoveries->cancelled = ++recoveries->count > MOST_RECOVERIES;
}

static TSTree *parse_marked(TSParser *parser, Entry entry, const char *text, size_t length)
{
    char *marked = g_malloc(MARKER_LENGTH + length);
    marked[0] = '\x01';
    marked[1] = (char)entry;
    for (size_t i = 0; i < length; i++) /* The user's text must not pass for a marker. */
        marked[MARKER_LENGTH + i] = text[i] == '\x01' ? '\x02' : text[i];
    TSTree *tree = ts_parser_parse_string(parser, NULL, marked, MARKER_LENGTH + length);
    g_free(marked);
    if (!tree)
        ts_parser_reset(parser);
    return tree;
}

TSTree *parser_run_logged(Parser *parser, Entry entry, const char *text, size_t length,
                          TSLogger logger, const size_t *cancelled)
{
    ts_parser_set_logger(parser->parser, logger);
    ts_parser_set_cancellation_flag(parser->parser, cancelled);
    TSTree *tree = parse_marked(parser->parser, entry, text, length);
    ts_parser_set_cancellation_flag(parser->parser, NULL);
    ts_parser_set_logger(parser->parser, (TSLogger){0});
    return tree;
}

TSTree *parser_run(Parser *parser, Entry entry, const char *text, size_t length)
{
    TextBulk bulk = length > MAX_WAITING_TOKENS ? measure_text(text, length) : (TextBulk){0};
    if (bulk.overflow)
        return NULL;
    if (bulk.tokens <= MAX_WAITING_TOKENS)
        return parse_marked(parser->parser, entry, text, length);
    Recoveries recoveries = {0};
    return parser_run_logged(parser, entry, text, length, (TSLogger){&recoveries, count_recoveries},
                             &recoveries.cancelled);
}

uint32_t unmarked(uint32_t offset)
{
    return MAX(offset, MARKER_LENGTH) - MARKER_LENGTH;
}
