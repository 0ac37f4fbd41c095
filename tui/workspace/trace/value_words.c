/* Locations, values and watches in words: at one position, and over the whole trace. */
#include "tui/workspace/trace/private.h"

#include <string.h>

static char *value_text(const Stepper *stepper, unsigned index, int64_t value)
{
    return trace_format_value(stepper->trace, value_at(stepper, index)->kind, value);
}

static void add_location_row(const Stepper *stepper, unsigned process, GPtrArray *changed,
                             GPtrArray *unchanged)
{
    ElementId now = cursor_location(stepper->cursor, process),
              before = cursor_old_location(stepper->cursor, process);
    g_autofree char *where = stepper_whereabouts(stepper, process);
    g_autofree char *old = location_words(stepper, process, before);
    Row *row = now == before ? rows_add(unchanged, TONE_PLAIN, "%s", where)
                             : rows_add(changed, TONE_WARNING, "%s  changed from %s", where, old);
    row->place = place_of(now);
}

/* A clock that has only followed the delay does not count as changed. */
static bool has_changed(const Stepper *stepper, unsigned index)
{
    return cursor_value(stepper->cursor, index) != cursor_old_value(stepper->cursor, index);
}

static void add_value_row(const Stepper *stepper, unsigned index, int indent, GPtrArray *rows)
{
    const char *name = value_at(stepper, index)->name;
    g_autofree char *now = value_text(stepper, index, cursor_value(stepper->cursor, index));
    g_autofree char *before = value_text(stepper, index, cursor_old_value(stepper->cursor, index));
    Row *row = has_changed(stepper, index)
                   ? rows_add(rows, TONE_WARNING, "%*s%s = %s  changed from %s", indent, "", name,
                              now, before)
                   : rows_add(rows, TONE_PLAIN, "%*s%s = %s", indent, "", name, now);
    row->command = g_strconcat("value-history ", name, NULL);
}

/* The values whose names start with the same `length` bytes: a variable, or a part of one. */
typedef struct {
    unsigned first, end;
    size_t length;
} Group;

static Group group_at(const Stepper *stepper, unsigned first, size_t length)
{
    const char *name = value_at(stepper, first)->name;
    Group group = {first, first + 1, length};
    for (; name[length] && group.end < stepper->trace->values->len; group.end++) {
        const TraceValue *next = value_at(stepper, group.end);
        if (next->variable_length > length || strncmp(next->name, name, length) != 0 ||
            !strchr(".[", next->name[length]))
            break;
    }
    return group;
}

static bool is_single(const Stepper *stepper, Group group)
{
    return !value_at(stepper, group.first)->name[group.length];
}

static Group part_at(const Stepper *stepper, Group whole, unsigned first)
{
    return group_at(stepper, first,
                    whole.length + 1 +
                        strcspn(value_at(stepper, first)->name + whole.length + 1, ".["));
}

static void write_group(const Stepper *stepper, Group group, GString *text)
{
    enum { LONGEST = 160 };
    if (is_single(stepper, group)) {
        g_autofree char *value =
            value_text(stepper, group.first, cursor_value(stepper->cursor, group.first));
        g_string_append(text, value);
        return;
    }
    g_string_append_c(text, '{');
    for (unsigned at = group.first; at < group.end;) {
        Group part = part_at(stepper, group, at);
        const char *label = value_at(stepper, at)->name + group.length;
        g_string_append(text, at > group.first ? ", " : "");
        if (text->len > LONGEST) {
            g_string_append(text, "...");
            break;
        }
        if (*label == '.')
            g_string_append_printf(text, "%.*s: ", (int)(part.length - group.length - 1),
                                   label + 1);
        write_group(stepper, part, text);
        at = part.end;
    }
    g_string_append_c(text, '}');
}

static void add_group(const Stepper *stepper, Group group, int indent, GPtrArray *rows)
{
    if (is_single(stepper, group)) {
        add_value_row(stepper, group.first, indent, rows);
        return;
    }
    g_autofree char *name = g_strndup(value_at(stepper, group.first)->name, group.length);
    bool unfolded = !stepper->view || g_hash_table_contains(stepper->view->unfolded, name);
    g_autoptr(GString) summary = g_string_new(unfolded ? "" : " = ");
    if (!unfolded)
        write_group(stepper, group, summary);
    rows_add(rows, TONE_PLAIN, "%*s%c %s%s", indent, "", unfolded ? '-' : '+', name, summary->str)
        ->command = g_strconcat("fold-value ", name, NULL);
    for (unsigned at = group.first; unfolded && at < group.end;) {
        Group part = part_at(stepper, group, at);
        add_group(stepper, part, indent + 2, rows);
        at = part.end;
    }
}

static bool is_in_zone(const Stepper *stepper, Group group)
{
    bool clocks = stepper->view && stepper->view->zones;
    for (unsigned i = group.first; clocks && i < group.end; i++)
        clocks = value_at(stepper, i)->kind == VALUE_CLOCK;
    return clocks;
}

static void add_zone(const Stepper *stepper, GPtrArray *rows)
{
    const GArray *zone =
        stepper->details.position == stepper_position(stepper) ? stepper->details.zone : NULL;
    if (!zone)
        rows_add(rows, TONE_QUIET, "zone: ...");
    for (unsigned i = 0; zone && i < zone->len; i++)
        rows_add(rows, TONE_PLAIN, "zone: %s", g_array_index(zone, Remark, i).text);
}

static char *series_text(const Stepper *stepper, const Series *series, unsigned position)
{
    int64_t value = g_array_index(series->values, int64_t, position);
    return value == SERIES_UNDEFINED ? g_strdup("undefined")
                                     : trace_format_value(stepper->trace, series->kind, value);
}

static bool series_changes(const Stepper *stepper, const Series *series, unsigned position)
{
    const int64_t *values = (const int64_t *)series->values->data;
    return position && values[position] != values[position - 1] &&
           (series->kind != VALUE_CLOCK ||
            values[position] !=
                values[position - 1] + trace_step_to(stepper->trace, position)->delay);
}

static void add_watch_row(const Stepper *stepper, const char *expression, GPtrArray *rows)
{
    const Series *series = g_hash_table_lookup(stepper->series, expression);
    unsigned position = stepper_position(stepper);
    g_autofree char *text = printable(expression);
    if (!series || !series->values) {
        rows_add(rows, series ? TONE_BAD : TONE_QUIET, "watch %s: %s", text,
                 series ? series->failure : "...");
        return;
    }
    g_autofree char *now = series_text(stepper, series, position);
    g_autofree char *before = series_changes(stepper, series, position)
                                  ? series_text(stepper, series, position - 1)
                                  : NULL;
    rows_add(rows, before ? TONE_WARNING : TONE_PLAIN, "watch %s: %s%s%s", text, now,
             before ? "  changed from " : "", before ? before : "")
        ->command = g_strconcat("value-history ", expression, NULL);
}

const char *stepper_watch_failure(const Stepper *stepper, const char *expression)
{
    const Series *series = g_hash_table_lookup(stepper->series, expression);
    return series ? series->failure : NULL;
}

static GPtrArray *value_rows(const Stepper *stepper, bool folds)
{
    const TraceView *view = stepper->view;
    GPtrArray *changed = rows_new(), *unchanged = rows_new();
    for (unsigned i = 0; view && i < view->watches->len; i++)
        add_watch_row(stepper, view->watches->pdata[i], changed);
    for (unsigned i = 0; i < stepper->trace->processes->len; i++)
        add_location_row(stepper, i, changed, unchanged);
    for (unsigned i = 0; i < stepper->trace->values->len; i++)
        if (has_changed(stepper, i))
            add_value_row(stepper, i, 0, changed);
    if (view && view->zones)
        add_zone(stepper, changed);
    for (unsigned i = 0; i < stepper->trace->values->len;) {
        const TraceValue *value = value_at(stepper, i);
        Group group = group_at(stepper, i, folds ? value->variable_length : strlen(value->name));
        if (!is_in_zone(stepper, group) && !(is_single(stepper, group) && has_changed(stepper, i)))
            add_group(stepper, group, 0, unchanged);
        i = group.end;
    }
    g_ptr_array_extend_and_steal(changed, unchanged);
    return changed;
}

GPtrArray *stepper_value_rows(const Stepper *stepper)
{
    return value_rows(stepper, stepper->view != NULL);
}

GPtrArray *stepper_every_value_row(const Stepper *stepper)
{
    return value_rows(stepper, false);
}

/* A table's row is its step, the time, what became of the value, and who did it. */
typedef struct {
    unsigned position;
    char *change;
} Entry;

static void clear_entry(void *item)
{
    g_free(((Entry *)item)->change);
}

static void add_entry(GArray *entries, unsigned position, char *change)
{
    g_array_append_vals(entries, &(Entry){position, change}, 1);
}

static void list_series(const Stepper *stepper, const Series *series, GArray *entries)
{
    for (unsigned position = 0; position <= stepper_last(stepper); position++)
        if (!position || series_changes(stepper, series, position))
            add_entry(entries, position, series_text(stepper, series, position));
}

static void list_locations(const Stepper *stepper, unsigned process, GArray *entries)
{
    add_entry(entries, 0, location_words(stepper, process, process_at(stepper, process)->initial));
    for (unsigned position = 1; position <= stepper_last(stepper); position++) {
        const TraceStep *step = trace_step_to(stepper->trace, position);
        for (unsigned i = 0; i < step->moves->len; i++)
            if (step_move(step, i)->process == process &&
                step_move(step, i)->source != step_move(step, i)->target)
                add_entry(entries, position,
                          location_words(stepper, process, step_move(step, i)->target));
    }
}

static void add_assignment(const Stepper *stepper, unsigned position, TraceChange change,
                           GArray *entries)
{
    g_autofree char *value = value_text(stepper, change.value, change.to);
    add_entry(entries, position,
              g_strconcat(value_at(stepper, change.value)->name, " = ", value, NULL));
}

static void list_values(const Stepper *stepper, const bool *named, GArray *entries)
{
    for (unsigned i = 0; i < stepper->trace->values->len; i++)
        if (named[i])
            add_assignment(stepper, 0, (TraceChange){i, value_at(stepper, i)->initial}, entries);
    for (unsigned position = 1; position <= stepper_last(stepper); position++) {
        const TraceStep *step = trace_step_to(stepper->trace, position);
        for (unsigned i = 0; i < step->changes->len; i++)
            if (named[step_change(step, i)->value])
                add_assignment(stepper, position, *step_change(step, i), entries);
    }
}

static GPtrArray *tabulate(const Stepper *stepper, const GArray *entries)
{
    GPtrArray *rows = rows_new();
    g_autoptr(GPtrArray) times = g_ptr_array_new_with_free_func(g_free);
    int step_width = g_snprintf(NULL, 0, "%u", stepper_last(stepper)), time_width = 0,
        change_width = 0;
    for (unsigned i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        g_ptr_array_add(times,
                        trace_format_time(stepper->trace, stepper->cursor->times[entry->position]));
        time_width = MAX(time_width, (int)strlen(times->pdata[i]));
        change_width = MAX(change_width, (int)strlen(entry->change));
    }
    for (unsigned i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        const TraceMove *move = stepper_first_move(stepper, entry->position);
        g_autofree char *cause =
            move ? move_words(stepper, move) : g_strdup(entry->position ? "wait" : "start");
        rows_add(rows, TONE_PLAIN, "%*u  t=%-*s  %-*s  %s", step_width, entry->position, time_width,
                 (char *)times->pdata[i], change_width, entry->change, cause)
            ->command = g_strdup_printf("step %u", entry->position);
    }
    return rows;
}

GPtrArray *stepper_history_rows(const Stepper *stepper, const char *name)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    const Series *series = g_hash_table_lookup(stepper->series, name);
    g_autofree bool *named = values_named(stepper, name);
    if (series && series->values)
        list_series(stepper, series, entries);
    else if (named)
        list_values(stepper, named, entries);
    else if (stepper_process_named(stepper, name) >= 0)
        list_locations(stepper, stepper_process_named(stepper, name), entries);
    return tabulate(stepper, entries);
}
