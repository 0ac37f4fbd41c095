/* What each piece of a text is, by the grammar's highlight query. */
#include "core/lang/ceilings.h"
#include "core/lang/parser.h"

#include <string.h>

static const char *const CAPTURES[] = {
    [HIGHLIGHT_COMMENT] = "comment",   [HIGHLIGHT_NUMBER] = "number",
    [HIGHLIGHT_STRING] = "string",     [HIGHLIGHT_TYPE] = "type",
    [HIGHLIGHT_FUNCTION] = "function", [HIGHLIGHT_KEYWORD] = "keyword",
    [HIGHLIGHT_OPERATOR] = "operator",
};

static const TSQuery *highlight_query(Parser *parser)
{
    uint32_t offset = 0;
    TSQueryError error = TSQueryErrorNone;
    if (!parser->highlights)
        parser->highlights = ts_query_new(tree_sitter_uppaal(), grammar_highlights,
                                          strlen(grammar_highlights), &offset, &error);
    if (!parser->highlights)
        g_error("highlights.scm has a fault at byte %u", offset);
    return parser->highlights;
}

static HighlightKind kind_of_capture(const TSQuery *query, uint32_t capture)
{
    uint32_t length = 0;
    const char *name = ts_query_capture_name_for_id(query, capture, &length);
    for (size_t kind = 0; kind < G_N_ELEMENTS(CAPTURES); kind++)
        if (!strncmp(name, CAPTURES[kind], length))
            return (HighlightKind)kind;
    g_error("highlights.scm has the unknown capture %.*s", (int)length, name);
}

GArray *syntax_highlight(Parser *parser, Entry entry, const char *text)
{
    GArray *highlights = g_array_new(FALSE, FALSE, sizeof(Highlight));
    size_t length = strlen(text);
    if (entry == ENTRY_NONE || length == 0 || length > MAX_TEXT_BYTES)
        return highlights;
    TSTree *tree = parser_run(parser, entry, text, length);
    if (!tree)
        return highlights;

    const TSQuery *query = highlight_query(parser);
    TSQueryCursor *cursor = ts_query_cursor_new();
    ts_query_cursor_exec(cursor, query, ts_tree_root_node(tree));
    TSQueryMatch match;
    for (uint32_t index = 0, covered = 0; ts_query_cursor_next_capture(cursor, &match, &index);) {
        TSQueryCapture capture = match.captures[index];
        Highlight highlight = {kind_of_capture(query, capture.index),
                               unmarked(ts_node_start_byte(capture.node)),
                               unmarked(ts_node_end_byte(capture.node))};
        if (highlight.start >= covered && highlight.end > highlight.start) {
            g_array_append_val(highlights, highlight);
            covered = highlight.end;
        }
    }
    ts_query_cursor_delete(cursor);
    ts_tree_delete(tree);
    return highlights;
}
