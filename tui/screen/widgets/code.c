#include "tui/screen/widgets/code.h"

#include "core/lang/syntax.h"
#include "core/model/names.h"

enum {
    /* Of a longer text, only what is in view is parsed, so that a key costs the same in any text.
     */
    LONGEST_PARSED_WHOLE = 4096,
};

struct Code {
    Parser *parser;
    Analysis *analysis; /* or NULL */
    uint64_t version;   /* of the model, when it was made */
    GHashTable *fields; /* element and field -> name -> Mention; filled as fields are drawn */
};

Code *code_new(void)
{
    Code *code = g_new0(Code, 1);
    code->parser = parser_new();
    code->fields = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                         (GDestroyNotify)g_hash_table_unref);
    return code;
}

void code_free(Code *code)
{
    code_forget(code);
    g_hash_table_unref(code->fields);
    parser_free(code->parser);
    g_free(code);
}

void code_forget(Code *code)
{
    g_hash_table_remove_all(code->fields);
    g_clear_pointer(&code->analysis, analysis_free);
}

bool code_refresh(Code *code, const Model *model, bool hurried)
{
    if (code->analysis && code->version == model_version(model))
        return true;
    if (hurried)
        return false;
    code_forget(code);
    code->analysis = analysis_new(model_document(model));
    code->version = model_version(model);
    return true;
}

/* By name rather than by offset, so that it also serves a drawing, and a text that is newer than
 * the analysis. */
static GHashTable *names_in(Code *code, ElementId element, Field field)
{
    gint64 key = (gint64)element * FIELD_COUNT + field;
    GHashTable *names = g_hash_table_lookup(code->fields, &key);
    if (names)
        return names;
    names = g_hash_table_new(g_str_hash, g_str_equal);
    unsigned count = 0;
    const Mention *mentions = analysis_mentions(code->analysis, element, field, &count);
    while (count-- > 0)
        g_hash_table_insert(names, (char *)mentions[count].name, (Mention *)&mentions[count]);
    g_hash_table_insert(code->fields, g_memdup2(&key, sizeof key), names);
    return names;
}

Look code_name_look(Code *code, const Element *element, Field field, const char *name)
{
    const Mention *mention =
        code->analysis ? g_hash_table_lookup(names_in(code, element->id, field), name) : NULL;
    if (!mention)
        return 0;
    if (mention->kind == SYMBOL_CLOCK)
        return LOOK(CLOCK);
    return mention->kind == SYMBOL_CHANNEL ? LOOK(CHANNEL) : 0;
}

GPtrArray *code_complete(const Code *code, Span caret, const char *text, uint32_t *start)
{
    if (!code->analysis || entry_of_field(caret.field) == ENTRY_NONE)
        return g_ptr_array_new();
    return analysis_complete(code->analysis, caret.element, caret.field, text, caret.start, start);
}

static void add_look(Look *looks, Span part, size_t start, size_t end, Look look)
{
    for (size_t at = MAX(start, part.start); at < MIN(end, part.end); at++)
        looks[at - part.start] |= look;
}

/* The start of the line that holds `offset`, or of the comment that the line starts in. */
static size_t parse_start(const char *text, size_t offset)
{
    size_t start = 0;
    for (size_t at = 0; at < offset; at++) {
        if (text[at] == '\n') {
            start = at + 1;
        } else if (text[at] == '/' && text[at + 1] == '/') {
            at += strcspn(text + at, "\n") - 1;
        } else if (text[at] == '/' && text[at + 1] == '*') {
            const char *end = strstr(text + at + 2, "*/");
            at = end ? (size_t)(end - text) + 1 : offset;
        }
    }
    return start;
}

static void add_highlights(Code *code, Look *looks, Span part, const char *text)
{
    static const Look looks_of_kinds[] = {
        [HIGHLIGHT_COMMENT] = LOOK(COMMENT),
        [HIGHLIGHT_NUMBER] = LOOK(LITERAL),
        [HIGHLIGHT_STRING] = LOOK(LITERAL),
        [HIGHLIGHT_TYPE] = LOOK(TYPE),
        [HIGHLIGHT_FUNCTION] = LOOK(FUNCTION),
        [HIGHLIGHT_KEYWORD] = LOOK(KEYWORD),
        [HIGHLIGHT_OPERATOR] = 0,
    };
    bool whole = strlen(text) <= LONGEST_PARSED_WHOLE;
    size_t start = whole ? 0 : parse_start(text, part.start);
    g_autofree char *window = g_strndup(text + start, whole ? strlen(text) : part.end - start);
    /* The view may end inside a comment. */
    g_autofree char *parsed = g_strconcat(window, whole ? "" : "\n/**/", NULL);
    g_autoptr(GArray) highlights =
        syntax_highlight(code->parser, entry_of_field(part.field), parsed);
    for (unsigned i = 0; i < highlights->len; i++) {
        Highlight found = g_array_index(highlights, Highlight, i);
        add_look(looks, part, start + found.start, start + found.end, looks_of_kinds[found.kind]);
    }
}

static void add_names(Code *code, const Element *element, Look *looks, Span part, const char *text)
{
    for (size_t at = part.start; at < part.end; at++) {
        size_t length = strspn(text + at, IDENTIFIER_CHARACTERS);
        if (length == 0 || looks[at - part.start] & LOOK(COMMENT))
            continue;
        g_autofree char *name = g_strndup(text + at, length);
        add_look(looks, part, at, at + length, code_name_look(code, element, part.field, name));
        at += length;
    }
}

static bool is_in_field(const Diagnostic *diagnostic, Span field)
{
    return diagnostic->span.element == field.element && diagnostic->span.field == field.field;
}

static void add_mistakes(const Model *model, Look *looks, Span part, const char *text)
{
    const GPtrArray *diagnostics = model_diagnostics(model);
    for (unsigned i = 0; model_diagnostics_are_current(model) && i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (!is_in_field(diagnostic, part))
            continue;
        size_t end = MIN(diagnostic->span.end, strlen(text));
        size_t start = MIN(diagnostic->span.start, end);
        /* Something is missing: mark the character before it. */
        if (start == end && start > 0)
            start = g_utf8_prev_char(text + start) - text;
        add_look(looks, part, start, MAX(end, start + 1),
                 diagnostic->severity == SEVERITY_ERROR ? LOOK(MISTAKE) : LOOK(WARNING));
    }
}

Look *code_looks(Code *code, const Model *model, Span part, const char *text)
{
    Look *looks = g_new0(Look, part.end - part.start + 1);
    if (entry_of_field(part.field) != ENTRY_NONE) {
        add_highlights(code, looks, part, text);
        add_names(code, document_find(model_document(model), part.element), looks, part, text);
    }
    add_mistakes(model, looks, part, text);
    return looks;
}

Look *code_formula_looks(Code *code, const char *text)
{
    Look *looks = g_new0(Look, strlen(text) + 1);
    add_highlights(code, looks, (Span){.field = FIELD_FORMULA, .end = strlen(text)}, text);
    return looks;
}

const Diagnostic *code_problem(const Model *model, Span place)
{
    const GPtrArray *diagnostics = model_diagnostics(model);
    const Diagnostic *nearest = NULL;
    gint64 least = G_MAXINT64;
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        gint64 distance = ABS((gint64)diagnostic->span.start - place.start);
        if (is_in_field(diagnostic, place) && distance < least) {
            nearest = diagnostic;
            least = distance;
        }
    }
    return nearest;
}
