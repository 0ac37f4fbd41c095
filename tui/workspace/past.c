#include "tui/workspace/past.h"

#include "core/model/behaviour.h"
#include "core/model/names.h"
#include "tui/workspace/private.h"
#include "tui/workspace/search_options.h"

/* How long a query that has never run is taken to need, and what starting any job costs. */
static const double UNTRIED_SECONDS = 0.1, STARTING_SECONDS = 0.01;

struct Past {
    Model *model;
    char *folder;
    bool untitled;     /* the model has no path, so the folder goes when it is closed */
    GHashTable *known; /* from a formula to its results as last read, so as to spare the disk */
    bool failure_said;
};

Past *past_new(Model *model)
{
    Past *past = g_new0(Past, 1);
    past->model = model;
    past->folder = archive_folder(model_path(model));
    past->untitled = !model_path(model);
    past->known =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    return past;
}

static void leave_folder(Past *past)
{
    if (past->untitled)
        archive_delete(past->folder);
    g_free(past->folder);
}

void past_follow_path(Past *past)
{
    char *folder = archive_folder(model_path(past->model));
    archive_copy(past->folder, folder);
    leave_folder(past);
    past->folder = folder;
    past->untitled = false;
    g_hash_table_remove_all(past->known);
}

void past_free(Past *past)
{
    leave_folder(past);
    g_hash_table_unref(past->known);
    g_free(past);
}

/* The formula, with the settings that change what it means. */
static char *question_of(const Element *query)
{
    SearchSettings settings = {0};
    search_options_apply(&settings, element_text(query, FIELD_SETTINGS), NULL);
    g_autofree char *formula = one_line(element_text(query, FIELD_FORMULA));
    return g_strconcat(formula, settings.ignores_zeno ? " // zeno=ignore" : "",
                       settings.weakly_fair ? " // fairness=weak" : "", NULL);
}

static GArray *results_of(Past *past, const char *formula, bool afresh)
{
    GArray *results = afresh ? NULL : g_hash_table_lookup(past->known, formula);
    if (!results) {
        results = archive_results(past->folder, formula);
        g_hash_table_insert(past->known, g_strdup(formula), results);
    }
    return results;
}

GArray *model_past_results(Model *model, const Element *query)
{
    g_autofree char *formula = question_of(query);
    return g_array_ref(results_of(model->past, formula, true));
}

Document *model_past_revision(Model *model, const PastResult *result)
{
    Document *document = archive_revision(model->past->folder, result->revision);
    if (document && document_behaviour_hash(document) != result->revision)
        g_clear_pointer(&document, document_free);
    return document;
}

const char *past_result_word(const PastResult *result)
{
    return answer_word(&(Answer){.status = result->status, .value = result->value});
}

Tone past_result_tone(const PastResult *result)
{
    return answer_tone(&(Answer){.status = result->status});
}

static bool agree(const PastResult *a, const PastResult *b)
{
    return a->status == b->status && g_strcmp0(a->value, b->value) == 0;
}

static void announce_flip(Model *model, ElementId query, const PastResult *before,
                          const PastResult *now)
{
    g_autofree char *name =
        element_name(model_document(model), document_find(model_document(model), query));
    g_autofree char *offer =
        before->status == STATUS_SATISFIED
            ? g_strdup_printf("; changes %s lists the edits since", name + strlen("query "))
            : g_strdup("");
    workspace_say(model->workspace, past_result_tone(now), "%s flipped: %s, was %s%s", name,
                  past_result_word(now), past_result_word(before), offer)
        ->place = place_of(query);
}

void past_note(Past *past, ElementId query, const Snapshot *snapshot, const Answer *answer,
               bool current)
{
    if (answer->status > STATUS_VALUE && answer->status != STATUS_ERROR)
        return;
    g_autofree char *formula = question_of(document_find(snapshot->document, query));
    GArray *results = results_of(past, formula, false);
    const PastResult *last = results->len ? &g_array_index(results, PastResult, 0) : NULL;
    PastResult result = {MAX(g_get_real_time(), last ? last->time + 1 : 0),
                         document_behaviour_hash(snapshot->document), answer->status, answer->value,
                         answer->statistics};
    if (last && last->revision == result.revision && agree(last, &result))
        return;
    if (last && current && !agree(last, &result))
        announce_flip(past->model, query, last, &result);

    g_autoptr(GError) error = NULL;
    if (!archive_add(past->folder, formula, &result, snapshot->document, &error) &&
        !past->failure_said) {
        workspace_say(past->model->workspace, TONE_WARNING, "results are not being kept: %s",
                      error->message);
        past->failure_said = true;
    }
    result.value = g_strdup(result.value);
    g_array_prepend_val(results, result);
    g_array_set_size(results, MIN(results->len, ARCHIVE_RESULTS_PER_QUERY));
}

double past_seconds_to_news(Past *past, const Element *query)
{
    g_autofree char *formula = question_of(query);
    const GArray *results = results_of(past, formula, false);
    const PastResult *each = (const PastResult *)results->data;
    unsigned flips = 0;
    for (unsigned i = 1; i < results->len; i++)
        flips += !agree(&each[i - 1], &each[i]);
    double seconds = results->len ? each[0].statistics.seconds : UNTRIED_SECONDS;
    return (seconds + STARTING_SECONDS) * (results->len + 2) / (flips + 1);
}
