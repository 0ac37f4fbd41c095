/* Running a slow command in a job, and carrying its reply and its edit back. */
#include "tui/commands/private.h"

#include "tui/workspace/side_job.h"

typedef struct {
    const Command *command;
    Call call; /* owns its arguments */
} Request;

static void request_free(void *item)
{
    Request *request = item;
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        g_free((char *)request->call.arguments[i]);
    g_free(request);
}

History *draft_begin(const Call *call)
{
    Commands *commands = call->commands;
    commands->draft = history_new(document_copy(model_document(call->model)));
    history_begin(commands->draft, "");
    return commands->draft;
}

static json_t *span_to_json(Span span)
{
    return json_pack("[IIII]", (json_int_t)span.element, (json_int_t)span.field,
                     (json_int_t)span.start, (json_int_t)span.end);
}

static uint32_t number_at(const json_t *array, size_t index)
{
    return (uint32_t)json_integer_value(json_array_get(array, index));
}

static const char *text_at_index(const json_t *array, size_t index)
{
    return json_string_value(json_array_get(array, index));
}

static Span span_from_json(const json_t *json)
{
    return (Span){number_at(json, 0), number_at(json, 1), number_at(json, 2), number_at(json, 3)};
}

enum { ROW_TEXT, ROW_TONE, ROW_PLACE, ROW_COMMAND, ROW_PICTURED };
enum { PART_KIND, PART_TITLE, PART_ROWS, PART_FOCUS, PART_PICTURE, PART_CHANGES };

static json_t *rows_to_json(const GPtrArray *rows)
{
    json_t *json = json_array();
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        json_array_append_new(json,
                              json_pack("[sios?I]", row->text, row->tone, span_to_json(row->place),
                                        row->command, (json_int_t)row->pictured));
    }
    return json;
}

static json_t *changes_to_json(History *draft)
{
    json_t *json = json_array();
    const Revision *revision = draft ? history_commit(draft) : NULL;
    for (unsigned i = 0; revision && i < revision->changes->len; i++)
        json_array_append_new(json, change_to_json(&g_array_index(revision->changes, Change, i)));
    return json;
}

/* The job ends right after this, which frees everything. */
static char *answer_request(void *input)
{
    const Request *request = input;
    const Reply *reply = request->command->run(&request->call);
    json_t *json = json_pack(
        "[is?ooo?o]", reply->kind, reply->title, rows_to_json(reply->rows),
        span_to_json(reply->focus),
        reply->picture ? document_to_json(reply->picture, WITHOUT_QUERIES) : NULL,
        changes_to_json(reply->kind == REPLY_FAILED ? NULL : request->call.commands->draft));
    return json_dumps(json, JSON_COMPACT);
}

static Reply *reply_from_json(const json_t *json)
{
    Reply *reply = reply_new(number_at(json, PART_KIND));
    reply->title = g_strdup(text_at_index(json, PART_TITLE));
    reply->focus = span_from_json(json_array_get(json, PART_FOCUS));
    json_t *picture = json_array_get(json, PART_PICTURE), *rows = json_array_get(json, PART_ROWS);
    reply->picture = json_is_null(picture) ? NULL : document_from_json(picture);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *item = json_array_get(rows, i);
        Row *row =
            rows_add(reply->rows, number_at(item, ROW_TONE), "%s", text_at_index(item, ROW_TEXT));
        row->place = span_from_json(json_array_get(item, ROW_PLACE));
        row->command = g_strdup(text_at_index(item, ROW_COMMAND));
        row->pictured = number_at(item, ROW_PICTURED);
    }
    return reply;
}

static bool make_changes(Model *model, const char *label, const json_t *changes)
{
    History *history = model_begin(model, label);
    bool fits = true;
    for (size_t i = 0; fits && i < json_array_size(changes); i++) {
        Change change = {0};
        fits = change_from_json(json_array_get(changes, i), &change) &&
               history_replay(history, &change);
        change_clear(&change);
    }
    if (fits)
        model_commit(model);
    else
        model_abandon(model);
    return fits;
}

static Reply *attempt_aside(Model *model, Wanted *wanted)
{
    g_autofree char *result = NULL, *failure = NULL;
    if (!model_take_side_job(model, &result, &failure))
        return NULL;
    if (!result)
        return reply_failed("%s: %s", wanted->text, failure);
    json_auto_t *json = json_loads(result, 0, NULL);
    const json_t *changes = json_array_get(json, PART_CHANGES);
    if (!json || (json_array_size(changes) && !make_changes(model, wanted->text, changes)))
        return reply_failed("%s: its answer does not fit the model", wanted->text);
    Reply *reply = reply_from_json(json);
    if (reply->focus.element != NO_ELEMENT)
        model_jump(model, reply->focus);
    return reply;
}

Reply *run_aside(const Command *command, const Call *call)
{
    if (model_side_job_is_pending(call->model))
        return reply_failed("still busy with an earlier command; cancel stops that");
    Request *request = g_memdup2(&(Request){command, *call}, sizeof(Request));
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        request->call.arguments[i] = g_strdup(call->arguments[i]);
    model_start_side_job(call->model, answer_request, request, request_free);
    hold_keys(call->commands, HOLD_FOR_LONG_WORK);
    return reply_when_ready(call, attempt_aside, &(Wanted){.text = command->name}, command->slow);
}
