/* Reading one process of an XTA file. */
#include "core/format/xta.h"

#include <string.h>

const char *const xta_list_keywords[LIST_KIND_COUNT] = {"state",  "branchpoint", "commit",
                                                        "urgent", "init",        "trans"};
const XtaLabel xta_labels[XTA_LABEL_COUNT] = {{"select", FIELD_SELECT},
                                              {"guard", FIELD_GUARD},
                                              {"sync", FIELD_SYNC},
                                              {"assign", FIELD_UPDATE},
                                              {"probability", FIELD_PROBABILITY}};

typedef struct {
    Reading *reading;
    Tokens *tokens;
    Source *source;
    ElementId component;
    GHashTable *nodes; /* name -> ElementId */
    Range last_source; /* what a transition without a source takes */
    GError **error;
} Reader;

static void list_clear(void *list)
{
    g_array_unref(((XtaList *)list)->entries);
}

static void process_free(void *process)
{
    g_array_unref(((XtaProcess *)process)->lists);
    g_free(process);
}

static bool expect(Reader *reader, const char *sign)
{
    g_autofree char *quoted = g_strdup_printf("\"%s\"", sign);
    return tokens_accept(reader->tokens, sign) ||
           tokens_fail(reader->tokens, quoted, reader->error);
}

static bool expect_name(Reader *reader, Range *name)
{
    if (!token_is_name(reader->tokens, 0))
        return tokens_fail(reader->tokens, "the name of a location", reader->error);
    *name = token_range(reader->tokens, 0);
    tokens_skip(reader->tokens);
    return true;
}

static Passage *trimmed(const Reader *reader, Range range)
{
    Passage *passage = passage_new(reader->source, SPELLING_PLAIN);
    passage_append(passage, range, NULL);
    passage_trim(passage);
    return passage;
}

/* Sets the field to what lies between `start` and the next token. */
static void set_up_to_here(const Reader *reader, ElementId id, Field field, size_t start)
{
    reading_set(reader->reading, id, field,
                trimmed(reader, (Range){start, token_range(reader->tokens, 0).start}));
}

static ElementId node_named(const Reader *reader, Range name)
{
    g_autofree char *text = source_slice(reader->source, name);
    return GPOINTER_TO_UINT(g_hash_table_lookup(reader->nodes, text));
}

static XtaItem *add_item(const Reader *reader, ElementKind kind, XtaEntry *entry)
{
    XtaItem *item = reading_keep(reader->reading, g_new0(XtaItem, 1), g_free);
    entry->element = reading_add(reader->reading, kind, reader->component,
                                 (Place){reader->source, token_range(reader->tokens, 0), item});
    return item;
}

static void read_annotation(const Reader *reader, XtaItem *item, ElementId id)
{
    Range gap = {token_range(reader->tokens, -1).end, token_range(reader->tokens, 0).start};
    const char *text = reader->source->text;
    const char *start = memmem(text + gap.start, gap.end - gap.start, "/* " ANNOTATION_KEY,
                               strlen("/* " ANNOTATION_KEY));
    const char *end = start ? memmem(start, text + gap.end - start, " */", 3) : NULL;
    g_autofree char *line = end && end > start + 3 ? g_strndup(start + 3, end - start - 3) : NULL;
    item->annotation = (Range){gap.start, gap.start};
    if (line && annotation_read(reader->reading->document, id, XTA_ANNOTATED, line))
        item->annotation = (Range){start - text - (start[-1] == ' '), end + 3 - text};
}

/* Stops at the brace that closes the item, or with `at_semicolon` at a semicolon before that. */
static void skip_text(Tokens *tokens, bool at_semicolon)
{
    for (int depth = 0; !tokens_ended(tokens); depth += tokens_skip(tokens))
        if (depth == 0 && (token_is(tokens, 0, "}") || (at_semicolon && token_is(tokens, 0, ";"))))
            return;
}

static bool read_node(Reader *reader, ElementKind kind, XtaEntry *entry)
{
    Tokens *tokens = reader->tokens;
    XtaItem *item = add_item(reader, kind, entry);
    if (!expect_name(reader, &item->name))
        return false;
    Passage *name = trimmed(reader, item->name);
    if (!g_hash_table_contains(reader->nodes, name->text->str))
        g_hash_table_insert(reader->nodes, name->text->str, GUINT_TO_POINTER(entry->element));
    if (name->text->str[0] == '_') /* once unnamed, and called after its id */
        document_reserve_file_id(reader->reading->document, name->text->str + 1);
    reading_set(reader->reading, entry->element, FIELD_NAME, name);
    item->braces = (Range){item->name.end, item->name.end};
    if (kind == ELEMENT_LOCATION && tokens_accept(tokens, "{")) {
        Range open = token_range(tokens, -1);
        skip_text(tokens, true);
        set_up_to_here(reader, entry->element, FIELD_INVARIANT, open.end);
        if (tokens_accept(tokens, ";")) {
            size_t start = token_range(tokens, -1).end;
            skip_text(tokens, false);
            set_up_to_here(reader, entry->element, FIELD_RATE, start);
        }
        if (!expect(reader, "}"))
            return false;
        item->braces = (Range){open.start, token_range(tokens, -1).end};
    }
    read_annotation(reader, item, entry->element);
    return true;
}

static int label_at(const Tokens *tokens, int ahead)
{
    for (int label = 0; label < XTA_LABEL_COUNT; label++)
        if (token_is(tokens, ahead, xta_labels[label].keyword))
            return label;
    return -1;
}

/* A semicolon that no other label follows is a mistake inside this one. */
static void read_label(Reader *reader, XtaItem *item, ElementId edge, int label)
{
    Tokens *tokens = reader->tokens;
    Range keyword = token_range(tokens, 0);
    do {
        tokens_skip(tokens);
        skip_text(tokens, true);
    } while (token_is(tokens, 0, ";") && !token_is(tokens, 1, "}") && label_at(tokens, 1) < 0);
    Passage *passage = passage_new(reader->source, SPELLING_PLAIN);
    const Passage *earlier = reading_passage(reader->reading, edge, xta_labels[label].field);
    for (unsigned i = 0; earlier && i < earlier->ranges->len; i++)
        passage_append(passage, g_array_index(earlier->ranges, Range, i), NULL);
    passage_append(passage, (Range){keyword.end, token_range(tokens, 0).start}, NULL);
    passage_trim(passage);
    item->irregular |= !tokens_accept(tokens, ";") || earlier || passage->text->len == 0;
    item->labels[label] = (Range){keyword.start, token_range(tokens, -1).end};
    reading_set(reader->reading, edge, xta_labels[label].field, passage);
}

static bool read_edge(Reader *reader, XtaEntry *entry)
{
    Tokens *tokens = reader->tokens;
    Document *document = reader->reading->document;
    XtaItem *item = add_item(reader, ELEMENT_EDGE, entry);
    item->source = (Range){entry->range.start, entry->range.start};
    if (token_is_name(tokens, 0) || reader->last_source.end == 0) {
        if (!expect_name(reader, &item->source))
            return false;
        reader->last_source = item->source;
    }
    item->arrow.start = token_range(tokens, 0).start;
    if (tokens_accept(tokens, "-u->"))
        document_set(document, entry->element, FIELD_UNCONTROLLED, "yes");
    else if (!expect(reader, "->"))
        return false;
    item->arrow.end = token_range(tokens, -1).end;
    if (!expect_name(reader, &item->name) || !expect(reader, "{"))
        return false;
    item->braces.start = token_range(tokens, -1).start;
    for (int label; (label = label_at(tokens, 0)) >= 0;)
        read_label(reader, item, entry->element, label);
    if (!tokens_accept(tokens, "}"))
        return tokens_fail(tokens, "select, guard, sync, assign or \"}\"", reader->error);
    item->braces.end = token_range(tokens, -1).end;
    document_set_reference(document, entry->element, FIELD_SOURCE,
                           node_named(reader, reader->last_source));
    document_set_reference(document, entry->element, FIELD_TARGET, node_named(reader, item->name));
    read_annotation(reader, item, entry->element);
    return true;
}

static bool read_mention(Reader *reader, XtaListKind kind, XtaEntry *entry)
{
    Document *document = reader->reading->document;
    Range name = {0};
    if (!expect_name(reader, &name))
        return false;
    entry->element = node_named(reader, name);
    if (kind == LIST_INIT) {
        document_set_reference(document, reader->component, FIELD_INITIAL, entry->element);
        return true;
    }
    /* The document has no place for this mistake, and ignoring it could change a verdict. */
    const Element *location = document_find(document, entry->element);
    if (!location || location->kind != ELEMENT_LOCATION)
        return fail_at(reader->error, reader->source, name.start, "the process has no state %.*s",
                       (int)(name.end - name.start), reader->source->text + name.start);
    if (kind == LIST_COMMITTED || !element_flag(location, FIELD_URGENCY))
        document_set(document, location->id, FIELD_URGENCY,
                     kind == LIST_URGENT ? "urgent" : "committed");
    return true;
}

static bool read_list(Reader *reader, XtaListKind kind, XtaProcess *process)
{
    Tokens *tokens = reader->tokens;
    XtaList list = {kind, token_range(tokens, -1), g_array_new(FALSE, FALSE, sizeof(XtaEntry))};
    g_array_append_val(process->lists, list);
    do {
        XtaEntry entry = {.range = token_range(tokens, 0)};
        if (!(kind == LIST_TRANSITIONS    ? read_edge(reader, &entry)
              : kind == LIST_STATES       ? read_node(reader, ELEMENT_LOCATION, &entry)
              : kind == LIST_BRANCHPOINTS ? read_node(reader, ELEMENT_BRANCHPOINT, &entry)
                                          : read_mention(reader, kind, &entry)))
            return false;
        entry.range.end = token_range(tokens, -1).end;
        entry.separator = token_range(tokens, 0).start;
        g_array_append_val(list.entries, entry);
    } while (kind != LIST_INIT && tokens_accept(tokens, ","));
    return tokens_accept(tokens, ";") ||
           tokens_fail(tokens, kind == LIST_INIT ? "\";\"" : "\",\" or \";\"", reader->error);
}

/* Only commit and urgent may come more than once. */
static bool read_lists(Reader *reader, XtaProcess *process)
{
    bool seen[LIST_KIND_COUNT] = {0};
    while (!tokens_accept(reader->tokens, "}")) {
        XtaListKind kind = 0;
        while (kind < LIST_KIND_COUNT &&
               (seen[kind] || !tokens_accept(reader->tokens, xta_list_keywords[kind])))
            kind++;
        if (kind == LIST_KIND_COUNT)
            return tokens_fail(reader->tokens,
                               seen[LIST_TRANSITIONS] ? "\"}\""
                               : seen[LIST_INIT]      ? "trans or \"}\""
                                                      : "commit, urgent or init",
                               reader->error);
        seen[kind] = kind != LIST_COMMITTED && kind != LIST_URGENT;
        if (!read_list(reader, kind, process))
            return false;
    }
    return true;
}

static bool read_header(Reader *reader)
{
    Tokens *tokens = reader->tokens;
    tokens_skip(tokens);
    reading_set(reader->reading, reader->component, FIELD_NAME,
                trimmed(reader, token_range(tokens, 0)));
    tokens_skip(tokens);
    if (tokens_accept(tokens, "(")) {
        size_t start = token_range(tokens, -1).end;
        while (!tokens_ended(tokens) && !(token_is(tokens, 0, ")") && token_is(tokens, 1, "{")) &&
               !(token_is(tokens, 0, "{") && !token_is(tokens, -1, "struct")))
            tokens_skip(tokens);
        set_up_to_here(reader, reader->component, FIELD_PARAMETERS, start);
        if (!expect(reader, ")"))
            return false;
    }
    return expect(reader, "{");
}

static bool at_states(const Tokens *tokens)
{
    return token_is(tokens, 0, "state") && token_is_name(tokens, 1);
}

static void read_declarations(Reader *reader)
{
    Tokens *tokens = reader->tokens;
    size_t start = token_range(tokens, -1).end;
    for (int depth = 0; !tokens_ended(tokens) && !at_states(tokens) && !xta_at_process(tokens) &&
                        (depth > 0 || !token_is(tokens, 0, "}"));)
        depth += tokens_skip(tokens);
    Passage *passage = passage_new(reader->source, SPELLING_PLAIN);
    xta_append_block(passage, (Range){start, token_range(tokens, 0).start});
    reading_set(reader->reading, reader->component, FIELD_DECLARATIONS, passage);
    carrier_unpack(&declarations_carrier, reader->reading->document, reader->component);
}

bool xta_at_process(const Tokens *tokens)
{
    return token_is(tokens, 0, "process") && token_is_name(tokens, 1) &&
           (token_is(tokens, 2, "(") || token_is(tokens, 2, "{"));
}

bool xta_read_process(Reading *reading, Tokens *tokens, GError **error)
{
    XtaProcess *process = reading_keep(reading, g_new(XtaProcess, 1), process_free);
    process->lists = g_array_new(FALSE, FALSE, sizeof(XtaList));
    g_array_set_clear_func(process->lists, list_clear);
    Place place = {reading_place(reading, MODEL_ELEMENT).source, token_range(tokens, 0), process};
    g_autoptr(GHashTable) nodes = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {reading,      tokens,
                     place.source, reading_add(reading, ELEMENT_COMPONENT, MODEL_ELEMENT, place),
                     nodes,        .error = error};
    bool has_header = read_header(&reader);
    if (has_header)
        read_declarations(&reader);
    if (!has_header || !read_lists(&reader, process)) {
        document_remove(reading->document, reader.component);
        return false;
    }
    place.range.end = token_range(tokens, -1).end;
    reading_set_place(reading, reader.component, place);
    return true;
}
