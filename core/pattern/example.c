#include "core/pattern/example.h"

/* In a timed kind's runs, the steps from this one on are the ones that go with the bound. */
enum { STRETCHED_STEP = 2 };

static void add_steps(GString *steps, PatternShape shape, bool passing)
{
    if (shape.kind->passing) {
        const char *run = passing ? shape.kind->passing : shape.kind->failing;
        unsigned bound = shape.kind->test ? shape.count : EXAMPLE_BOUND;
        g_string_append_len(steps, run, STRETCHED_STEP);
        for (unsigned more = EXAMPLE_BOUND; more < bound; more++)
            g_string_append_c(steps, run[STRETCHED_STEP]);
        g_string_append(steps, run + STRETCHED_STEP + EXAMPLE_BOUND - MIN(bound, EXAMPLE_BOUND));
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
