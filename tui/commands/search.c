/* Finding a place anywhere in the model, and the way back. */
#include "tui/commands/private.h"

#include "tui/workspace/words.h"

#include <string.h>

void search_add_hit(GPtrArray *rows, const Document *document, Span hit)
{
    g_autofree char *place = words_place(document, hit);
    if (hit.field == WHOLE_ELEMENT || hit.field == FIELD_NAME) {
        const Element *element = document_find(document, hit.element);
        g_autofree char *name = element_full_name(document, element);
        rows_add(rows, TONE_PLAIN, "%s, %s", name, element_kind_name(element->kind))->place =
            place_of(hit.element);
        return;
    }
    const char *text = element_text(document_find(document, hit.element), hit.field);
    LineExtent line = text_line_at(text, hit.start);
    g_autofree char *raw = g_strndup(text + line.start, line.end - line.start);
    g_autofree char *shown = one_line(raw);
    Row *row = strchr(text, '\n')
                   ? rows_add(rows, TONE_PLAIN, "%s, line %u: %s", place, line.number, shown)
                   : rows_add(rows, TONE_PLAIN, "%s: %s", place, shown);
    row->place = hit;
}

/* One hit for each line. */
static void search_element(const Document *document, const Element *element, const GRegex *wanted,
                           GPtrArray *rows)
{
    static const Field fields[] = {
        FIELD_NAME,      FIELD_PARAMETERS,  FIELD_DECLARATIONS, FIELD_INSTANTIATION,
        FIELD_SYSTEM,    FIELD_INVARIANT,   FIELD_RATE,         FIELD_COMPONENT,
        FIELD_ARGUMENTS, FIELD_SELECT,      FIELD_GUARD,        FIELD_SYNC,
        FIELD_UPDATE,    FIELD_PROBABILITY, FIELD_FORMULA,      FIELD_COMMENT};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const char *text = element_text(element, fields[i]);
        g_autoptr(GMatchInfo) match = NULL;
        int start, end;
        for (g_regex_match(wanted, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_match_info_fetch_pos(match, 1, &start, &end);
            search_add_hit(rows, document, (Span){element->id, fields[i], start, end});
        }
    }
    for (unsigned i = 0; i < element->children->len; i++)
        search_element(document, element->children->pdata[i], wanted, rows);
}

static Reply *search(const Call *call)
{
    g_autofree char *literal = g_regex_escape_string(call->arguments[0], -1);
    g_autofree char *pattern = g_strconcat("(", literal, ").*", NULL);
    g_autoptr(GRegex) wanted = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(Reply) reply = reply_list("Where \"%s\" occurs", call->arguments[0]);
    if (wanted)
        search_element(model_document(call->model), element_of(call->model, MODEL_ELEMENT), wanted,
                       reply->rows);
    return reply->rows->len ? g_steal_pointer(&reply)
                            : reply_failed("\"%s\" occurs nowhere", call->arguments[0]);
}

static void add_if_named(const Document *document, const Element *element, const char *part,
                         GPtrArray *rows)
{
    g_autofree char *name = element_full_name(document, element);
    if (!strcasestr(name, part))
        return;
    Row *row = rows_add(rows, TONE_PLAIN, "%s", name);
    row->place = place_of(element->id);
}

GPtrArray *search_names(const Document *document, const char *part)
{
    GPtrArray *rows = rows_new();
    g_autoptr(GPtrArray) components = element_children(document_model(document), ELEMENT_COMPONENT);
    for (unsigned c = 0; c < components->len; c++)
        add_if_named(document, components->pdata[c], part, rows);
    for (unsigned c = 0; c < components->len; c++) {
        const GPtrArray *children = ((const Element *)components->pdata[c])->children;
        for (unsigned i = 0; i < children->len; i++)
            if (element_is_node(children->pdata[i]))
                add_if_named(document, children->pdata[i], part, rows);
    }
    return rows;
}

Reply *reply_at(Model *model, Span place)
{
    Reply *reply = reply_new(REPLY_DONE);
    search_add_hit(reply->rows, model_document(model), place);
    reply->focus = place;
    return reply;
}

/* The rows whose own name holds the part, if there are any: "tra" means Train, not all that is in
 * it. */
static void prefer_own_names(const Model *model, GPtrArray *rows, const char *part)
{
    bool *own = g_new0(bool, rows->len + 1);
    bool any = false;
    for (unsigned i = 0; i < rows->len; i++) {
        g_autofree char *name = name_in(model, ((const Row *)rows->pdata[i])->place.element);
        any |= own[i] = strcasestr(name, part) != NULL;
    }
    for (unsigned i = rows->len; any && i-- > 0;)
        if (!own[i])
            g_ptr_array_remove_index(rows, i);
    g_free(own);
}

static Reply *jump(const Call *call)
{
    const char *part = call->arguments[0];
    const Document *document = model_document(call->model);
    g_autoptr(GPtrArray) exact = document_lookup(document, model_component(call->model), part);
    g_autoptr(GPtrArray) rows = search_names(document, part);
    prefer_own_names(call->model, rows, part);
    if (exact->len == 1 || rows->len == 1) {
        Span place = exact->len == 1 ? place_of(((const Element *)exact->pdata[0])->id)
                                     : ((const Row *)rows->pdata[0])->place;
        model_jump(call->model, place);
        return reply_at(call->model, place);
    }
    if (rows->len == 0)
        return reply_failed("no component or location has \"%s\" in its name", part);
    Reply *reply = reply_list("Names with \"%s\"", part);
    g_ptr_array_extend_and_steal(reply->rows, g_steal_pointer(&rows));
    return reply;
}

static const char *needs_jump(const Call *call)
{
    return model_can_jump_back(call->model) ? NULL : "there is no jump to go back from";
}

static Reply *back(const Call *call)
{
    return reply_at(call->model, model_jump_back(call->model));
}

static const Command COMMANDS[] = {
    {"search",
     "list every name, label, declaration, query and comment that holds the text",
     {{"TEXT", ARGUMENT_TEXT}},
     {{"/", KEYS_ANYWHERE}},
     .run = search},
    {"jump",
     "go to a component or a location by any part of its name",
     {{"NAME", ARGUMENT_ANYWHERE}},
     {{"g", KEYS_ANYWHERE}},
     .run = jump},
    {"back", "go back to where the last jump started",
     .keys = {{"b", KEYS_ANYWHERE}, {"C-o", KEYS_ANYWHERE | KEYS_TEXT}}, .disabled = needs_jump,
     .run = back},
};
DEFINE_GROUP(SEARCH_COMMANDS, "Finding", COMMANDS);
