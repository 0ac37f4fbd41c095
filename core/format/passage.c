#include "core/format/passage.h"

#include "core/format/hunks.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define CDATA_START "<![CDATA["
#define CDATA_END "]]>"

/* Goes through the file and the text together, a character at a time. */
typedef struct {
    const Passage *passage;
    unsigned range;
    size_t at;     /* in the file */
    size_t offset; /* in the text before it was trimmed */
    bool in_cdata;
} Walk;

Passage *passage_new(Source *source, Spelling spelling)
{
    Passage passage = {source, spelling, g_array_new(FALSE, FALSE, sizeof(Range)),
                       g_string_new(NULL), 0};
    return g_memdup2(&passage, sizeof passage);
}

void passage_free(Passage *passage)
{
    if (!passage)
        return;
    g_array_unref(passage->ranges);
    g_string_free(passage->text, TRUE);
    g_free(passage);
}

void passage_append(Passage *passage, Range range, const char *decoded)
{
    g_autofree char *text = decoded ? text_with_unix_lines(decoded, strlen(decoded))
                                    : source_slice(passage->source, range);
    if (passage->ranges->len > 0)
        g_string_append_c(passage->text, '\n');
    g_array_append_val(passage->ranges, range);
    for (const char *c = text; *c; c++) {
        if (passage->spelling == SPELLING_QUERY && *c == '\\' &&
            c[1 + strspn(c + 1, " \t")] == '\n')
            c += 1 + strspn(c + 1, " \t");
        g_string_append_c(passage->text, *c);
    }
}

void passage_trim(Passage *passage)
{
    g_string_truncate(passage->text, strlen(g_strchomp(passage->text->str)));
    passage->skipped = strspn(passage->text->str, " \t\n");
    g_string_erase(passage->text, 0, (gssize)passage->skipped);
}

static Range current_range(const Walk *walk)
{
    return g_array_index(walk->passage->ranges, Range, walk->range);
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Steps over XML markup, which spells nothing. */
static void skip_markup(Walk *walk)
{
    const char *file = walk->passage->source->text;
    while (walk->passage->spelling == SPELLING_XML && walk->at < current_range(walk).end) {
        const char *here = file + walk->at;
        const char *marker = walk->in_cdata ? CDATA_END : CDATA_START;
        if (starts_with(here, marker)) {
            walk->at += strlen(marker);
            walk->in_cdata = !walk->in_cdata;
        } else if (*here == '<' && !walk->in_cdata) {
            const char *end = starts_with(here, "<!--") ? "-->" : here[1] == '?' ? "?>" : ">";
            walk->at = strstr(here, end) + strlen(end) - file;
        } else {
            return;
        }
    }
}

/* The escapes were decoded by the libraries; here only line ends and widths in UTF-8 matter. */
static gunichar read_entity(const char **at)
{
    const char *entity = *at;
    *at = strchr(entity, ';') + 1;
    if (entity[1] != '#')
        return '&';
    return entity[2] == 'x' ? strtoul(entity + 3, NULL, 16) : strtoul(entity + 2, NULL, 10);
}

static gunichar read_json_escape(const char **at)
{
    char letter = (*at)[1];
    *at += 2;
    if (letter != 'u')
        return letter == 'n' ? '\n' : letter == 'r' ? '\r' : '\\';
    g_autofree char *digits = g_strndup(*at, 4);
    gunichar unit = strtoul(digits, NULL, 16);
    bool pair = g_unichar_type(unit) == G_UNICODE_SURROGATE;
    *at += pair ? 10 : 4;
    return pair ? 0x10000 : unit;
}

static gunichar read_character(Walk *walk)
{
    const char *file = walk->passage->source->text, *at = file + walk->at;
    Spelling spelling = walk->passage->spelling;
    gunichar character;
    if (spelling == SPELLING_QUERY && *at == '\\') {
        const char *after = at + 1 + strspn(at + 1, " \t");
        if ((*after == '\r' || *after == '\n') && after < file + current_range(walk).end)
            at = after;
    }
    if (spelling == SPELLING_XML && *at == '&' && !walk->in_cdata) {
        character = read_entity(&at);
    } else if (spelling == SPELLING_JSON && *at == '\\') {
        character = read_json_escape(&at);
    } else if (*at == '\r') {
        character = '\n';
        at += at[1] == '\n' ? 2 : 1;
    } else {
        character = g_utf8_get_char(at);
        at = g_utf8_next_char(at);
    }
    walk->at = at - file;
    return character;
}

/* Returns the bytes that spell the character: none for the \n between two ranges. */
static Range step(Walk *walk)
{
    skip_markup(walk);
    Range spelt = {walk->at, walk->at};
    if (walk->at >= current_range(walk).end) {
        walk->offset++;
        if (walk->range + 1 < walk->passage->ranges->len) {
            walk->range++;
            walk->at = current_range(walk).start;
        }
        return spelt;
    }
    gunichar character = read_character(walk);
    Walk ahead = *walk;
    skip_markup(&ahead);
    if (character == '\r' && ahead.at < current_range(walk).end && read_character(&ahead) == '\n')
        *walk = ahead;
    walk->offset += g_unichar_to_utf8(character, NULL);
    spelt.end = walk->at;
    return spelt;
}

static Walk walk_start(const Passage *passage)
{
    return (Walk){.passage = passage, .at = g_array_index(passage->ranges, Range, 0).start};
}

static void walk_to(Walk *walk, size_t offset)
{
    while (walk->offset < offset + walk->passage->skipped)
        step(walk);
}

size_t passage_file_offset(const Passage *passage, size_t offset)
{
    Walk walk = walk_start(passage);
    walk_to(&walk, MIN(offset, passage->text->len));
    if (offset < passage->text->len)
        skip_markup(&walk);
    return walk.at;
}

static void spell_for_xml(const Source *source, const char *text, GString *spelt)
{

    for (const char *c = text; *c; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        if (strchr("<>&", *c))
            g_string_append(spelt, *c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&amp;");
        else if (!source_can_hold(source, c))
            g_string_append_printf(spelt, "&#%u;", character);
        else
            g_string_append_unichar(spelt, character);
    }
}

static void spell_for_json(const char *text, GString *spelt)
{
    json_auto_t *string = json_string(text);
    g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append_len(spelt, quoted + 1, (gssize)strlen(quoted) - 2);
}

char *spell(const Source *source, Spelling spelling, const char *text)
{
    GString *spelt = g_string_new(NULL);
    if (spelling == SPELLING_XML)
        spell_for_xml(source, text, spelt);
    else if (spelling == SPELLING_JSON)
        spell_for_json(text, spelt);
    else
        g_string_append(spelt, text);
    if (spelling == SPELLING_QUERY)
        g_string_replace(spelt, "\n", "\\\n", 0);
    return g_string_free(spelt, FALSE);
}

static void insert_here(Walk *walk, const char *text)
{
    Source *source = walk->passage->source;
    skip_markup(walk);
    g_autofree char *spelt = spell(source, walk->passage->spelling, text);
    g_autofree char *outside = g_strconcat(CDATA_END, spelt, CDATA_START, NULL);
    bool literal = !strstr(text, CDATA_END) && !strstr(spelt, "&#");
    source_insert(source, walk->at, !walk->in_cdata ? spelt : literal ? text : outside);
}

/* Removes the characters alone, so comments and CDATA markers among them stay. */
static void delete_to(Walk *walk, size_t offset)
{
    Range run = {walk->at, walk->at};
    while (walk->offset < offset + walk->passage->skipped) {
        Range spelt = step(walk);
        if (spelt.start != run.end) {
            source_splice(walk->passage->source, run, "");
            run.start = spelt.start;
        }
        run.end = spelt.end;
    }
    source_splice(walk->passage->source, run, "");
}

void passage_rewrite(const Passage *passage, const char *text)
{
    g_autoptr(GArray) hunks = text_hunks(passage->text->str, text);
    Walk walk = walk_start(passage);
    for (unsigned i = 0; i < hunks->len; i++) {
        Hunk hunk = g_array_index(hunks, Hunk, i);
        g_autofree char *lines = g_strndup(text + hunk.new.start, hunk.new.end - hunk.new.start);
        walk_to(&walk, hunk.old.start);
        insert_here(&walk, lines);
        delete_to(&walk, hunk.old.end);
    }
}
