/* Adding a ready-made query. */
#include "tui/commands/private.h"

#include "tui/workspace/arguments.h"
#include "tui/workspace/ready_queries.h"

static Reply *list(const GArray *queries)
{
    g_auto(GStrv) kinds = g_strsplit(READY_KINDS, "|", -1);
    Reply *reply = reply_list("Ready-made queries; suggest-query KIND adds one");
    for (unsigned i = 0; i < queries->len; i++) {
        const ReadyQuery *query = &g_array_index(queries, ReadyQuery, i);
        rows_add(reply->rows, TONE_PLAIN, "%s: %s: %s", kinds[query->kind], query->comment,
                 query->formula)
            ->command = g_strconcat("suggest-query ", kinds[query->kind], NULL);
    }
    reply_offer(reply, "or build a requirement from a pattern", "patterns", NULL);
    return reply;
}

static Reply *add(Model *model, const ReadyQuery *query)
{
    History *history = model_begin(model, "add query");
    ElementId added = edit_add_query(history, query->formula);
    history_set(history, added, FIELD_COMMENT, query->comment);
    model_commit(model);
    Reply *reply = reply_about(model, "added", added);
    rows_add(reply->rows, TONE_QUIET, "%s", query->formula);
    return reply;
}

/* The choice is a ReadyKind, or READY_KIND_COUNT for the list. */
static Reply *attempt(Model *model, Wanted *wanted)
{
    Reply *failure = NULL;
    if (!model_is_valid(model, &failure))
        return failure;
    g_autoptr(GArray) queries = ready_queries(model, element_of(model, wanted->element));
    ReadyKind kind = wanted->choice;
    if (kind == READY_KIND_COUNT)
        return list(queries);
    for (unsigned i = 0; i < queries->len; i++)
        if (g_array_index(queries, ReadyQuery, i).kind == kind)
            return add(model, &g_array_index(queries, ReadyQuery, i));
    return reply_failed("that does not apply to the selection; suggest-query lists what does");
}

static Reply *suggest_query(const Call *call)
{
    const Element *subject =
        needs_location(call) ? model_component(call->model) : model_selected(call->model);
    Wanted wanted = {.element = subject ? subject->id : NO_ELEMENT,
                     .choice = call->arguments[0] ? choice_index(READY_KINDS, call->arguments[0])
                                                  : READY_KIND_COUNT};
    return reply_when_ready(call, attempt, &wanted, "checking the model");
}

static const Command COMMANDS[] = {
    {"suggest-query",
     "list ready-made queries about the selected location or open component, or add one",
     {{"KIND", ARGUMENT_CHOICE, .optional = true, .choices = READY_KINDS}},
     {{";", KEYS_ANYWHERE}},
     .run = suggest_query},
};
DEFINE_GROUP(READY_QUERY_COMMANDS, "Ready-made queries", COMMANDS);
