/* Names what makes a search large, by counting the distinct values in a sample of its states. */
#include <string.h>

#include "engine/explain/wording.h"
#include "engine/survey/surveyor.h"

enum { MOST_SAMPLES = 1024, MOST_NAMED = 3 };

/* A declared variable, or the locations of a component, over all instances. */
typedef struct {
    char *label;
    GArray *cells; /* of Address */
    uint64_t count;
    const char *unit;
} Source;

void sample_add(Sample *sample, const Plan *plan, const Word *state)
{
    if (!sample->words)
        sample->words = g_array_new(FALSE, FALSE, plan->state_words * sizeof(Word));
    if (sample->offered++ % ((uint64_t)1 << sample->halvings))
        return;
    g_array_append_vals(sample->words, state, 1);
    if (sample->words->len < MOST_SAMPLES)
        return;
    Word *words = (Word *)sample->words->data;
    for (size_t i = 1; i < MOST_SAMPLES / 2; i++)
        memcpy(words + i * plan->state_words, words + 2 * i * plan->state_words,
               plan->state_words * sizeof(Word));
    g_array_set_size(sample->words, MOST_SAMPLES / 2);
    sample->halvings++;
}

void sample_clear(Sample *sample)
{
    g_clear_pointer(&sample->words, g_array_unref);
}

static void source_free(void *data)
{
    Source *source = data;
    g_free(source->label);
    g_array_unref(source->cells);
    g_free(source);
}

static Source *add_source(GPtrArray *sources, const char *label, const char *unit)
{
    Source *source = g_new(Source, 1);
    *source = (Source){g_strdup(label), g_array_new(FALSE, FALSE, sizeof(Address)), .unit = unit};
    g_ptr_array_add(sources, source);
    return source;
}

static char *label_of(const Surveyor *surveyor, Address cell)
{
    const Network *network = surveyor->tally->network;
    const Variable *variable = surveyor->program->cells[cell].variable;
    int process = (uint32_t)cell < network->process_count ? cell
                  : variable                              ? variable->process
                                                          : NO_PROCESS;
    if (variable && variable->helper)
        return NULL;
    if (process == NO_PROCESS)
        return variable ? g_strdup(variable->name) : NULL;
    const char *component = element_text(
        document_find(surveyor->tally->document, network->processes[process].component),
        FIELD_NAME);
    if (!variable)
        return g_strdup_printf("the locations of %s", component);
    const char *dot = strrchr(variable->name, '.');
    return dot ? g_strconcat(component, dot, NULL) : g_strdup(variable->name);
}

static void collect_sources(const Surveyor *surveyor, GPtrArray *sources)
{
    const Plan *plan = surveyor->plan;
    g_autoptr(GHashTable) by_label = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < plan->word_starts[plan->key_words]; i++) {
        Address cell = plan->packed_cells[i];
        g_autofree char *label = label_of(surveyor, cell);
        if (!label)
            continue;
        Source *source = g_hash_table_lookup(by_label, label);
        if (source)
            source->unit = "combinations seen";
        else
            source = add_source(sources, label,
                                (uint32_t)cell < plan->process_count ? "seen" : "values seen");
        g_hash_table_insert(by_label, source->label, source);
        g_array_append_val(source->cells, cell);
    }
}

static uint64_t count_values(const Source *source, const Plan *plan, const GArray *samples)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t s = 0; s < samples->len; s++) {
        const Word *state = (const Word *)samples->data + s * plan->state_words;
        size_t hash = 0;
        for (uint32_t i = 0; i < source->cells->len; i++)
            hash = hash * 1000003 +
                   (uint32_t)packing_read(&plan->packings[g_array_index(source->cells, Address, i)],
                                          state);
        g_hash_table_add(seen, GSIZE_TO_POINTER(hash));
    }
    return g_hash_table_size(seen);
}

static int largest_first(const void *a, const void *b)
{
    const Source *x = *(const Source *const *)a, *y = *(const Source *const *)b;
    return (x->count < y->count) - (x->count > y->count);
}

char *describe_growth(const Surveyor *surveyor, const Sample *sample)
{
    const Statistics *figures = &surveyor->run.statistics;
    if (!sample->words || !figures->discrete)
        return NULL;
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(source_free);
    collect_sources(surveyor, sources);
    for (uint32_t i = 0; i < sources->len; i++)
        ((Source *)sources->pdata[i])->count =
            count_values(sources->pdata[i], surveyor->plan, sample->words);
    add_source(sources, "the clocks", "zones for each discrete state")->count =
        figures->stored / figures->discrete;
    g_ptr_array_sort(sources, largest_first);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < MIN(sources->len, MOST_NAMED); i++) {
        const Source *source = sources->pdata[i];
        if (source->count > 1)
            g_ptr_array_add(names, g_strdup_printf("%s (%" G_GUINT64_FORMAT " %s)", source->label,
                                                   source->count, source->unit));
    }
    g_autofree char *list = join_names(names, "and");
    return names->len ? g_strconcat("most states come from ", list, NULL) : NULL;
}
