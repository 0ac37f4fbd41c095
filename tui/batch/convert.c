#include "tui/batch/batch.h"

ExitStatus batch_convert(const Options *options)
{
    const char *to = options->operands->pdata[1];
    g_autoptr(ModelFile) file = open_or_complain(options->operands->pdata[0]);
    if (!file)
        return EXIT_INVALID;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    if (!model_file_save(file, to, SAVE_OVERWRITING, notes, &error)) {
        print_line(stderr, "%s", error->message);
        return EXIT_INVALID;
    }
    for (unsigned i = 0; i < notes->len; i++)
        print_line(stderr, "%s: warning: %s", to, (const char *)notes->pdata[i]);
    return EXIT_FINE;
}
