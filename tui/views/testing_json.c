#include "tui/views/testing_json.h"

#include "core/model/names.h"
#include "engine/testgen/schedule.h"
#include "engine/trace/window.h"
#include "tui/views/json_values.h"
#include "tui/views/tables.h"

typedef struct {
    const Document *document;
    const Network *network;
    const Suite *suite;
} Subject;

static json_t *json_of_texts(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (unsigned i = 0; i < texts->len; i++)
        json_array_append_new(list, json_text_or_null(texts->pdata[i]));
    return list;
}

static json_t *json_of_limit(const Trace *trace, int64_t ticks)
{
    return ticks == WINDOW_ENDLESS ? json_null() : json_of_time(trace, ticks);
}

static json_t *json_of_windows(const Trace *trace, const GArray *windows)
{
    if (!windows)
        return json_null();
    Window first = g_array_index(windows, Window, 0);
    Window last = g_array_index(windows, Window, windows->len - 1);
    g_autofree char *words = windows_words(windows, trace);
    return json_pack("{so sb so sb ss}", "earliest", json_of_time(trace, first.from),
                     "earliest_excluded", first.from_open, "latest", json_of_limit(trace, last.to),
                     "latest_excluded", last.to_open, "words", words);
}

static json_t *json_of_event(const Trace *trace, const TestEvent *event)
{
    json_t *values = json_array();
    for (unsigned i = 0; i < event->values->len; i++) {
        const TraceChange *change = &g_array_index(event->values, TraceChange, i);
        const TraceValue *value = &g_array_index(trace->values, TraceValue, change->value);
        json_array_append_new(values,
                              json_pack("{ss so}", "name", value->name, "value",
                                        value->kind == VALUE_BOOL ? json_boolean(change->to)
                                                                  : json_integer(change->to)));
    }
    json_t *rivals = json_array();
    for (unsigned i = 0; i < event->rivals->len; i++) {
        const Rival *rival = &g_array_index(event->rivals, Rival, i);
        json_array_append_new(rivals, json_pack("{ss? so}", "channel", rival->channel, "window",
                                                json_of_windows(trace, rival->windows)));
    }
    bool input = event->direction == DIRECTION_INPUT;
    return json_pack("{so so sb sb ss? so so so si}", "time", json_of_time(trace, event->time),
                     "delay", json_of_time(trace, event->delay), "input", input, "output", !input,
                     "channel", event->channel, "values", values, "window",
                     json_of_windows(trace, event->windows), "rivals", rivals, "step",
                     event->position);
}

static json_t *json_of_target(const Subject *subject, unsigned index)
{
    const Target *target = &g_array_index(subject->suite->targets, Target, index);
    const Element *element = document_find(subject->document, target->element);
    g_autofree char *name = element_name(subject->document, element);
    g_autofree char *full_name = element_full_name(subject->document, element);
    json_t *object =
        json_pack("{ss so so}", "process", subject->network->processes[target->process].name,
                  "name", json_text_or_null(name), "element", json_text_or_null(full_name));
    if (target->reach != REACH_YES) {
        json_set_text(object, "status", target->reach == REACH_NO ? "unreachable" : "unknown");
        json_object_set_new(object, "why", json_text_or_null(target->why));
    }
    return object;
}

static json_t *json_of_test(const Subject *subject, unsigned index)
{
    const TestCase *test = &g_array_index(subject->suite->tests, TestCase, index);
    const Trace *trace = test->tour.trace;
    json_t *events = json_array(), *covers = json_array();
    for (unsigned i = 0; i < test->events->len; i++)
        json_array_append_new(events,
                              json_of_event(trace, &g_array_index(test->events, TestEvent, i)));
    for (unsigned i = 0; i < test->tour.visited->len; i++)
        json_array_append_new(
            covers, json_of_target(subject, g_array_index(test->tour.visited, unsigned, i)));
    return json_pack("{si so si so so so}", "number", index + 1, "duration",
                     json_of_time(trace, trace_duration(trace)), "steps", trace->steps->len,
                     "events", events, "quiet", json_of_limit(trace, test->quiet), "covers",
                     covers);
}

void json_add_suite(json_t *object, const Document *document, const Network *network,
                    const Suite *suite)
{
    Subject subject = {document, network, suite};
    json_t *tests = json_array(), *uncovered = json_array();
    for (unsigned i = 0; i < suite->tests->len; i++)
        json_array_append_new(tests, json_of_test(&subject, i));
    for (unsigned i = 0; i < suite->targets->len; i++)
        if (g_array_index(suite->targets, Target, i).reach != REACH_YES)
            json_array_append_new(uncovered, json_of_target(&subject, i));
    int covered = (int)(suite->targets->len - json_array_size(uncovered));
    json_object_update_new(object,
                           json_pack("{so si si so so}", "sut", json_of_texts(suite->tested),
                                     "targets", suite->targets->len, "covered", covered, "tests",
                                     tests, "uncovered", uncovered));
}

static json_t *json_of_logged_time(const char *words)
{
    gint64 whole;
    return !words ? json_null()
           : g_ascii_string_to_signed(words, 10, 0, INT64_MAX, &whole, NULL)
               ? json_integer(whole)
               : json_real(g_ascii_strtod(words, NULL));
}

void json_add_conformance(json_t *object, const Conformance *conformance)
{
    json_object_update_new(
        object,
        json_pack("{si si so so ss? ss? so}", "entries", conformance->entries, "followed",
                  conformance->followed, "line",
                  conformance->line ? json_integer(conformance->line) : json_null(), "time",
                  json_of_logged_time(conformance->time), "time_words", conformance->time, "event",
                  conformance->event, "possible", json_of_texts(conformance->possible)));
}

static json_t *json_of_activity(const Network *network, const Trace *trace,
                                const Activity *activity)
{
    const TraceStep *start = activity->start;
    json_t *partners = json_array();
    const char *selected = NULL;
    for (unsigned i = 0; start && i < start->moves->len; i++) {
        const TraceMove *move = step_move(start, i);
        if (move->process == activity->process)
            selected = move->selected;
        else if (start->channel)
            json_array_append_new(partners, json_string(network->processes[move->process].name));
    }
    return json_pack("{so so ss so ss? so ss? si}", "from", json_of_time(trace, activity->from),
                     "to", json_of_time(trace, activity->to), "process",
                     network->processes[activity->process].name, "location",
                     json_text_or_null(activity->location->name), "channel",
                     start ? start->channel : NULL, "with", partners, "select", selected, "step",
                     start ? (int)(start - trace_step_to(trace, 1)) + 1 : 0);
}

void json_add_schedule(json_t *object, const Network *network, const Trace *trace, bool is_fastest)
{
    json_t *list = json_array();
    g_autoptr(GArray) activities = trace ? schedule_of(network, trace) : NULL;
    for (unsigned i = 0; activities && i < activities->len; i++)
        json_array_append_new(
            list, json_of_activity(network, trace, &g_array_index(activities, Activity, i)));
    json_object_set_new(object, "duration",
                        trace ? json_of_time(trace, trace_duration(trace)) : json_null());
    /* A least time would be a whole number, and a fastest run is within one unit of it. */
    bool approaches = trace && is_fastest && trace_duration(trace) % trace->ticks_per_unit;
    json_object_set_new(object, "approaches",
                        approaches ? json_integer(trace_duration(trace) / trace->ticks_per_unit)
                                   : json_null());
    json_object_set_new(object, "activities", list);
}
