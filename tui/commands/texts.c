/* Editing any text of the model by its numbered lines, for those who work without the editor. */
#include "tui/commands/private.h"

#include "core/hierarchy/hierarchy.h"

#include "tui/workspace/words.h"

#include <string.h>

typedef enum { LINE_APPEND, LINE_INSERT, LINE_REPLACE, LINE_DELETE } LineEdit;

static bool locate_text(const Model *model, const char *name, Span *place)
{
    const Element *component = model_component(model);
    if (strcmp(name, "globals") == 0)
        *place = (Span){document_globals(model_document(model))->id, FIELD_DECLARATIONS};
    else if (strcmp(name, "system") == 0)
        *place = (Span){.element = MODEL_ELEMENT, .field = FIELD_SYSTEM};
    else if (strcmp(name, "instantiation") == 0)
        *place = (Span){.element = MODEL_ELEMENT, .field = FIELD_INSTANTIATION};
    else if (strcmp(name, "declarations") == 0 && component)
        *place = (Span){.element = component->id, .field = FIELD_DECLARATIONS};
    else
        return property_is_text(name) && property_locate(model, name, place);
    return true;
}

static Reply *no_such_text(const char *name)
{
    return reply_failed("there is no text \"%s\" here; there are globals, system, declarations, "
                        "and properties of the selection such as update",
                        name);
}

/* A final line break starts no further line. */
static GPtrArray *lines_of(const char *text)
{
    GPtrArray *lines = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    while (*text) {
        size_t length = strcspn(text, "\n");
        g_ptr_array_add(lines, g_strndup(text, length));
        text += length + (text[length] == '\n');
    }
    return lines;
}

static Reply *list_lines(const Call *call)
{
    Span place;
    if (!locate_text(call->model, call->arguments[0], &place))
        return no_such_text(call->arguments[0]);
    g_autoptr(GPtrArray) lines =
        lines_of(element_text(element_of(call->model, place.element), place.field));
    g_autofree char *name = words_place(model_document(call->model), place);
    g_autofree char *count = words_count(lines->len, "line");
    Reply *reply = reply_list("%s: %s", name, count);
    for (unsigned i = 0; i < lines->len; i++) {
        rows_add(reply->rows, TONE_PLAIN, "%u  %s", i + 1, (char *)lines->pdata[i])->place = place;
        place.start = place.end = place.start + strlen(lines->pdata[i]) + 1;
    }
    return reply;
}

static Reply *edit_line(Model *model, const char *name, LineEdit edit, const char *number_text,
                        const char *line)
{
    static const char *const labels[] = {"append line", "insert line", "replace line",
                                         "delete line"};
    static const char *const verbs[] = {"added", "inserted", "replaced", "deleted"};
    Span place;
    if (!locate_text(model, name, &place))
        return no_such_text(name);
    const char *before = element_text(element_of(model, place.element), place.field);
    g_autoptr(GPtrArray) lines = lines_of(before);
    g_autofree char *where = words_place(model_document(model), place);
    unsigned number = number_text ? (unsigned)atoi(number_text) : lines->len + 1;
    if (number < 1 || number > lines->len + (edit <= LINE_INSERT))
        return reply_failed("there is no line %u in %s; it has %u", number, where, lines->len);
    if (edit >= LINE_REPLACE)
        g_ptr_array_remove_index(lines, number - 1);
    if (edit != LINE_DELETE)
        g_ptr_array_insert(lines, (int)number - 1, g_strdup(line ? line : ""));
    bool empty_last = lines->len && !*(char *)lines->pdata[lines->len - 1];
    if (lines->len && (empty_last || g_str_has_suffix(before, "\n")))
        g_ptr_array_add(lines, g_strdup(""));
    g_autofree char *after = g_strjoinv("\n", (char **)lines->pdata);
    history_set(model_begin(model, labels[edit]), place.element, place.field, after);
    model_commit(model);
    return reply_done("%s line %u of %s", verbs[edit], number, where);
}

static Reply *declare(const Call *call)
{
    return edit_line(call->model, "declarations", LINE_APPEND, NULL, call->arguments[0]);
}

static Reply *declare_global(const Call *call)
{
    return edit_line(call->model, "globals", LINE_APPEND, NULL, call->arguments[0]);
}

static Reply *append_line(const Call *call)
{
    return edit_line(call->model, call->arguments[0], LINE_APPEND, NULL, call->arguments[1]);
}

static Reply *insert_line(const Call *call)
{
    const char *const *arguments = call->arguments;
    return edit_line(call->model, arguments[0], LINE_INSERT, arguments[1], arguments[2]);
}

static Reply *replace_line(const Call *call)
{
    const char *const *arguments = call->arguments;
    return edit_line(call->model, arguments[0], LINE_REPLACE, arguments[1], arguments[2]);
}

static Reply *delete_line(const Call *call)
{
    return edit_line(call->model, call->arguments[0], LINE_DELETE, call->arguments[1], NULL);
}

static const Command COMMANDS[] = {
    {"declare",
     "append a line to the open component's declarations",
     {{"TEXT", ARGUMENT_CODE}},
     .disabled = needs_component,
     .run = declare},
    {"declare-global",
     "append a line to the global declarations",
     {{"TEXT", ARGUMENT_CODE}},
     .run = declare_global},
    {"lines",
     "number the lines of globals, system, declarations, or a property such as update",
     {{"WHICH", ARGUMENT_TEXT_NAME}},
     .run = list_lines},
    {"append-line",
     "add a line at the end of a text",
     {{"WHICH", ARGUMENT_TEXT_NAME}, {"TEXT", ARGUMENT_CODE, .optional = true}},
     .run = append_line},
    {"insert-line",
     "add a line before line N",
     {{"WHICH", ARGUMENT_TEXT_NAME},
      {"N", ARGUMENT_NUMBER},
      {"TEXT", ARGUMENT_CODE, .optional = true}},
     .run = insert_line},
    {"replace-line",
     "replace line N",
     {{"WHICH", ARGUMENT_TEXT_NAME},
      {"N", ARGUMENT_NUMBER},
      {"TEXT", ARGUMENT_CODE, .optional = true}},
     .run = replace_line},
    {"delete-line",
     "delete line N",
     {{"WHICH", ARGUMENT_TEXT_NAME}, {"N", ARGUMENT_NUMBER}},
     .run = delete_line},
};
DEFINE_GROUP(TEXT_COMMANDS, "Texts, line by line", COMMANDS);
