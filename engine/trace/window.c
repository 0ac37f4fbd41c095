#include "engine/trace/window.h"

bool window_is_empty(Window window)
{
    return window.from > window.to ||
           (window.from == window.to && (window.from_open || window.to_open));
}

void window_end_at(Window *window, int64_t limit, bool open)
{
    if (limit < window->to || (limit == window->to && open))
        *window = (Window){window->from, limit, window->from_open, open};
}

void window_start_at(Window *window, int64_t limit, bool open)
{
    if (limit > window->from || (limit == window->from && open))
        *window = (Window){limit, window->to, open, window->to_open};
}

GArray *windows_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Window));
}

static bool ends_apart_before(Window a, Window b)
{
    return a.to < b.from || (a.to == b.from && a.to_open && b.from_open);
}

static Window hull(Window a, Window b)
{
    Window first = a.from < b.from || (a.from == b.from && !a.from_open) ? a : b;
    Window last = a.to > b.to || (a.to == b.to && !a.to_open) ? a : b;
    return (Window){first.from, last.to, first.from_open, last.to_open};
}

void windows_add(GArray *windows, Window window)
{
    if (window_is_empty(window))
        return;
    unsigned at = 0;
    while (at < windows->len && ends_apart_before(g_array_index(windows, Window, at), window))
        at++;
    while (at < windows->len && !ends_apart_before(window, g_array_index(windows, Window, at))) {
        window = hull(window, g_array_index(windows, Window, at));
        g_array_remove_index(windows, at);
    }
    g_array_insert_val(windows, at, window);
}

bool windows_nearest(const GArray *windows, int64_t *delay)
{
    int64_t best = -1;
    for (unsigned i = 0; i < windows->len; i++) {
        Window window = g_array_index(windows, Window, i);
        int64_t first = window.from + window.from_open, last = window.to - window.to_open;
        int64_t nearest = CLAMP(*delay, first, last);
        if (first <= last && (best < 0 || ABS(nearest - *delay) < ABS(best - *delay)))
            best = nearest;
    }
    *delay = best < 0 ? *delay : best;
    return best >= 0;
}

bool windows_hold(const GArray *windows, int64_t delay)
{
    int64_t nearest = delay;
    return windows_nearest(windows, &nearest) && nearest == delay;
}

char *windows_words(const GArray *windows, const Trace *trace)
{
    GString *words = g_string_new(windows->len ? "delay " : "no delay");
    for (unsigned i = 0; i < windows->len; i++) {
        Window window = g_array_index(windows, Window, i);
        g_autofree char *from = trace_format_time(trace, window.from);
        g_autofree char *to = trace_format_time(trace, window.to);
        g_string_append_printf(words, "%s%s%s", i ? ", or " : "", window.from_open ? "over " : "",
                               from);
        if (window.to != WINDOW_ENDLESS && window.to != window.from)
            g_string_append_printf(words, " to %s%s", window.to_open ? "under " : "", to);
        else if (window.to == WINDOW_ENDLESS && !window.from_open && window.from)
            g_string_append(words, " or more");
        else if (window.to == WINDOW_ENDLESS && !window.from_open)
            g_string_assign(words, "any delay");
    }
    return g_string_free(words, FALSE);
}
