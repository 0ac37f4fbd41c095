#include "tests/survey/surveyed.h"

#include "tests/support/test.h"

static void finding_free(void *finding)
{
    g_free((char *)((Finding *)finding)->why);
    g_free(finding);
}

static void note_finding(const Finding *finding, void *data)
{
    Surveyed *surveyed = data;
    const Finding *earlier = surveyed_find(surveyed, finding->element);
    if (earlier)
        assert_int_equal(earlier->reach, finding->reach);
    else
        g_array_append_val(surveyed->order, finding->element);
    Finding copy = {finding->element, finding->reach, g_strdup(finding->why)};
    g_hash_table_insert(surveyed->findings, GUINT_TO_POINTER(finding->element),
                        g_memdup2(&copy, sizeof copy));
}

static void note_witness(const char *witness, void *data)
{
    g_ptr_array_add(((Surveyed *)data)->witnesses, g_strdup(witness));
}

Surveyed *surveyed_new(const Document *document, const Network *network, SurveyRequest request,
                       SearchSettings settings)
{
    Surveyed *surveyed = g_new(Surveyed, 1);
    *surveyed = (Surveyed){g_hash_table_new_full(NULL, NULL, NULL, finding_free),
                           g_array_new(FALSE, FALSE, sizeof(ElementId)),
                           g_ptr_array_new_with_free_func(g_free)};
    request.found = note_finding;
    request.witnessed = note_witness;
    request.data = surveyed;
    surveyed->statistics = survey_run(document, network, &request, &settings, NULL);
    g_ptr_array_add(surveyed->witnesses, NULL);
    return surveyed;
}

void surveyed_free(Surveyed *surveyed)
{
    g_hash_table_unref(surveyed->findings);
    g_array_unref(surveyed->order);
    g_ptr_array_unref(surveyed->witnesses);
    g_free(surveyed);
}

const Finding *surveyed_find(const Surveyed *surveyed, ElementId element)
{
    return g_hash_table_lookup(surveyed->findings, GUINT_TO_POINTER(element));
}
