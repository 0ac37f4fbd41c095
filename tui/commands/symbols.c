/* Commands that need to know what a name stands for. */
#include "tui/commands/private.h"

#include "core/lang/syntax.h"
#include "core/refactor/refactor.h"
#include "tui/workspace/words.h"

#include <string.h>

/* The name under the caret; outside texts, the selected location or the open component. */
static const Mention *symbol_at_hand(Model *model)
{
    Span caret = model_caret(model);
    if (caret.element != NO_ELEMENT)
        return analysis_mention_at(model_analysis(model), caret.element, caret.field, caret.start);
    const Element *element = model_selected(model) ? model_selected(model) : model_component(model);
    return element ? analysis_mention_at(model_analysis(model), element->id, FIELD_NAME, 0) : NULL;
}

/* The local of this name, if just one component has it. */
static const Mention *only_local(Model *model, const char *name)
{
    g_autoptr(GPtrArray) components =
        element_children(element_of(model, MODEL_ELEMENT), ELEMENT_COMPONENT);
    const Mention *only = NULL;
    for (unsigned i = 0; i < components->len; i++) {
        const Mention *found =
            analysis_find(model_analysis(model), ((const Element *)components->pdata[i])->id, name);
        if (found && only)
            return NULL;
        only = found ? found : only;
    }
    return only;
}

/* `name` may be NULL. The symbol at hand wins, since a function's local has no other way in. */
static const Mention *find_symbol(Model *model, const char *name, Reply **failure)
{
    const Mention *symbol = symbol_at_hand(model);
    const Element *component = model_component(model);
    if (name && (!symbol || strcmp(symbol->name, name) != 0))
        symbol = analysis_find(model_analysis(model), component ? component->id : NO_ELEMENT, name);
    if (name && !symbol)
        symbol = only_local(model, name);
    if (symbol && element_of(model, symbol->definition.element))
        return symbol;
    *failure =
        symbol ? reply_failed("%s is built in", symbol->name)
        : name ? reply_failed(
                     "nothing here is called \"%s\"; for another component's, write COMPONENT.%s",
                     name, name)
               : reply_failed("put the cursor on a name, or give one");
    return NULL;
}

static Reply *definition(const Call *call)
{
    Reply *failure = NULL;
    const Mention *symbol = find_symbol(call->model, call->arguments[0], &failure);
    if (!symbol)
        return failure;
    Span place = symbol->definition;
    if (place.field == FIELD_NAME)
        place = place_of(place.element);
    model_jump(call->model, place);
    return reply_at(call->model, place);
}

static Reply *uses(const Call *call)
{
    Reply *reply = NULL;
    const Mention *symbol = find_symbol(call->model, call->arguments[0], &reply);
    if (!symbol)
        return reply;
    g_autoptr(GPtrArray) mentions = analysis_uses(model_analysis(call->model), symbol);
    g_autofree char *what = mention_describe(symbol);
    reply = reply_list("Uses of %s", what);
    for (unsigned i = 0; i < mentions->len; i++)
        search_add_hit(reply->rows, model_document(call->model),
                       ((const Mention *)mentions->pdata[i])->span);
    return reply;
}

static Reply *rename_symbol(const Call *call)
{
    Model *model = call->model;
    Reply *failure = NULL;
    const Mention *symbol = find_symbol(model, call->arguments[0], &failure);
    if (!symbol)
        return failure;
    GError *error = NULL;
    g_autoptr(GPtrArray) edits = refactor_rename(model_document(model), model_analysis(model),
                                                 symbol, call->arguments[1], &error);
    if (!edits)
        return reply_error(error);
    g_autofree char *texts = words_count(edits->len, "text");
    Reply *reply = reply_done("renamed %s %s to %s in %s", symbol_kind_name(symbol->kind),
                              symbol->name, call->arguments[1], texts);
    model_begin(model, "rename");
    model_apply_rename(model, symbol, call->arguments[1], edits);
    model_commit(model);
    return reply;
}

static char *suggest_old_name(const Call *call)
{
    const Mention *symbol = call->arguments[0] ? NULL : symbol_at_hand(call->model);
    return symbol ? g_strconcat(symbol->name, " ", NULL) : NULL;
}

size_t symbols_complete(Model *model, Span field, const char *typed, GPtrArray *rows)
{
    uint32_t start = 0;
    if (entry_of_field(field.field) == ENTRY_NONE)
        return 0;
    g_autoptr(GPtrArray) completions = analysis_complete(model_analysis(model), field.element,
                                                         field.field, typed, strlen(typed), &start);
    for (unsigned i = 0; i < completions->len; i++) {
        const Completion *completion = completions->pdata[i];
        rows_add(rows, TONE_PLAIN, "%s  %s", completion->text,
                 *completion->detail ? completion->detail : symbol_kind_name(completion->kind))
            ->command = g_strdup(completion->text);
    }
    return start;
}

static const Command COMMANDS[] = {
    {"definition",
     "go to the declaration of a name, or of the one under the cursor",
     {{"NAME", ARGUMENT_SYMBOL, .optional = true}},
     {{"C-g", KEYS_TEXT}},
     .run = definition},
    {"uses",
     "list the uses of a name, or of the one under the cursor",
     {{"NAME", ARGUMENT_SYMBOL, .optional = true}},
     {{"C-t", KEYS_ANYWHERE | KEYS_TEXT}},
     .run = uses},
    {"rename-symbol",
     "rename a variable, channel, location or component everywhere, queries included",
     {{"OLD", ARGUMENT_SYMBOL}, {"NEW", ARGUMENT_TEXT}},
     {{"C-n", KEYS_ANYWHERE | KEYS_TEXT}},
     .run = rename_symbol,
     .suggest = suggest_old_name},
};
DEFINE_GROUP(SYMBOL_COMMANDS, "Declared names", COMMANDS);
