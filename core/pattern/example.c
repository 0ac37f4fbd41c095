#include "core/pattern/example.h"

/* Makes the first stretch of two or more like steps as long as the bound needs. */
static void add_timed_steps(GString *steps, const char *run, PatternShape shape)
{
    /* Unlike a condition, a synchronisation takes up none of the time between two of them. */
    unsigned bound = shape.count - (shape.of_event && *run == 'P');
    unsigned first = run[1] == run[2] ? 1 : 2;
    g_string_append_len(steps, run, first);
    for (unsigned more = EXAMPLE_BOUND; more < bound; more++)
        g_string_append_c(steps, run[first]);
    g_string_append(steps, run + first + EXAMPLE_BOUND - MIN(bound, EXAMPLE_BOUND));
}

static void add_steps(GString *steps, PatternShape shape, bool passing)
{
    const char *run = passing ? shape.kind->passing : shape.kind->failing;
    if (shape.kind->test) {
        add_timed_steps(steps, run, shape);
        return;
    }
    if (run) {
        g_string_append(steps, run);
        return;
    }
    g_string_append_c(steps, '.');
    for (unsigned i = 0; i <= shape.count; i++)
        g_string_append(steps, passing && i == shape.count ? ".." : "P.");
}

Example example_of(PatternShape shape, bool passing)
{
    Example example = {g_string_new(NULL), g_string_new(NULL)};
    for (const char *part = passing ? shape.scope->passing : shape.scope->failing; *part; part++) {
        if (g_ascii_isupper(*part)) {
            g_string_append_c(example.scope, *part);
            continue;
        }
        add_steps(example.steps, shape, *part == '+' || *part == 'p');
        while (example.scope->len < example.steps->len)
            g_string_append_c(example.scope, g_ascii_islower(*part) ? ' ' : '=');
    }
    return example;
}

void example_clear(Example *example)
{
    g_string_free(example->steps, TRUE);
    g_string_free(example->scope, TRUE);
}
