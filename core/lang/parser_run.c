/* Runs tree-sitter, and keeps from it the texts that it cannot survive.
 *
 * Version 0.20 corrupts its heap when a node gets 65,536 children, which happens when that many
 * tokens wait on its stack: in one endless expression, or while it recovers from endless errors.
 * At the end of some broken texts it also invents a missing token again and again, for ever. */
#include "core/lang/ceilings.h"
#include "core/lang/parser.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RECOVERIES = 100, BRISK_MICROSECONDS = 5000, BRISK_MICROSECONDS_A_BYTE = 2 };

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

bool log_line_is_recovery(const char *line)
{
    return g_str_has_prefix(line, "resume");
}

bool log_line_advances(const char *line, TSPoint *furthest)
{
    const char *row = g_str_has_prefix(line, "process") ? strstr(line, "row:") : NULL;
    const char *column = row ? strstr(row, "col:") : NULL;
    if (!column)
        return false;
    TSPoint point = {strtoul(row + 4, NULL, 10), strtoul(column + 4, NULL, 10)};
    if (point.row < furthest->row ||
        (point.row == furthest->row && point.column <= furthest->column))
        return false;
    *furthest = point;
    return true;
}

typedef struct {
    bool is_bulky; /* then all recoveries count, and else only those at one place */
    TSPoint furthest;
    size_t count, cancelled;
} Recoveries;

static void count_recoveries(void *payload, TSLogType type, const char *line)
{
    Recoveries *recoveries = payload;
    if (type != TSLogTypeParse || recoveries->cancelled)
        return;
    if (log_line_is_recovery(line))
        recoveries->cancelled = ++recoveries->count > MOST_RECOVERIES;
    else if (!recoveries->is_bulky && log_line_advances(line, &recoveries->furthest))
        recoveries->count = 0;
}

static TSTree *parse_marked(TSParser *parser, Entry entry, const char *text, size_t length,
                            uint64_t microseconds)
{
    char *marked = g_malloc(MARKER_LENGTH + length);
    marked[0] = '\x01';
    marked[1] = (char)entry;
    for (size_t i = 0; i < length; i++) /* The user's text must not pass for a marker. */
        marked[MARKER_LENGTH + i] = text[i] == '\x01' ? '\x02' : text[i];
    ts_parser_set_timeout_micros(parser, microseconds);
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
    TSTree *tree = parse_marked(parser->parser, entry, text, length, parser->patience);
    ts_parser_set_cancellation_flag(parser->parser, NULL);
    ts_parser_set_logger(parser->parser, (TSLogger){0});
    return tree;
}

TSTree *parser_run(Parser *parser, Entry entry, const char *text, size_t length)
{
    TextBulk bulk = length > MAX_WAITING_TOKENS ? measure_text(text, length) : (TextBulk){0};
    if (bulk.overflow)
        return NULL;
    Recoveries recoveries = {.is_bulky = bulk.tokens > MAX_WAITING_TOKENS};
    /* Watching the parser is slow, so it first gets the time that a usual text needs. */
    uint64_t brisk = BRISK_MICROSECONDS + BRISK_MICROSECONDS_A_BYTE * (uint64_t)length;
    TSTree *tree = recoveries.is_bulky ? NULL
                                       : parse_marked(parser->parser, entry, text, length,
                                                      MIN(brisk, parser->patience));
    if (tree)
        return tree;
    return parser_run_logged(parser, entry, text, length, (TSLogger){&recoveries, count_recoveries},
                             &recoveries.cancelled);
}

uint32_t unmarked(uint32_t offset)
{
    return MAX(offset, MARKER_LENGTH) - MARKER_LENGTH;
}
