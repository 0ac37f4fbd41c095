/* Adding and running queries. */
#include "tui/commands/private.h"

#include "core/lang/syntax.h"
#include "core/pattern/named.h"
#include "tui/workspace/results.h"
#include "tui/workspace/stepper.h"

static GPtrArray *queries_of(const Model *model)
{
    return element_children(element_of(model, MODEL_ELEMENT), ELEMENT_QUERY);
}

const Element *find_query(const Model *model, const char *number, Reply **failure)
{
    if (!number)
        return model_query(model);
    g_autoptr(GPtrArray) queries = queries_of(model);
    unsigned index = (unsigned)atoi(number) - 1;
    if (index < queries->len)
        return queries->pdata[index];
    *failure = reply_failed("there is no query %s; the last is number %u", number, queries->len);
    return NULL;
}

static void add_query_row(GPtrArray *rows, const Model *model, const Element *query)
{
    g_autofree char *name = name_in(model, query->id);
    g_autofree char *detail = model_query_detail(model, query->id);
    g_autofree char *formula = one_line(element_text(query, FIELD_FORMULA));
    rows_add(rows, model_query_result(model, query->id).tone, "%s: %s: %s", name, detail,
             *formula ? formula : "it is empty")
        ->place = place_of(query->id);
}

static Reply *list_queries(const Call *call)
{
    g_autoptr(GPtrArray) queries = queries_of(call->model);
    Reply *reply = reply_list("Queries of %s", model_title(call->model));
    for (unsigned i = 0; i < queries->len; i++) {
        add_query_row(reply->rows, call->model, queries->pdata[i]);
        property_add_rows(reply->rows, queries->pdata[i]);
    }
    return reply;
}

static Reply *add_query(const Call *call)
{
    g_autofree char *formula = spell_out_names(model_document(call->model), call->arguments[0]);
    ElementId added = edit_add_query(model_begin(call->model, "add query"), formula);
    model_commit(call->model);
    return reply_about(call->model, "added", added);
}

static Reply *delete_query(const Call *call)
{
    Reply *failure = NULL;
    const Element *query = find_query(call->model, call->arguments[0], &failure);
    if (!query)
        return failure;
    ElementId id = query->id;
    g_autofree char *name = name_in(call->model, id);
    g_autoptr(GPtrArray) queries = queries_of(call->model);
    unsigned index = 0;
    g_ptr_array_find(queries, query, &index);
    g_ptr_array_remove_index(queries, index);
    if (query == model_query(call->model) && queries->len > 0)
        model_select(call->model,
                     ((const Element *)queries->pdata[MIN(index, queries->len - 1)])->id);
    edit_delete(model_begin(call->model, "delete query"), &id, 1);
    model_commit(call->model);
    return reply_done("deleted %s", name);
}

static Reply *duplicate_query(const Call *call)
{
    Reply *failure = NULL;
    const Element *query = find_query(call->model, call->arguments[0], &failure);
    if (!query)
        return failure;
    ElementId added = edit_duplicate(model_begin(call->model, "duplicate query"), query->id);
    model_commit(call->model);
    return reply_about(call->model, "added", added);
}

/* The trace that is most worth seeing: that of an error or a failure before a witness. */
static ElementId best_trace(const Model *model, const GArray *queries)
{
    ElementId best = NO_ELEMENT;
    for (unsigned i = 0; i < queries->len; i++) {
        ElementId id = g_array_index(queries, ElementId, i);
        QueryResult result = model_query_result(model, id);
        if (result.state != QUERY_ANSWERED || !result.answer->trace)
            continue;
        if (result.tone == TONE_BAD)
            return id;
        best = best ? best : id;
    }
    return best;
}

static void add_summary(GPtrArray *rows, const Model *model, const GArray *queries)
{
    static const char *const words[] = {
        [STATUS_SATISFIED] = "satisfied",    [STATUS_NOT_SATISFIED] = "not satisfied",
        [STATUS_VALUE] = "with a value",     [STATUS_UNKNOWN] = "unknown",
        [STATUS_ERROR] = "with an error",    [STATUS_INVALID] = "invalid",
        [STATUS_UNSUPPORTED] = "unsupported"};
    unsigned counts[G_N_ELEMENTS(words)] = {0};
    Tone tone = TONE_GOOD;
    for (unsigned i = 0; i < queries->len; i++) {
        QueryResult result = model_query_result(model, g_array_index(queries, ElementId, i));
        if (result.state != QUERY_ANSWERED)
            continue;
        counts[result.answer->status]++;
        tone = tone == TONE_BAD || result.tone == TONE_GOOD ? tone : result.tone;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t status = 0; status < G_N_ELEMENTS(words); status++)
        if (counts[status])
            g_string_append_printf(text, "%s%u %s", text->len ? ", " : ": ", counts[status],
                                   words[status]);
    rows_add(rows, tone, "ran %u queries%s", queries->len, text->str);
}

static Reply *attempt_run(Model *model, Wanted *wanted)
{
    const GArray *queries = wanted->queries;
    bool invalid = false;
    for (unsigned i = 0; i < queries->len; i++) {
        QueryResult result = model_query_result(model, g_array_index(queries, ElementId, i));
        if (result.state == QUERY_WAITING || result.state == QUERY_RUNNING)
            return NULL;
        invalid |= result.state == QUERY_ANSWERED && result.answer->status == STATUS_INVALID;
    }
    Reply *reply = reply_new(invalid ? REPLY_FAILED : REPLY_DONE);
    if (queries->len > 1)
        add_summary(reply->rows, model, queries);
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = element_of(model, g_array_index(queries, ElementId, i));
        if (query)
            add_query_row(reply->rows, model, query);
    }
    ElementId traced = best_trace(model, queries);
    if (traced && model_load_trace(model, traced)) {
        g_autofree char *title = model_trace_title(model);
        model_select(model, traced);
        rows_add(reply->rows, TONE_QUIET, "trace loaded: %s", title);
    } else {
        model_unload_trace(model);
    }
    return reply;
}

/* Nothing but blanks and comments. */
static bool is_empty(Parser *parser, const Element *query)
{
    g_autoptr(Syntax) syntax =
        syntax_parse(parser, ENTRY_QUERY, element_text(query, FIELD_FORMULA));
    return !syntax->error && !syntax->foreign_query && syntax->root->item_count == 0;
}

/* `only` is NULL for all. */
static Reply *run_queries(const Call *call, const Element *only)
{
    g_autoptr(GPtrArray) queries = queries_of(call->model);
    g_autoptr(Parser) parser = parser_new();
    g_autoptr(GArray) started = g_array_new(FALSE, FALSE, sizeof(ElementId));
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i];
        if ((only && query != only) || is_empty(parser, query))
            continue;
        model_run_query(call->model, query->id);
        g_array_append_val(started, query->id);
    }
    if (started->len == 0)
        return reply_failed(only ? "that query is empty" : "every query is empty");
    if (only)
        model_select(call->model, only->id);
    return reply_when_ready(call, attempt_run, &(Wanted){.queries = started}, "running");
}

static Reply *run(const Call *call)
{
    Reply *failure = NULL;
    const Element *query =
        call->arguments[0] ? find_query(call->model, call->arguments[0], &failure) : NULL;
    return failure ? failure : run_queries(call, query);
}

static Reply *run_current(const Call *call)
{
    return run_queries(call, model_query(call->model));
}

static Reply *periodic(const Call *call)
{
    Reply *failure = NULL;
    const Element *query = find_query(call->model, call->arguments[0], &failure);
    if (!query)
        return failure;
    bool on = !element_flag(query, FIELD_PERIODIC);
    history_set_flag(model_begin(call->model, "set periodic"), query->id, FIELD_PERIODIC, on);
    model_commit(call->model);
    g_autofree char *name = name_in(call->model, query->id);
    return reply_done("%s runs %s", name, on ? "after each edit" : "only when asked");
}

static const Command COMMANDS[] = {
    {"queries", "list the queries and their results", .disabled = needs_query, .run = list_queries},
    {"add-query",
     "add a query and make it the current one",
     {{"FORMULA", ARGUMENT_FORMULA}},
     {{"a", KEYS_QUERIES, .hint = "add"}, {"Q", KEYS_ANYWHERE}},
     .run = add_query},
    {"duplicate-query",
     "add a copy of query N, or of the current one",
     {{"N", ARGUMENT_NUMBER, .optional = true}},
     {{"D", KEYS_QUERIES}},
     needs_query,
     .run = duplicate_query},
    {"delete-query",
     "delete query N, or the current one",
     {{"N", ARGUMENT_NUMBER, .optional = true}},
     {{"d", KEYS_QUERIES, .hint = "delete"}, {"Delete", KEYS_QUERIES}},
     needs_query,
     .run = delete_query},
    {"run",
     "run query N, or all of them, and load the trace",
     {{"N", ARGUMENT_NUMBER, .optional = true}},
     {{"r", KEYS_ANYWHERE, .hint = "run"}, {"A", KEYS_QUERIES, .hint = "run all"}},
     needs_query,
     .run = run},
    {"run-current", "run the current query and load its trace",
     .keys = {{"r", KEYS_QUERIES, .hint = "run"}}, .disabled = needs_query, .run = run_current},
    {"periodic",
     "let query N, or the current one, run after each edit, or stop that",
     {{"N", ARGUMENT_NUMBER, .optional = true}},
     {{"e", KEYS_QUERIES}},
     needs_query,
     .run = periodic},
};
DEFINE_GROUP(QUERY_COMMANDS, "Queries", COMMANDS);
