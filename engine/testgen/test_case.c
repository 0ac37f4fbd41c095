#include "engine/testgen/test_case.h"

#include "engine/testgen/follower.h"
#include "engine/trace/cursor.h"

/* The events go into a log as well, one entry for each. */
typedef struct {
    TestCase *test;
    const Boundary *boundary;
    const Trace *trace;
    Address *cells; /* by value of the trace; -1 for a clock */
    TraceCursor *cursor;
    Log *log;
} Listing;

static void clear_rival(void *item)
{
    Rival *rival = item;
    g_free(rival->channel);
    g_array_unref(rival->windows);
}

static void clear_event(void *item)
{
    TestEvent *event = item;
    g_array_unref(event->values);
    g_array_unref(event->rivals);
    g_clear_pointer(&event->windows, g_array_unref);
}

static const Edge *edge_of(const Listing *listing, const TraceMove *move)
{
    return &listing->boundary->program->network->processes[move->process].edges[move->edge_number];
}

/* Of the first move whose changes cross in another way than `besides`. */
static Direction direction_of_changes(const Listing *listing, const TraceStep *step,
                                      Direction besides)
{
    for (unsigned m = 0; m < step->moves->len; m++)
        for (unsigned i = 0; i < step->changes->len; i++) {
            const TraceMove *move = step_move(step, m);
            Direction direction =
                boundary_change_direction(listing->boundary, move->process, edge_of(listing, move),
                                          listing->cells[step_change(step, i)->value]);
            if (direction && direction != besides)
                return direction;
        }
    return DIRECTION_HIDDEN;
}

static bool is_carried(const Listing *listing, const TraceStep *step, Direction direction,
                       Address cell)
{
    for (unsigned m = 0; m < step->moves->len; m++) {
        const TraceMove *move = step_move(step, m);
        if (listing->boundary->inside[move->process] == (direction == DIRECTION_OUTPUT) &&
            boundary_carries(listing->boundary, edge_of(listing, move), cell))
            return true;
    }
    return false;
}

static void add_event(Listing *listing, unsigned position, int32_t channel, Direction direction)
{
    const TraceStep *step = trace_step_to(listing->trace, position);
    Log *log = listing->log;
    cursor_go(listing->cursor, position);
    TestEvent event = {channel < 0 ? NULL : step->channel, direction,
                       listing->cursor->times[position],
                       .values = g_array_new(FALSE, FALSE, sizeof(TraceChange)),
                       .rivals = g_array_new(FALSE, FALSE, sizeof(Rival))};
    g_array_set_clear_func(event.rivals, clear_rival);
    LogEntry entry = {event.time, channel, direction, log->readings->len};
    for (unsigned v = 0; v < listing->trace->values->len; v++)
        if (is_carried(listing, step, direction, listing->cells[v])) {
            TraceChange value = {v, cursor_value(listing->cursor, v)};
            Reading reading = {listing->cells[v], (int32_t)value.to};
            g_array_append_val(event.values, value);
            g_array_append_val(log->readings, reading);
        }
    event.position = position;
    entry.reading_count = event.values->len;
    g_array_append_val(log->entries, entry);
    event.delay = log_delay(log, log->entries->len - 1);
    g_array_append_val(listing->test->events, event);
}

static void add_step(Listing *listing, unsigned position)
{
    const TraceStep *step = trace_step_to(listing->trace, position);
    Direction seen = boundary_step_direction(listing->boundary, step);
    Direction direction = seen ? seen : direction_of_changes(listing, step, DIRECTION_HIDDEN);
    if (!direction)
        return;
    add_event(listing, position,
              seen ? boundary_channel(listing->boundary, step->channel) : CHANGE_EVENT, direction);
    /* What a receiver sets in return is part of the same transition, so the log only reads it. */
    Direction back = direction_of_changes(listing, step, direction);
    if (back)
        add_event(listing, position, NO_EVENT, back);
}

static Log *list_events(TestCase *test, const Boundary *boundary)
{
    const Trace *trace = test->tour.trace;
    g_autoptr(TraceCursor) cursor = cursor_new(trace);
    Listing listing = {test,   boundary,
                       trace,  g_new(Address, trace->values->len + 1),
                       cursor, log_new(trace->ticks_per_unit)};
    listing.log->has_all_changes = true;
    for (unsigned v = 0; v < trace->values->len; v++)
        listing.cells[v] =
            boundary_cell(boundary, g_array_index(trace->values, TraceValue, v).name);
    test->events = g_array_new(FALSE, FALSE, sizeof(TestEvent));
    g_array_set_clear_func(test->events, clear_event);
    for (unsigned position = 1; position <= trace->steps->len; position++)
        add_step(&listing, position);
    g_free(listing.cells);
    return listing.log;
}

static void find_leeway(TestEvent *event, const LogEntry *entry, const GArray *prospects,
                        const Program *program)
{
    bool output = event->direction == DIRECTION_OUTPUT;
    if (output && entry->channel == NO_EVENT)
        windows_add(event->windows = windows_new(), (Window){0});
    for (unsigned i = 0; entry->channel != NO_EVENT && i < prospects->len; i++) {
        const Prospect *prospect = &g_array_index(prospects, Prospect, i);
        Window first = g_array_index(prospect->windows, Window, 0);
        if (prospect->direction != DIRECTION_OUTPUT ||
            (!output && first.from + first.from_open > event->delay))
            continue;
        Rival rival = {.windows = g_array_copy(prospect->windows)};
        if (output && prospect->channel == entry->channel) {
            event->windows = rival.windows;
            continue;
        }
        if (prospect->channel >= 0)
            rival.channel = program_cell_name(program, program->channels[prospect->channel].cell);
        g_array_append_val(event->rivals, rival);
    }
}

char *test_case_fill(TestCase *test, Run *run, const Boundary *boundary)
{
    g_autoptr(Log) log = list_events(test, boundary);
    char *unknown = NULL;
    g_autoptr(Follower) follower = follower_new(run, boundary, log, &unknown);
    if (follower)
        unknown = follower_look_ahead(follower, 0);
    if (unknown)
        return unknown;
    for (unsigned i = 0; i < test->events->len; i++)
        find_leeway(&g_array_index(test->events, TestEvent, i), log_entry(log, i),
                    follower_prospects(follower, i), boundary->program);
    const GArray *prospects = follower_prospects(follower, test->events->len);
    test->quiet = WINDOW_ENDLESS;
    for (unsigned i = 0; i < prospects->len; i++) {
        const Prospect *prospect = &g_array_index(prospects, Prospect, i);
        if (prospect->direction == DIRECTION_OUTPUT)
            test->quiet = MIN(test->quiet, g_array_index(prospect->windows, Window, 0).from);
    }
    return NULL;
}
