/* The top level of an XTA file: which text is global declarations, and which the system section. */
#include "core/format/queries.h"
#include "core/format/ugi.h"
#include "core/format/xta.h"

#include <string.h>

const char xta_skeleton[] = "\nsystem S;\n";

typedef struct {
    Field field;
    Range range;
} Stretch;

static Range without_blank_lines(const Source *source, Range range)
{
    range.end = MAX(range.start, source_skip_space_back(source, range.end));
    size_t first = range.start + strspn(source->text + range.start, " \t\r\n"), line = first;
    if (range.start == range.end)
        return range;
    while (line > range.start && !strchr("\r\n", source->text[line - 1]))
        line--;
    return (Range){line > range.start || line == 0 ? line : first, range.end};
}

void xta_append_block(Passage *passage, Range range)
{
    range = without_blank_lines(passage->source, range);
    if (range.start < range.end || passage->ranges->len == 0)
        passage_append(passage, range, NULL);
}

/* "system", or a name and then "=", ":=" or "(": no declaration starts like that. */
static bool at_system_statement(const Tokens *tokens)
{
    return token_is(tokens, 0, "system") ||
           (token_is_name(tokens, 0) &&
            (token_is(tokens, 1, "=") || token_is(tokens, 1, ":") || token_is(tokens, 1, "(")));
}

static void skip_statement(Tokens *tokens)
{
    int depth = 0, brackets = 0;
    bool body = false; /* braces after ")" end a function, which has no semicolon */
    do {
        brackets += token_is(tokens, 0, "(") - token_is(tokens, 0, ")");
        body |= depth == 0 && token_is(tokens, 0, "{") && token_is(tokens, -1, ")");
        depth += tokens_skip(tokens);
    } while (!tokens_ended(tokens) && !xta_at_process(tokens) &&
             (depth > 0 || brackets > 0 || !token_is(tokens, -1, body ? "}" : ";")));
}

/* Reads the process at the next token, if there is one. One with a mistake in its outline is left
 * where it is, and then counts as a declaration. */
static bool take_process(Reading *reading, Tokens *tokens)
{
    unsigned start = tokens->next;
    if (!xta_at_process(tokens))
        return false;
    if (xta_read_process(reading, tokens, reading->damage ? NULL : &reading->damage))
        return true;
    tokens->next = start;
    return false;
}

/* Splits the text before the next process into runs of declarations and of system statements, and
 * then reads that process. Returns false if there was none. */
static bool read_gap_and_process(Reading *reading, Tokens *tokens, size_t start, GArray *stretches)
{
    Stretch stretch = {FIELD_DECLARATIONS, {start, start}};
    for (;;) {
        size_t next = token_range(tokens, 0).start;
        bool found = take_process(reading, tokens);
        if (found || tokens_ended(tokens)) {
            stretch.range.end = next;
            g_array_append_val(stretches, stretch);
            return found;
        }
        Field field = at_system_statement(tokens) ? FIELD_INSTANTIATION : FIELD_DECLARATIONS;
        if (field != stretch.field) {
            g_array_append_val(stretches, stretch);
            stretch = (Stretch){field, {stretch.range.end, stretch.range.end}};
        }
        skip_statement(tokens);
        stretch.range.end = token_range(tokens, -1).end;
    }
}

typedef struct {
    Passage *declarations, *instantiation, *system;
} Sections;

/* Before the first process all is declarations, and after the last all is the system section. */
static void file_gap(const Sections *sections, const GArray *stretches, bool first, bool last)
{
    const Stretch *stretch = (const Stretch *)stretches->data;
    Range gap = {stretch[0].range.start, stretch[stretches->len - 1].range.end};
    if (first)
        xta_append_block(sections->declarations, last ? stretch[0].range : gap);
    if (last)
        xta_append_block(sections->system,
                         (Range){first ? stretch[0].range.end : gap.start, gap.end});
    for (unsigned i = 0; !first && !last && i < stretches->len; i++)
        xta_append_block(stretch[i].field == FIELD_DECLARATIONS ? sections->declarations
                                                                : sections->instantiation,
                         stretch[i].range);
}

static void read_top_level(Reading *reading, Tokens *tokens, const Sections *sections)
{
    for (size_t start = 0;; start = token_range(tokens, -1).end) {
        g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
        bool last = !read_gap_and_process(reading, tokens, start, stretches);
        file_gap(sections, stretches, start == 0, last);
        if (last)
            return;
    }
}

bool xta_read(Reading *reading, GError **error)
{
    Source *source = reading_open_model(reading, error);
    if (source && source->text[strspn(source->text, " \t\r\n")] == '<')
        return fail_at(error, source, 0,
                       "this is XML, not XTA; give the file a name that ends in .xml");
    g_auto(Tokens) tokens = {0};
    if (!source || !tokens_open(&tokens, source, error))
        return false;
    reading_set_place(reading, MODEL_ELEMENT, (Place){source, {0, source->length}, NULL});
    Sections sections = {passage_new(source, SPELLING_PLAIN), passage_new(source, SPELLING_PLAIN),
                         passage_new(source, SPELLING_PLAIN)};
    g_autoptr(GArray) blocks =
        bundle_get(reading->bundle, MEMBER_QUERIES) ? NULL : xta_take_query_blocks(&tokens);
    read_top_level(reading, &tokens, &sections);
    if (blocks)
        xta_read_query_blocks(reading, source, blocks);
    reading_set(reading, MODEL_ELEMENT, FIELD_DECLARATIONS, sections.declarations);
    reading_set(reading, MODEL_ELEMENT, FIELD_INSTANTIATION, sections.instantiation);
    reading_set(reading, MODEL_ELEMENT, FIELD_SYSTEM, sections.system);
    carrier_unpack(&declarations_carrier, reading->document, MODEL_ELEMENT);
    return (!bundle_get(reading->bundle, MEMBER_LAYOUT) || ugi_read(reading, error)) &&
           (!bundle_get(reading->bundle, MEMBER_QUERIES) ||
            queries_read(reading, MEMBER_QUERIES, error));
}
