/* Saved traces: the JSON form of a trace, with a name and a version. */
#include "tui/workspace/trace/loaded.h"

#include "core/format/json_file.h"
#include "core/format/replacement.h"
#include "tui/views/tables.h"

#include <string.h>

enum { MOST_FILE_MIB = 512 };

bool model_save_trace(const Model *model, const char *path, GError **error)
{
    const Stepper *stepper = model_stepper(model);
    char *json = json_file_of_trace(stepper->document, stepper->trace, model_title(model),
                                    model_trace_formula(model));
    g_autoptr(GBytes) bytes = g_bytes_new_take(json, strlen(json));
    g_autoptr(Replacement) replacement = replacement_new(path);
    return replacement_stage(replacement, path, bytes, error) &&
           replacement_commit(replacement, error);
}

/* As trace_format_value would write it. The caller frees it. */
static char *text_of_value(const json_t *value)
{
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "true" : "false");
    if (!json_is_real(value))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double real = json_real_value(value);
    g_ascii_formatd(text, sizeof text, real > 0 && real < 1e-3 ? "%.9f" : "%.15g", real);
    for (size_t end = strlen(text); strchr(text, '.') && text[end - 1] == '0'; end--)
        text[end - 1] = '\0';
    return g_strdup(text);
}

static bool read_delay(const json_t *value, Duration *delay)
{
    *delay = (Duration){json_integer_value(value), 1};
    if (!json_is_real(value))
        return !value || (json_is_integer(value) && delay->ticks >= 0);
    g_autofree char *text = text_of_value(value);
    return duration_parse(text, delay);
}

/* Returns what is wrong with it, or NULL. */
static const char *read_step(Script *script, json_t *step)
{
    Duration delay;
    json_t *changes = json_object_get(step, "changes"), *moves = json_object_get(step, "moves"),
           *item;
    if (!json_is_array(moves))
        return "it needs a list \"moves\"";
    if (!read_delay(json_object_get(step, "delay"), &delay))
        return "its \"delay\" must be a number from 0 up, with at most nine decimals";
    g_autoptr(GPtrArray) assignments =
        json_is_object(changes) ? g_ptr_array_new_with_free_func(g_free) : NULL;
    const char *name;
    json_object_foreach (changes, name, item) {
        g_autofree char *value = text_of_value(item);
        g_ptr_array_add(assignments, g_strconcat(name, " = ", value, NULL));
    }
    script_add_step(script, delay, assignments);
    for (size_t i = 0; i < json_array_size(moves); i++) {
        ScriptMove move = {0};
        if (json_unpack(json_array_get(moves, i), "{ss ss ss ss s?s}", "process", &move.process,
                        "edge", &move.edge, "from", &move.from, "to", &move.to, "select",
                        &move.selected) != 0)
            return "each move needs the texts \"process\", \"edge\", \"from\" and \"to\"";
        script_add_move(script, move);
    }
    return NULL;
}

static Script *read_trace(const json_t *trace, const char *path, char **reason)
{
    const json_t *steps = json_object_get(trace, "steps"),
                 *version = json_object_get(trace, "version");
    const char *format = json_string_value(json_object_get(trace, "format"));
    if (json_integer_value(version) > TRACE_FILE_VERSION && !g_strcmp0(format, TRACE_FILE_FORMAT))
        *reason = g_strdup_printf("%s is a trace of version %" JSON_INTEGER_FORMAT
                                  ", which needs a newer tazone",
                                  path, json_integer_value(version));
    else if (!json_is_array(steps) || (format && strcmp(format, TRACE_FILE_FORMAT) != 0))
        *reason = g_strdup_printf("%s holds no trace", path);
    if (*reason)
        return NULL;
    g_autoptr(Script) script = script_new();
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const char *fault = read_step(script, json_array_get(steps, i));
        if (fault) {
            *reason = g_strdup_printf("%s: step %zu: %s", path, i + 1, fault);
            return NULL;
        }
    }
    for (TraceEnding ending = 0; ending < ENDING_OPEN; ending++)
        if (!g_strcmp0(json_string_value(json_object_get(trace, "ending")), ending_name(ending)))
            script->ending = ending;
    script->cycle_start = (uint32_t)json_integer_value(json_object_get(trace, "cycle_start"));
    return g_steal_pointer(&script);
}

/* A line of `verify --json` has its trace under "trace". */
Script *trace_file_read(const char *path, char **formula, char **reason)
{
    g_autoptr(GError) error = NULL;
    json_t *root = json_file_read(path, MOST_FILE_MIB, &error);
    if (!root) {
        *reason = g_strdup(error->message);
        return NULL;
    }
    const json_t *inner = json_object_get(root, "trace");
    Script *script = read_trace(inner ? inner : root, path, reason);
    *formula = g_strdup(json_string_value(json_object_get(root, "formula")));
    json_decref(root);
    return script;
}
