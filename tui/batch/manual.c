/* The sub-commands manual and completion, for `make install` and for a copy that has no files. */
#include "tui/batch/batch.h"

#include "tui/manual/manual.h"

ExitStatus batch_manual(G_GNUC_UNUSED const Options *options)
{
    g_autofree char *page = manual_page();
    fputs(page, stdout);
    return EXIT_FINE;
}

ExitStatus batch_completion(const Options *options)
{
    const char *shell = options->operands->pdata[0];
    g_autofree char *script = g_str_equal(shell, "bash")  ? completion_for_bash()
                              : g_str_equal(shell, "zsh") ? completion_for_zsh()
                                                          : NULL;
    if (!script)
        return print_failure("tazone", "completion takes " SHELLS ", not \"%s\"", shell);
    fputs(script, stdout);
    return EXIT_FINE;
}
