/* A run of the model with exact delays. Its moves and delays define it; the rest is what replaying
 * them gave. It is plain data that owns all it points to, so it crosses a pipe and outlives the
 * network. Times and clock values count ticks: ticks_per_unit of them are one unit of time. */
#pragma once

#include "core/hierarchy/call_step.h"
#include "core/model/document.h"

typedef struct {
    char *name;
    ElementId component, instance; /* as in Process */
    int parent;
    ElementId initial;
} TraceProcess;

typedef enum { VALUE_INT, VALUE_BOOL, VALUE_CLOCK } ValueKind;

/* One cell of a variable, such as Gate.queue[2]. Helpers are left out. */
typedef struct {
    char *name;
    ValueKind kind;
    int process; /* or -1 for a global */
    int64_t initial;
    Span declared;
    uint32_t variable_length; /* how much of the name is the variable's: Gate.queue */
} TraceValue;

typedef struct {
    uint32_t process;
    uint32_t edge_number; /* among the process's edges in the network */
    ElementId edge, source, target;
    CallStep helper; /* generated, like the Edge of that number */
    char *selected;  /* "e = 2, i = 0", or NULL */
} TraceMove;

typedef struct {
    uint32_t value; /* index into Trace.values */
    int64_t to;
} TraceChange;

/* Time passes, then the moves happen together. The last step may be a delay without moves. */
typedef struct {
    int64_t delay;
    char *channel;   /* such as appr[0], or NULL */
    GArray *moves;   /* of TraceMove: the sender first */
    GArray *changes; /* of TraceChange: what differs from merely letting the delay pass */
} TraceStep;

typedef enum {
    ENDING_GOAL,          /* in a state that the query asks about */
    ENDING_DEADLOCK,      /* no transition is possible, now or later */
    ENDING_ENDLESS_DELAY, /* time may pass for ever */
    ENDING_CYCLE,         /* the steps from cycle_start on repeat for ever */
    ENDING_ZENO_CYCLE,    /* likewise, but repeating them lets no time pass in the long run */
    ENDING_ERROR,         /* the model does something illegal next */
    ENDING_OPEN,          /* a simulation, which can go on */
} TraceEnding;

/* What a trace shows of the query that it answers. */
typedef enum { SHOWS_NO_VERDICT, SHOWS_HOLDING, SHOWS_FAILING } TraceVerdict;

typedef struct Trace {
    GArray *processes; /* of TraceProcess */
    GArray *values;    /* of TraceValue */
    GArray *steps;     /* of TraceStep */
    int64_t ticks_per_unit;
    TraceEnding ending;
    uint32_t cycle_start; /* index into steps */
    TraceVerdict verdict;
} Trace;

/* An empty trace. Its arrays free what their items own. */
Trace *trace_new(void);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)
/* Appends a step with no moves or changes yet. The pointer lasts until the next is added. */
TraceStep *trace_add_step(Trace *trace, int64_t delay);
static inline const TraceStep *trace_step_to(const Trace *trace, unsigned position)
{
    return &g_array_index(trace->steps, TraceStep, position - 1);
}

static inline const TraceMove *step_move(const TraceStep *step, unsigned index)
{
    return &g_array_index(step->moves, TraceMove, index);
}

static inline const TraceChange *step_change(const TraceStep *step, unsigned index)
{
    return &g_array_index(step->changes, TraceChange, index);
}

/* In ticks. */
int64_t trace_duration(const Trace *trace);
/* Ticks in units of time, exactly: 3 or 2.5. The caller frees it. */
char *trace_format_time(const Trace *trace, int64_t ticks);
/* 7, true or 2.5, as suits the kind. The caller frees it. */
char *trace_format_value(const Trace *trace, ValueKind kind, int64_t value);

/* A length of time, apart from any trace. */
typedef struct {
    int64_t ticks, ticks_per_unit;
} Duration;

/* For bringing durations to the same ticks. */
static inline int64_t greatest_divisor(int64_t a, int64_t b)
{
    return b ? greatest_divisor(b, a % b) : a;
}

/* Reads 3 or 2.5, with up to nine digits on each side of the point. */
bool duration_parse(const char *text, Duration *duration);
