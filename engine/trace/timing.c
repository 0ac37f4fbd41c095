#include "engine/trace/timing.h"

/* A number plus some infinitesimals, which strict bounds add. */
typedef struct {
    int64_t whole, nudges;
} Time;

/* Moment `later` is at least `gap` after moment `earlier`. Visit k lasts from moment k to k + 1. */
typedef struct {
    uint32_t earlier, later;
    Time gap;
} Precedence;

/* The clock had the value `offset` at that moment. */
typedef struct {
    uint32_t moment;
    int64_t offset;
} Anchor;

static void clear_visit(void *item)
{
    Visit *visit = item;
    g_array_unref(visit->settings);
    g_array_unref(visit->on_entry);
    g_array_unref(visit->on_exit);
    g_array_unref(visit->stopped);
}

GArray *visits_new(void)
{
    GArray *visits = g_array_new(FALSE, TRUE, sizeof(Visit));
    g_array_set_clear_func(visits, clear_visit);
    return visits;
}

Visit *visits_add(GArray *visits)
{
    Visit visit = {.settings = g_array_new(FALSE, FALSE, sizeof(ClockSetting)),
                   .on_entry = g_array_new(FALSE, FALSE, sizeof(Constraint)),
                   .on_exit = g_array_new(FALSE, FALSE, sizeof(Constraint)),
                   .stopped = g_array_new(FALSE, FALSE, sizeof(Clock))};
    g_array_append_val(visits, visit);
    return &g_array_index(visits, Visit, visits->len - 1);
}

/* By how many ticks the values are within the constraint; negative if they break it. */
static int64_t slack(const Constraint *constraint, int64_t unit, const int64_t *values)
{
    return bound_value(constraint->bound) * unit - bound_is_strict(constraint->bound) -
           (values[constraint->left] - values[constraint->right]);
}

static bool meets(const GArray *constraints, int64_t unit, const int64_t *values)
{
    for (uint32_t i = 0; i < constraints->len; i++)
        if (slack(&g_array_index(constraints, Constraint, i), unit, values) < 0)
            return false;
    return true;
}

bool visit_enter(const Visit *visit, int64_t ticks_per_unit, int64_t *values)
{
    const ClockSetting *settings = (const ClockSetting *)visit->settings->data;
    g_autofree int64_t *fresh = g_new(int64_t, visit->settings->len + 1);
    for (uint32_t i = 0; i < visit->settings->len; i++)
        fresh[i] = values[settings[i].from] + settings[i].offset * ticks_per_unit;
    for (uint32_t i = 0; i < visit->settings->len; i++)
        values[settings[i].clock] = fresh[i];
    return meets(visit->on_entry, ticks_per_unit, values);
}

bool visit_wait(const Visit *visit, int64_t ticks_per_unit, int64_t delay, int64_t *values,
                uint32_t clock_count)
{
    for (Clock clock = 1; clock < clock_count; clock++) {
        bool runs = true;
        for (uint32_t i = 0; i < visit->stopped->len; i++)
            runs &= g_array_index(visit->stopped, Clock, i) != clock;
        values[clock] += runs ? delay : 0;
    }
    return delay >= 0 && (visit->can_delay || !delay) &&
           meets(visit->on_exit, ticks_per_unit, values);
}

static bool is_running(const Visit *visit, Clock clock)
{
    for (uint32_t i = 0; i < visit->stopped->len; i++)
        if (g_array_index(visit->stopped, Clock, i) == clock)
            return false;
    return clock != 0;
}

static bool wait_least(const GArray *visits, uint32_t clock_count, Timing *timing)
{
    g_autofree int64_t *values = g_new0(int64_t, clock_count);
    for (uint32_t k = 0; k < visits->len; k++) {
        const Visit *visit = &g_array_index(visits, Visit, k);
        if (!visit_enter(visit, timing->ticks_per_unit, values))
            return false;
        timing->delays[k] = 0;
        for (uint32_t i = 0; i < visit->on_exit->len; i++) {
            const Constraint *c = &g_array_index(visit->on_exit, Constraint, i);
            if (is_running(visit, c->right) && !is_running(visit, c->left))
                timing->delays[k] =
                    MAX(timing->delays[k], -slack(c, timing->ticks_per_unit, values));
        }
        if (!visit_wait(visit, timing->ticks_per_unit, timing->delays[k], values, clock_count))
            return false;
    }
    return true;
}

static void add_precedences(GArray *precedences, const GArray *constraints, Anchor *anchors,
                            uint32_t now)
{
    anchors[0].moment = now;
    for (uint32_t i = 0; i < constraints->len; i++) {
        const Constraint *c = &g_array_index(constraints, Constraint, i);
        Anchor left = anchors[c->left], right = anchors[c->right];
        Precedence precedence = {
            right.moment,
            left.moment,
            {left.offset - right.offset - bound_value(c->bound), bound_is_strict(c->bound)}};
        g_array_append_val(precedences, precedence);
    }
}

static GArray *precedences_of(const GArray *visits, uint32_t clock_count)
{
    GArray *precedences = g_array_new(FALSE, FALSE, sizeof(Precedence));
    g_autofree Anchor *anchors = g_new0(Anchor, clock_count), *fresh = g_new(Anchor, clock_count);
    for (uint32_t k = 0; k < visits->len; k++) {
        const Visit *visit = &g_array_index(visits, Visit, k);
        const ClockSetting *settings = (const ClockSetting *)visit->settings->data;
        anchors[0].moment = k;
        for (uint32_t i = 0; i < visit->settings->len; i++)
            fresh[i] = (Anchor){anchors[settings[i].from].moment,
                                anchors[settings[i].from].offset + settings[i].offset};
        for (uint32_t i = 0; i < visit->settings->len; i++)
            anchors[settings[i].clock] = fresh[i];
        add_precedences(precedences, visit->on_entry, anchors, k);
        Precedence order[] = {{k, k + 1, {0}}, {k + 1, k, {0}}};
        g_array_append_vals(precedences, order, visit->can_delay ? 1 : 2);
        add_precedences(precedences, visit->on_exit, anchors, k + 1);
    }
    return precedences;
}

static bool push_later(Time *moments, const Precedence *precedence)
{
    Time earlier = moments[precedence->earlier], *later = &moments[precedence->later];
    Time least = {earlier.whole + precedence->gap.whole, earlier.nudges + precedence->gap.nudges};
    if (least.whole < later->whole ||
        (least.whole == later->whole && least.nudges <= later->nudges))
        return false;
    *later = least;
    return true;
}

static bool find_earliest(const GArray *precedences, Time *moments, uint32_t moment_count)
{
    const Precedence *all = (const Precedence *)precedences->data;
    for (uint32_t sweep = 0; sweep <= moment_count; sweep++) {
        bool pushed = false;
        for (uint32_t i = 0, count = precedences->len; i < 2 * count; i++)
            pushed |= push_later(moments, &all[i < count ? i : 2 * count - 1 - i]);
        if (!pushed)
            return true;
    }
    return false;
}

static int64_t in_ticks(Time time, int64_t unit)
{
    return time.whole * unit + time.nudges;
}

static bool is_fine_enough(const GArray *precedences, const Time *moments, int64_t unit)
{
    for (uint32_t i = 0; i < precedences->len; i++) {
        const Precedence *p = &g_array_index(precedences, Precedence, i);
        if (in_ticks(moments[p->later], unit) <
            in_ticks(moments[p->earlier], unit) + in_ticks(p->gap, unit))
            return false;
    }
    return true;
}

/* 1, 2, 4, 10, 20, 40, 100: every tick has a short decimal form. */
static int64_t finer(int64_t unit)
{
    int64_t leading = unit;
    while (leading >= 10)
        leading /= 10;
    return leading == 4 ? unit / 4 * 10 : unit * 2;
}

bool timing_solve(const GArray *visits, uint32_t clock_count, bool tight, Timing *timing)
{
    enum { FINEST_WITH_STOPWATCHES = 1000 };
    *timing = (Timing){1, g_new0(int64_t, visits->len)};
    bool stopwatches = false;
    for (uint32_t k = 0; k < visits->len; k++)
        stopwatches |= g_array_index(visits, Visit, k).has_stopped;
    int64_t *unit = &timing->ticks_per_unit;
    for (; stopwatches && *unit <= FINEST_WITH_STOPWATCHES; *unit *= 10)
        if (wait_least(visits, clock_count, timing))
            return true;
    g_autoptr(GArray) precedences = precedences_of(visits, clock_count);
    g_autofree Time *moments = g_new0(Time, visits->len + 1);
    if (stopwatches || !find_earliest(precedences, moments, visits->len + 1))
        return false;
    Time end = moments[visits->len];
    while ((tight && end.nudges >= *unit) || !is_fine_enough(precedences, moments, *unit)) {
        *unit = finer(*unit);
        if (end.whole + ((int64_t)1 << 33) > INT64_MAX / 4 / *unit)
            return false;
    }
    for (uint32_t k = 0; k < visits->len; k++)
        timing->delays[k] = in_ticks(moments[k + 1], *unit) - in_ticks(moments[k], *unit);
    return true;
}
