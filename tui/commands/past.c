/* A query's earlier results, what has changed since one of them, and going back to it. */
#include "tui/commands/private.h"

#include "core/history/difference.h"
#include "core/model/behaviour.h"
#include "tui/workspace/past.h"
#include "tui/workspace/words.h"

#include <string.h>

static char *time_of(const PastResult *result)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(result->time / G_USEC_PER_SEC);
    return time ? g_date_time_format(time, "%F %T") : g_strdup("some time");
}

static unsigned number_of(const Element *query)
{
    g_autoptr(GPtrArray) queries = element_children(query->parent, ELEMENT_QUERY);
    unsigned index = 0;
    g_ptr_array_find(queries, query, &index);
    return index + 1;
}

static Reply *history(const Call *call)
{
    Reply *reply = NULL;
    const Element *query = find_query(call->model, call->arguments[0], &reply);
    if (!query)
        return reply;
    unsigned number = number_of(query);
    g_autoptr(GArray) results = model_past_results(call->model, query);
    if (results->len == 0)
        return reply_done("query %u has had no result yet", number);
    uint64_t now = document_behaviour_hash(model_document(call->model));
    reply = reply_list("Results of query %u, the newest first", number);
    for (unsigned i = 0; i < results->len; i++) {
        const PastResult *result = &g_array_index(results, PastResult, i);
        g_autofree char *time = time_of(result);
        g_autofree char *effort = words_effort(&result->statistics);
        rows_add(reply->rows, past_result_tone(result), "%u  %s  %s (%s)%s", i + 1, time,
                 past_result_word(result), effort, result->revision == now ? ", this revision" : "")
            ->command = g_strdup_printf("changes %u %u", number, i + 1);
    }
    return reply;
}

/* The revision that a call's arguments mean. */
typedef struct {
    Document *document;
    char *name;    /* "query 2 last held (2026-03-01 14:02:11)" */
    char *command; /* that goes back to it */
} Earlier;

static void earlier_clear(Earlier *earlier)
{
    document_free(earlier->document);
    g_free(earlier->name);
    g_free(earlier->command);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Earlier, earlier_clear)

static unsigned last_held(const GArray *results)
{
    unsigned index = 0;
    while (index < results->len &&
           g_array_index(results, PastResult, index).status != STATUS_SATISFIED)
        index++;
    return index;
}

/* Returns NULL, or the failure. */
static Reply *find_earlier(const Call *call, Earlier *earlier)
{
    Reply *failure = NULL;
    const Element *query = find_query(call->model, call->arguments[0], &failure);
    if (!query)
        return failure;
    const char *chosen = call->arguments[1];
    unsigned number = number_of(query);
    g_autoptr(GArray) results = model_past_results(call->model, query);
    unsigned index = chosen ? (unsigned)strtoul(chosen, NULL, 10) - 1 : last_held(results);
    if (index >= results->len)
        return chosen
                   ? reply_failed("query %u has no result %s; history lists them", number, chosen)
                   : reply_failed("query %u is not known to have held", number);
    const PastResult *result = &g_array_index(results, PastResult, index);
    g_autofree char *time = time_of(result);
    earlier->name = chosen ? g_strdup_printf("result %u of query %u (%s, %s)", index + 1, number,
                                             past_result_word(result), time)
                           : g_strdup_printf("query %u last held (%s)", number, time);
    earlier->command = chosen ? g_strdup_printf("go-back %u %u", number, index + 1)
                              : g_strdup_printf("go-back %u", number);
    earlier->document = model_past_revision(call->model, result);
    return earlier->document ? NULL : reply_failed("the revision of %s is not kept", time);
}

/* A row for each line of `text` that `other` lacks, or has less often. Returns how many. */
static unsigned add_lines_not_in(GPtrArray *rows, const char *text, const char *other, Span place,
                                 bool added)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_auto(GStrv) others = g_strsplit(other, "\n", -1);
    g_autoptr(GHashTable) left = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = others; *line; line++)
        g_hash_table_insert(
            left, *line, GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(left, *line)) + 1));
    unsigned before = rows->len;
    for (char **line = lines; *line; line++) {
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(left, *line));
        if (count)
            g_hash_table_insert(left, *line, GUINT_TO_POINTER(count - 1));
        else
            rows_add(rows, added ? TONE_GOOD : TONE_BAD, "  %c %s", added ? '+' : '-', *line)
                ->place = place;
        place.start = place.end += added ? strlen(*line) + 1 : 0;
    }
    return rows->len - before;
}

static char *value_of(const Document *document, const Element *element, Field field)
{
    const Element *target = field_is_reference(field)
                                ? document_find(document, element_reference(element, field))
                                : NULL;
    if (target)
        return element_name(document, target);
    return element_flag(element, field) ? one_line(element_text(element, field))
                                        : g_strdup("(none)");
}

static void add_change(GPtrArray *rows, const Document *then, const Document *now,
                       const Difference *change)
{
    Span place = {change->after->id, change->field};
    const char *old = element_text(change->before, change->field);
    const char *new = element_text(change->after, change->field);
    g_autofree char *name = words_place(now, place);
    if (strchr(old, '\n') || strchr(new, '\n')) {
        rows_add(rows, TONE_PLAIN, "%s:", name)->place = place;
        unsigned lines = add_lines_not_in(rows, old, new, place, false);
        if (lines + add_lines_not_in(rows, new, old, place, true) == 0)
            rows_add(rows, TONE_QUIET, "  the same lines in another order")->place = place;
        return;
    }
    g_autofree char *was = value_of(then, change->before, change->field);
    g_autofree char *is = value_of(now, change->after, change->field);
    rows_add(rows, TONE_PLAIN, "%s: %s, was %s", name, is, was)->place =
        field_is_reference(change->field) ? place_of(place.element) : place;
}

static Row *add_whole(GPtrArray *rows, const char *verb, const Document *document,
                      const Element *element)
{
    g_autofree char *name = element_full_name(document, element);
    return rows_add(rows, TONE_PLAIN, "%s %s %s", verb, element_kind_name(element->kind), name);
}

static void add_difference(GPtrArray *rows, const Document *then, const Document *now,
                           const Difference *difference)
{
    if (difference->before && difference->after)
        add_change(rows, then, now, difference);
    else if (difference->after)
        add_whole(rows, "added", now, difference->after)->place = place_of(difference->after->id);
    else if (difference->before)
        add_whole(rows, "removed", then, difference->before);
}

static Reply *changes(const Call *call)
{
    g_auto(Earlier) earlier = {0};
    Reply *reply = find_earlier(call, &earlier);
    const Document *now = model_document(call->model);
    if (reply)
        return reply;
    if (document_behaviour_hash(now) == document_behaviour_hash(earlier.document))
        return reply_done("nothing has changed since %s", earlier.name);
    reply = reply_list("Changes since %s", earlier.name);
    g_autoptr(GArray) differences = differences_between(earlier.document, now);
    for (unsigned i = 0; i < differences->len; i++)
        add_difference(reply->rows, earlier.document, now,
                       &g_array_index(differences, Difference, i));
    if (differences->len == 0)
        rows_add(reply->rows, TONE_QUIET, "only the order of elements, or their ids in the file");
    g_autofree char *offer = g_strconcat(earlier.command, " takes these changes back", NULL);
    reply_offer(reply, offer, earlier.command, NULL);
    return reply;
}

static Reply *go_back(const Call *call)
{
    g_auto(Earlier) earlier = {0};
    Reply *failure = find_earlier(call, &earlier);
    if (failure)
        return failure;
    history_restore(model_begin(call->model, "go back"), earlier.document);
    return model_commit(call->model)
               ? reply_done("took back the changes since %s; undo returns", earlier.name)
               : reply_done("nothing has changed since %s", earlier.name);
}

#define QUERY_AND_RESULT                                                                           \
    {                                                                                              \
        {"N", ARGUMENT_NUMBER, .optional = true}, {"RESULT", ARGUMENT_NUMBER, .optional = true},   \
    }

static const Command COMMANDS[] = {
    {"history",
     "list the results that query N, or the current one, has had",
     {{"N", ARGUMENT_NUMBER, .optional = true}},
     {{"h", KEYS_QUERIES, .hint = "history"}},
     needs_query,
     .run = history},
    {"changes",
     "list what has changed in the model since the query last held, or since that result",
     QUERY_AND_RESULT,
     {{"H", KEYS_QUERIES}},
     needs_query,
     .run = changes},
    {"go-back", "take those changes back, as one step that undo reverses", QUERY_AND_RESULT,
     .disabled = needs_query, .run = go_back},
};
DEFINE_GROUP(PAST_COMMANDS, "Earlier results", COMMANDS);
