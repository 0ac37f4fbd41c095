/* The readers of the files that are not models. */
#include "core/format/stash.h"
#include "core/history/journal.h"
#include "tests/fuzz/targets.h"
#include "tui/access/preferences.h"
#include "tui/screen/config/keymap.h"
#include "tui/screen/config/theme.h"
#include "tui/workspace/trace/loaded.h"

#include <glib/gstdio.h>

void fuzz_journal(GBytes *input)
{
    g_autoptr(JournalReader) reader = journal_open(fuzz_file("journal", input));
    if (!reader || journal_is_too_new(reader))
        return;
    json_auto_t *base = journal_read_base(reader);
    g_autoptr(ModelFile) file = stash_read(base, NULL);
    if (!file)
        return;
    History *history = history_new(model_file_document(file));
    json_decref(journal_replay(reader, history).view);
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    network_free(network_new(model_file_document(file), NULL, diagnostics));
    while (history_undo(history))
        continue;
    history_free(history);
}

void fuzz_trace(GBytes *input)
{
    static FuzzModel train_gate;
    fuzz_load_once(&train_gate, "examples/train-gate.xml");
    g_autofree char *formula = NULL, *reason = NULL;
    g_autoptr(Script) script = trace_file_read(fuzz_file("trace.json", input), &formula, &reason);
    if (!script && !reason)
        g_error("a trace was refused without a reason");
    for (int retime = 0; script && retime <= 1; retime++) {
        g_autoptr(Simulator) simulator =
            simulator_new(train_gate.network, &(SimulatorOptions){0}, &reason);
        g_auto(Playback) playback = script_play(script, simulator, retime);
        trace_free(script_finish(script, simulator, &playback));
    }
}

void fuzz_settings(GBytes *input)
{
    static const char *const names[] = {"config/tazone/settings.ini", "config/tazone/theme.ini",
                                        "config/tazone/keys.ini"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        fuzz_file(names[i], input);
    const char *folder = scratch_path(fuzz_home(), "config/tazone");
    g_autoptr(Workspace) workspace = workspace_new();
    g_autoptr(Commands) commands = commands_new(workspace);
    Preferences preferences = preferences_load(workspace);
    preferences_clear(&preferences);
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    theme_load(folder, NULL, true, problems);
    g_array_unref(keymap_load(commands, folder, NULL, problems));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_unlink(scratch_path(fuzz_home(), names[i]));
}
