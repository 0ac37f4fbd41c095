#include "tests/fuzz/targets.h"

#include "tests/shell/desk.h"

#include <locale.h>
#include <string.h>

const FuzzTarget fuzz_targets[] = {
    {"xml", fuzz_xml},           {"xta", fuzz_xta},         {"project", fuzz_project},
    {"compiler", fuzz_compiler}, {"journal", fuzz_journal}, {"trace", fuzz_trace},
    {"settings", fuzz_settings}, {"keys", fuzz_keys},       {"log", fuzz_log},
    {"template", fuzz_template}, {"results", fuzz_results}, {NULL},
};

static Scratch *home;

Scratch *fuzz_home(void)
{
    if (home)
        return home;
    home = desk_isolate();
    setlocale(LC_ALL, "C.UTF-8");
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    /* GLib remembers these at the first call, whatever the environment says later. */
    g_mkdir_with_parents(scratch_path(home, "config/tazone"), 0700);
    g_get_user_config_dir();
    return home;
}

void fuzz_leave_home(void)
{
    g_clear_pointer(&home, scratch_free);
}

const char *fuzz_file(const char *name, GBytes *bytes)
{
    const char *path = scratch_path(fuzz_home(), name);
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (!g_file_set_contents_full(path, size ? data : "", (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                  0600, NULL))
        g_error("cannot write %s", path);
    return path;
}

GPtrArray *fuzz_parts(GBytes *input)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    size_t size = 0, start = 0;
    const char *data = g_bytes_get_data(input, &size);
    for (size_t end = 0; end <= size; end++) {
        if (end < size && data[end] != '\f')
            continue;
        /* A copy, so that reading past a part is noticed. */
        g_ptr_array_add(parts, g_bytes_new(end > start ? data + start : NULL, end - start));
        start = end + 1;
    }
    return parts;
}

void fuzz_load_once(FuzzModel *model, const char *path)
{
    if (model->network)
        return;
    model->document = document_from_file(source_path(path));
    model->network = network_from_document(model->document);
}
