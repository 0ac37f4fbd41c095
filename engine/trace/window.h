/* A stretch of delays, in ticks: when something is possible, counted from now. */
#pragma once

#include "engine/trace/trace.h"

#define WINDOW_ENDLESS INT64_MAX

typedef struct {
    int64_t from, to;
    bool from_open, to_open; /* that end is left out */
} Window;

typedef enum {
    HOLDS_NOT,
    HOLDS_AT_ONCE,
    HOLDS_WHILE_WAITING, /* at some instant of a delay */
} Holding;

bool window_is_empty(Window window);
/* Keeps the delays up to, or from, a limit. */
void window_end_at(Window *window, int64_t limit, bool open);
void window_start_at(Window *window, int64_t limit, bool open);

/* A set of delays is an array of Window, in order and with gaps between them. */
GArray *windows_new(void);
void windows_add(GArray *windows, Window window);
bool windows_hold(const GArray *windows, int64_t delay);
/* Sets the delay to the nearest one in the set. False if the ticks are too coarse for any. */
bool windows_nearest(const GArray *windows, int64_t *delay);
/* "any delay", "delay 0", "delay 3 to under 5, or over 7". The caller frees it. */
char *windows_words(const GArray *windows, const Trace *trace);
