#include "engine/trace/script.h"

#include "core/model/names.h"

#include <string.h>

Script *script_new(void)
{
    enum { CHUNK_BYTES = 4096 };
    Script script = {g_array_new(FALSE, FALSE, sizeof(ScriptStep)),
                     g_array_new(FALSE, FALSE, sizeof(ScriptMove)), g_string_chunk_new(CHUNK_BYTES),
                     ENDING_OPEN};
    return g_memdup2(&script, sizeof script);
}

void script_free(Script *script)
{
    if (!script)
        return;
    g_array_unref(script->steps);
    g_array_unref(script->moves);
    g_string_chunk_free(script->texts);
    g_free(script);
}

static const char *keep(Script *script, const char *text)
{
    return text ? g_string_chunk_insert_const(script->texts, text) : NULL;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *join_in_order(GPtrArray *changes)
{
    GString *text = g_string_new(changes->len ? NULL : "nothing");
    g_ptr_array_sort(changes, compare_texts);
    for (unsigned i = 0; i < changes->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", (char *)changes->pdata[i]);
    return g_string_free(text, FALSE);
}

void script_add_step(Script *script, Duration delay, GPtrArray *changes)
{
    g_autofree char *joined = changes ? join_in_order(changes) : NULL;
    ScriptStep step = {delay, script->moves->len, 0, keep(script, joined)};
    g_array_append_val(script->steps, step);
}

void script_add_move(Script *script, ScriptMove move)
{
    move =
        (ScriptMove){keep(script, move.process), keep(script, move.edge), keep(script, move.from),
                     keep(script, move.to), keep(script, move.selected)};
    g_array_append_val(script->moves, move);
    g_array_index(script->steps, ScriptStep, script->steps->len - 1).move_count++;
}

static GPtrArray *changes_of(const Trace *trace, const TraceStep *step)
{
    GPtrArray *changes = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < step->changes->len; i++) {
        const TraceChange *change = step_change(step, i);
        const TraceValue *value = &g_array_index(trace->values, TraceValue, change->value);
        g_autofree char *number = trace_format_value(trace, value->kind, change->to);
        g_ptr_array_add(changes, g_strconcat(value->name, " = ", number, NULL));
    }
    return changes;
}

typedef struct {
    const Document *original, *document;
    GHashTable *names; /* by element */
} Namer;

static const char *name_of(const Namer *namer, ElementId id)
{
    char *name = g_hash_table_lookup(namer->names, GUINT_TO_POINTER(id));
    if (name)
        return name;
    const Document *home = document_find(namer->document, id) ? namer->document : namer->original;
    name = element_name(home, document_find(home, id));
    g_hash_table_insert(namer->names, GUINT_TO_POINTER(id), name);
    return name;
}

Script *script_of_trace(const Trace *trace, const Document *original, const Document *document)
{
    Script *script = script_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Namer namer = {original, document, names};
    script->ending = trace->ending;
    script->cycle_start = trace->cycle_start;
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        const TraceStep *step = trace_step_to(trace, position);
        g_autoptr(GPtrArray) changes = changes_of(trace, step);
        script_add_step(script, (Duration){step->delay, trace->ticks_per_unit}, changes);
        for (unsigned i = 0; i < step->moves->len; i++) {
            const TraceMove *move = step_move(step, i);
            script_add_move(
                script,
                (ScriptMove){g_array_index(trace->processes, TraceProcess, move->process).name,
                             name_of(&namer, move->edge), name_of(&namer, move->source),
                             name_of(&namer, move->target), move->selected});
        }
    }
    return script;
}

char *script_changes_of(const Trace *trace, const TraceStep *step)
{
    g_autoptr(GPtrArray) changes = changes_of(trace, step);
    return join_in_order(changes);
}
