/* The readers of test generation: timed logs and templates. */
#include "engine/testgen/conformance.h"
#include "tests/fuzz/targets.h"
#include "tui/views/template.h"

/* Both readers want a NUL after the text. */
static char *terminated(GBytes *input, size_t *size)
{
    const char *data = g_bytes_get_data(input, size);
    return g_string_free(g_string_new_len(data, (gssize)*size), false);
}

void fuzz_log(GBytes *input)
{
    static FuzzModel coffee;
    fuzz_load_once(&coffee, "examples/coffee.xml");
    size_t size = 0;
    g_autofree char *text = terminated(input, &size);
    g_autoptr(Conformance) result = conformance_check(
        coffee.document, coffee.network, size % 2 ? "Machine" : NULL, &(LogTiming){0}, text, size,
        &(SearchSettings){.seconds = 0.1, .bytes = 64 << 20});
    if (result->status != STATUS_SATISFIED && !result->message)
        g_error("a log was refused without a message");
    if (result->status == STATUS_UNKNOWN && strstr(result->message, "internal error"))
        g_error("%s", result->message);
}

void fuzz_template(GBytes *input)
{
    json_auto_t *data = json_pack("{sssnsbsfs[]s[{sis[ss]}{sis[]}]}", "model", "=a \"b\"\n<é>",
                                  "goal", "input", true, "time", 1.5, "none", "tests", "number", 1,
                                  "covers", "P(0).A", "'", "number", 2, "covers");
    size_t size = 0;
    g_autofree char *text = terminated(input, &size);
    g_autoptr(GError) error = NULL;
    g_autofree char *filled = template_fill("t", text, size, data, &error);
    if (!filled && !error)
        g_error("a template was refused without a message");
}
