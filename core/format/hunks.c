#include "core/format/hunks.h"

#include <string.h>

typedef struct {
    GPtrArray *lines; /* each with its line end */
    GArray *starts;   /* one more than there are lines */
} Lines;

static Lines split_lines(const char *text)
{
    Lines split = {g_ptr_array_new_with_free_func(g_free),
                   g_array_new(FALSE, FALSE, sizeof(size_t))};
    size_t start = 0;
    g_array_append_val(split.starts, start);
    while (text[start]) {
        size_t length = strcspn(text + start, "\n");
        length += text[start + length] == '\n';
        g_ptr_array_add(split.lines, g_strndup(text + start, length));
        start += length;
        g_array_append_val(split.starts, start);
    }
    return split;
}

static Range bytes_of(const Lines *split, Range lines)
{
    return (Range){g_array_index(split->starts, size_t, lines.start),
                   g_array_index(split->starts, size_t, lines.end)};
}

/* Each line's index plus one, or 0 for a line that the range has twice. */
static GHashTable *unique_lines(const Lines *split, Range range)
{
    GHashTable *unique = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = range.start; i < range.end; i++) {
        char *line = split->lines->pdata[i];
        g_hash_table_insert(unique, line,
                            GSIZE_TO_POINTER(g_hash_table_contains(unique, line) ? 0 : i + 1));
    }
    return unique;
}

/* A line that both sides have once, as near the middle as there is one. */
static bool find_anchor(const Lines *old, const Lines *new, Hunk lines, size_t anchor[2])
{
    g_autoptr(GHashTable) in_old = unique_lines(old, lines.old);
    g_autoptr(GHashTable) in_new = unique_lines(new, lines.new);
    size_t count = lines.old.end - lines.old.start, middle = lines.old.start + count / 2;
    for (size_t step = 0; step < count; step++) {
        anchor[0] = step % 2 ? middle - (step + 1) / 2 : middle + step / 2;
        const char *line = old->lines->pdata[anchor[0]];
        size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(in_new, line));
        anchor[1] = place - 1;
        if (place && g_hash_table_lookup(in_old, line))
            return true;
    }
    return false;
}

static bool both_have_lines(Hunk lines)
{
    return lines.old.start < lines.old.end && lines.new.start < lines.new.end;
}

static void compare(const Lines *old, const Lines *new, Hunk lines, GArray *found)
{
    void **a = old->lines->pdata, **b = new->lines->pdata;
    while (both_have_lines(lines) && strcmp(a[lines.old.start], b[lines.new.start]) == 0)
        lines.old.start++, lines.new.start++;
    while (both_have_lines(lines) && strcmp(a[lines.old.end - 1], b[lines.new.end - 1]) == 0)
        lines.old.end--, lines.new.end--;
    size_t at[2];
    if (both_have_lines(lines) && find_anchor(old, new, lines, at)) {
        compare(old, new, (Hunk){{lines.old.start, at[0]}, {lines.new.start, at[1]}}, found);
        compare(old, new, (Hunk){{at[0], lines.old.end}, {at[1], lines.new.end}}, found);
    } else if (lines.old.start < lines.old.end || lines.new.start < lines.new.end) {
        Hunk bytes = {bytes_of(old, lines.old), bytes_of(new, lines.new)};
        g_array_append_val(found, bytes);
    }
}

GArray *text_hunks(const char *old, const char *new)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Hunk));
    Lines sides[] = {split_lines(old), split_lines(new)};
    compare(&sides[0], &sides[1], (Hunk){{0, sides[0].lines->len}, {0, sides[1].lines->len}},
            found);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_ptr_array_unref(sides[i].lines);
        g_array_unref(sides[i].starts);
    }
    return found;
}
