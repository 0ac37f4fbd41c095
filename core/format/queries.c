#include "core/format/queries.h"

#include "core/format/annotation.h"
#include "core/format/comments.h"

#include <string.h>

/* Where a query's parts are; Place.range is its formula. */
typedef struct {
    Range comment; /* with its delimiters; empty at the formula if there is none */
    size_t end;    /* of its last line */
} QuerySyntax;

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r' || c == '\0';
}

static size_t line_end_length(const char *at)
{
    return at[0] == '\r' && at[1] == '\n' ? 2 : *at && is_line_end(*at);
}

static size_t continuation_length(const char *at)
{
    size_t blanks = *at == '\\' ? 1 + strspn(at + 1, " \t") : 0;
    return blanks && is_line_end(at[blanks]) ? blanks + line_end_length(at + blanks) : 0;
}

static void set_from(Reading *reading, ElementId id, Field field, Range range)
{
    Passage *passage = passage_new(reading_place(reading, id).source,
                                   field == FIELD_FORMULA ? SPELLING_QUERY : SPELLING_PLAIN);
    passage_append(passage, range, NULL);
    passage_trim(passage);
    reading_set(reading, id, field, passage);
}

/* Returns where the query's last line ends. */
static size_t read_query(Reading *reading, Source *source, Range comment, size_t start)
{
    const char *text = source->text;
    Range formula = {start, start};
    size_t at = start;
    while (!is_line_end(text[at]) && !is_open_comment(text + at)) {
        size_t skipped = comment_length(text + at) + continuation_length(text + at);
        if (skipped || g_ascii_isspace(text[at]))
            at += MAX(skipped, 1);
        else
            formula.end = at += code_length(text + at);
    }
    QuerySyntax syntax = {comment.end ? comment : (Range){start, start}, at};
    Place place = {source, formula,
                   reading_keep(reading, g_memdup2(&syntax, sizeof syntax), g_free)};
    ElementId id = reading_add(reading, ELEMENT_QUERY, MODEL_ELEMENT, place);
    set_from(reading, id, FIELD_FORMULA, formula);
    if (comment.end) {
        set_from(reading, id, FIELD_COMMENT, (Range){comment.start + 2, comment.end - 2});
        carrier_unpack(&query_carrier, reading->document, id);
    }
    return at;
}

bool queries_read(Reading *reading, const char *member, GError **error)
{
    Source *source = reading_open(reading, member, error);
    Range comment = {0};
    for (size_t at = 0; source && at < source->length;) {
        const char *here = source->text + at;
        size_t length = comment_length(here);
        if (is_open_comment(here))
            return fail_at(error, source, at, "this comment is never closed");
        if (length) {
            comment = here[1] == '*' ? (Range){at, at + length} : (Range){0};
            at += length;
        } else if (g_ascii_isspace(*here) || continuation_length(here)) {
            at++;
        } else {
            at = read_query(reading, source, comment, at);
            comment = (Range){0};
        }
    }
    return source != NULL;
}

typedef struct {
    char *formula, *comment;
} QueryText;

static void query_text_clear(QueryText *text)
{
    g_free(text->formula);
    g_free(text->comment);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(QueryText, query_text_clear)

static bool has_query_file(const Saving *saving)
{
    return g_hash_table_contains(saving->base->sources, MEMBER_QUERIES);
}

/* NULL if the query is new to the .q file. */
static const Element *filed_before(const Saving *saving, const Element *query)
{
    return has_query_file(saving) ? saving_before(saving, query) : NULL;
}

/* Comments inside a formula would swallow its continuation lines, so they join the query's own. */
static QueryText query_text(const Saving *saving, const Element *query)
{
    g_autofree char *own = carrier_text(&query_carrier, query);
    GString *formula = g_string_new(NULL), *comment = g_string_new(NULL);
    bool edited = field_changed(filed_before(saving, query), query, FIELD_FORMULA);
    for (const char *at = element_text(query, FIELD_FORMULA); *at;) {
        size_t length = edited ? comment_length(at) : 0;
        if (length) {
            int delimiters = at[1] == '*' && !is_open_comment(at) ? 4 : 2;
            g_string_append_printf(comment, "%.*s\n", (int)length - delimiters, at + 2);
            g_string_append_c(formula, ' ');
            saving_note(saving, "Comments inside a formula were moved to the query's comment.");
        } else {
            length = code_length(at);
            g_string_append_len(formula, at, (gssize)length);
        }
        at += length;
    }
    if (g_string_replace(g_string_append(comment, own), "*/", "* /", 0))
        saving_note(saving, "In a query's comment, */ became * /.");
    return (QueryText){g_strstrip(g_string_free(formula, FALSE)),
                       g_strstrip(g_string_free(comment, FALSE))};
}

/* UPPAAL's own way to write a comment that has no formula. */
static const char *formula_or_marker(const Saving *saving, const QueryText *text)
{
    if (*text->formula)
        return text->formula;
    saving_note(saving, "A .q file keeps an empty query as a comment, which is not numbered.");
    return "//NO_QUERY";
}

static void insert_query(const Saving *saving, const Element *query, Source *source, size_t at,
                         bool before_another)
{
    g_auto(QueryText) text = query_text(saving, query);
    g_autofree char *formula = spell(source, SPELLING_QUERY, formula_or_marker(saving, &text));
    g_autofree char *lines = g_strdup_printf("%s/*\n%s\n*/\n%s%s", before_another ? "" : "\n\n",
                                             text.comment, formula, before_another ? "\n\n" : "");
    source_insert(source, at, lines);
}

static void update_query(const Saving *saving, const Element *before, const Element *query)
{
    if (!carrier_changed(&query_carrier, before, query) &&
        !field_changed(before, query, FIELD_FORMULA))
        return;
    g_auto(QueryText) text = query_text(saving, query);
    Place place = reading_place(saving->base, query->id);
    const Passage *comment = reading_passage(saving->base, query->id, FIELD_COMMENT);
    if (comment ? strcmp(comment->text->str, text.comment) != 0 : *text.comment) {
        g_autofree char *block = g_strdup_printf("/*\n%s\n*/%s", text.comment, comment ? "" : "\n");
        source_splice(place.source, ((QuerySyntax *)place.syntax)->comment, block);
    }
    passage_rewrite(reading_passage(saving->base, query->id, FIELD_FORMULA),
                    formula_or_marker(saving, &text));
}

static void remove_deleted(const Saving *saving, const GPtrArray *old, Source *source)
{
    for (unsigned i = 0; i < old->len; i++) {
        const Element *query = old->pdata[i];
        const QuerySyntax *syntax = reading_place(saving->base, query->id).syntax;
        if (document_find(saving->document, query->id))
            continue;
        size_t end = syntax->end + strspn(source->text + syntax->end, " \t\r\n");
        size_t start = syntax->comment.start;
        source_splice(source,
                      end < source->length
                          ? (Range){start, end}
                          : (Range){source_skip_space_back(source, start), syntax->end},
                      "");
    }
}

bool queries_write(const Saving *saving, GError **error)
{
    g_autoptr(GPtrArray) queries =
        element_children(document_model(saving->document), ELEMENT_QUERY);
    g_autoptr(GPtrArray) old =
        element_children(document_model(saving->base->document), ELEMENT_QUERY);
    if (queries->len == 0 && !has_query_file(saving))
        return true;
    Source *source = reading_source_or(saving->base, MEMBER_QUERIES, "// Queries\n");
    if (has_query_file(saving))
        remove_deleted(saving, old, source);
    unsigned first_new = 0;
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i], *before = filed_before(saving, query);
        if (!before)
            continue;
        const QuerySyntax *syntax = reading_place(saving->base, query->id).syntax;
        for (; first_new < i; first_new++)
            insert_query(saving, queries->pdata[first_new], source, syntax->comment.start, true);
        first_new++;
        update_query(saving, before, query);
    }
    for (; first_new < queries->len; first_new++)
        insert_query(saving, queries->pdata[first_new], source,
                     source_skip_space_back(source, source->length), false);
    return saving_emit(saving, MEMBER_QUERIES, source, error);
}
