/* `tazone` without a sub-command: picks a front end, and runs it. */
#include "tui/batch/batch.h"

#include "tui/access/preferences.h"
#include "tui/plain/plain.h"
#include "tui/screen/screen.h"

#include <unistd.h>

ExitStatus batch_ide(const Options *options)
{
    g_autoptr(Workspace) workspace = workspace_new();
    g_autoptr(GError) error = NULL;
    g_auto(Preferences) preferences = preferences_load(workspace);
    Mode mode = options->plain ? MODE_PLAIN : options->reader ? MODE_READER : preferences.mode;
    workspace_settings(workspace)->ascii = options->ascii;
    /* What a script reads must not depend on how its author likes to listen. */
    workspace_settings(workspace)->speech =
        options->speech || (preferences.speech && isatty(STDIN_FILENO));
    if (!workspace_open(workspace, options->operands->pdata[0], &error)) {
        print_line(stderr, "%s", error->message);
        return EXIT_INVALID;
    }
    g_autoptr(Commands) commands = commands_new(workspace);
    if (mode == MODE_PLAIN)
        return plain_run(commands, preferences.line_editing && !options->no_line_editing)
                   ? EXIT_FINE
                   : EXIT_INVALID;
    ScreenOptions screen = {.ascii = options->ascii,
                            .reader = mode == MODE_READER,
                            .mouse = options->mouse || preferences.mouse,
                            .theme = options->theme,
                            .keys = options->keys ? options->keys : preferences.keys};
    return screen_run(commands, &screen);
}
