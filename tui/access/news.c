#include "tui/access/news.h"

#include "core/model/names.h"
#include "tui/workspace/results.h"

enum { MOST_OF_A_KIND = 5 };

struct News {
    GHashTable *problems;    /* a set of texts */
    GHashTable *unreachable; /* a set of full names */
    char *status;
};

static GHashTable *text_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

News *news_new(void)
{
    return g_memdup2(&(News){text_set_new(), text_set_new(), g_strdup("")}, sizeof(News));
}

void news_free(News *news)
{
    g_hash_table_unref(news->problems);
    g_hash_table_unref(news->unreachable);
    g_free(news->status);
    g_free(news);
}

const char *news_status(const News *news)
{
    return news->status;
}

static void shorten(GPtrArray *rows, unsigned first, const char *command)
{
    unsigned count = rows->len - first;
    if (count <= MOST_OF_A_KIND + 1)
        return;
    g_ptr_array_set_size(rows, (int)(first + MOST_OF_A_KIND));
    rows_add(rows, TONE_QUIET, "and %u more; %s lists them", count - MOST_OF_A_KIND, command);
}

static void add_problems(News *news, const Model *model, GPtrArray *rows)
{
    g_autoptr(GPtrArray) problems = model_diagnostic_rows(model);
    g_autoptr(GHashTable) before = news->problems;
    news->problems = text_set_new();
    for (unsigned i = 0; i < problems->len; i++) {
        const Row *row = problems->pdata[i];
        if (!g_hash_table_contains(before, row->text))
            rows_add(rows, row->tone, "%s", row->text);
        g_hash_table_add(news->problems, g_strdup(row->text));
    }
    shorten(rows, 0, "messages");
}

static void add_location(News *news, const Model *model, const Element *location, GPtrArray *rows)
{
    Reachability status = model_mark(model, location->id).status;
    bool unreachable = status == REACHABILITY_UNREACHABLE;
    if (!unreachable &&
        (status != REACHABILITY_REACHABLE || g_hash_table_size(news->unreachable) == 0))
        return;
    g_autofree char *name = element_full_name(model_document(model), location);
    if (unreachable && g_hash_table_add(news->unreachable, g_strdup(name)))
        rows_add(rows, TONE_BAD, "%s is unreachable", name);
    else if (!unreachable && g_hash_table_remove(news->unreachable, name))
        rows_add(rows, TONE_GOOD, "%s is reachable now", name);
}

static void add_reachability(News *news, const Model *model, GPtrArray *rows)
{
    const GPtrArray *components = document_model(model_document(model))->children;
    unsigned first = rows->len;
    for (unsigned i = 0; i < components->len; i++) {
        g_autoptr(GPtrArray) locations = element_children(components->pdata[i], ELEMENT_LOCATION);
        for (unsigned j = 0; j < locations->len; j++)
            add_location(news, model, locations->pdata[j], rows);
    }
    shorten(rows, first, "reach");
}

static gboolean is_gone(void *name, G_GNUC_UNUSED void *same, void *document)
{
    g_autoptr(GPtrArray) found = document_lookup(document, NULL, name);
    return found->len == 0;
}

GPtrArray *news_take(News *news, const Model *model)
{
    GPtrArray *rows = rows_new();
    Tally tally = model_tally(model, NO_ELEMENT);
    if (!model_diagnostics_are_current(model))
        return rows;
    add_problems(news, model, rows);
    if (!tally.checking || model_survey_is_done(model, SURVEY_MARKS))
        add_reachability(news, model, rows);
    if (tally.checking)
        return rows;
    g_autofree char *before = news->status;
    news->status = model_status(model);
    if (g_str_equal(before, news->status))
        return rows;
    rows_add(rows, TONE_PLAIN, "%s", news->status);
    /* One that was deleted is news again if it comes back. */
    g_hash_table_foreach_remove(news->unreachable, is_gone, (void *)model_document(model));
    return rows;
}
