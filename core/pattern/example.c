#include "core/pattern/example.h"

static void add_steps(GString *steps, PatternShape shape, bool passing)
{
    if (shape.kind->passing) {
        g_string_append(steps, passing ? shape.kind->passing : shape.kind->failing);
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
