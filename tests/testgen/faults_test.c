/* Runs the written tests of the coffee machine as a rig would, against copies with one fault each.
 * The simulator plays the real machine, of which the rig sees only the outputs. */
#include "tests/support/files.h"
#include "tests/support/models.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include "core/model/names.h"
#include "engine/trace/simulator.h"

#include <jansson.h>
#include <string.h>

enum { MACHINE = 0, A_LONG_WHILE = 1000 };

typedef struct {
    Simulator *simulator;
    bool slow; /* the machine does everything as late as it may, not as soon */
    int64_t last_event;
} Rig;

/* The machine's next step of its own, and in how many ticks; or NULL. */
static const Choice *own_step(const Rig *rig, const GPtrArray *choices, int64_t *delay)
{
    const Choice *first = NULL;
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        int64_t when = rig->slow ? A_LONG_WHILE : 0;
        if (choice->count && choice->actions[0]->process == MACHINE &&
            windows_nearest(choice->windows, &when) && (!first || when < *delay)) {
            first = choice;
            *delay = when;
        }
    }
    return first;
}

/* Lets the machine run for up to `wait` after the last event. Returns its output, or NULL. */
static const char *listen(Rig *rig, int64_t wait)
{
    Simulator *simulator = rig->simulator;
    for (int steps = 0; steps < A_LONG_WHILE; steps++) {
        g_autoptr(GPtrArray) choices = simulator_choices(simulator);
        int64_t delay = 0, left = rig->last_event + wait - simulator->time;
        const Choice *choice = own_step(rig, choices, &delay);
        if (!choice || delay > left) {
            simulator_take(simulator, (Transition){0}, left);
            break;
        }
        simulator_choose(simulator, choice, delay);
        if (choice->channel >= 0)
            return trace_step_to(simulator->trace, simulator->trace->steps->len)->channel;
    }
    return NULL;
}

static int64_t number_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    assert_true(json_is_integer(value) || json_is_null(value));
    return json_is_null(value) ? A_LONG_WHILE : json_integer_value(value);
}

/* A machine that is not ready ignores the input, and the rig cannot tell. */
static void give(Rig *rig, const json_t *event)
{
    const Program *program = rig->simulator->program;
    const json_t *coin = json_array_get(json_object_get(event, "values"), 0);
    g_autoptr(GPtrArray) choices = simulator_choices(rig->simulator);
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        if (choice->channel < 0 || choice->actions[0]->process == MACHINE)
            continue;
        g_autofree char *name = program_cell_name(program, program->channels[choice->channel].cell);
        const Action *sender = choice->actions[0];
        if (g_str_equal(name, json_string_value(json_object_get(event, "channel"))) &&
            (!sender->edge->select_count || sender->selected[0] == number_at(coin, "value")) &&
            simulator_choose(rig->simulator, choice, 0))
            return;
    }
}

static bool passes_event(Rig *rig, const json_t *event)
{
    if (json_is_true(json_object_get(event, "input"))) {
        if (listen(rig, number_at(event, "delay")))
            return false;
        give(rig, event);
        rig->last_event += number_at(event, "delay");
        return true;
    }
    const json_t *window = json_object_get(event, "window");
    const char *output = listen(rig, number_at(window, "latest"));
    int64_t delay = rig->simulator->time - rig->last_event;
    rig->last_event = rig->simulator->time;
    return !g_strcmp0(output, json_string_value(json_object_get(event, "channel"))) &&
           delay >= number_at(window, "earliest");
}

static bool passes(const Document *document, const json_t *suite, bool slow)
{
    g_autoptr(Network) network = network_from_document(document);
    const json_t *test, *event;
    bool passing = true;
    for (size_t t = 0; passing && (test = json_array_get(json_object_get(suite, "tests"), t));
         t++) {
        g_autofree char *reason = NULL;
        g_autoptr(Simulator) simulator = simulator_new(network, &(SimulatorOptions){0}, &reason);
        Rig rig = {simulator, slow};
        for (size_t i = 0; passing && (event = json_array_get(json_object_get(test, "events"), i));
             i++)
            passing = passes_event(&rig, event);
        int64_t quiet = number_at(test, "quiet");
        passing = passing && (!quiet || !listen(&rig, quiet - 1));
    }
    return passing;
}

typedef struct {
    Document *model;
    json_t *suites[2]; /* the shortest and the fastest */
} Bench;

static int set_up(void **state)
{
    Bench *bench = *state = g_new(Bench, 1);
    const char *path = source_path("examples/coffee.xml");
    bench->model = document_from_file(path);
    for (int fastest = 0; fastest < 2; fastest++) {
        g_autoptr(Run) run = run_tazone(NULL, "tests", path, "--sut", "Machine", "--json",
                                        fastest ? "--fastest" : NULL, NULL);
        assert_int_equal(run->status, 0);
        bench->suites[fastest] = json_loads(run->out, 0, NULL);
    }
    return 0;
}

static int tear_down(void **state)
{
    Bench *bench = *state;
    document_free(bench->model);
    json_decref(bench->suites[0]);
    json_decref(bench->suites[1]);
    g_free(bench);
    return 0;
}

/* By both suites, in a quick machine or in a slow one. */
static bool is_caught(const Bench *bench, const Document *copy)
{
    for (int i = 0; i < 2; i++)
        if (passes(copy, bench->suites[i], false) && passes(copy, bench->suites[i], true))
            return false;
    return true;
}

static const Element *named(const Bench *bench, const char *name)
{
    g_autoptr(GPtrArray) found = document_lookup(bench->model, NULL, name);
    assert_int_equal(found->len, 1);
    return found->pdata[0];
}

static bool catches(const Bench *bench, const Element *element, Field field, const char *text)
{
    g_autoptr(Document) copy = document_copy(bench->model);
    document_set(copy, element->id, field, text);
    return is_caught(bench, copy);
}

static void a_machine_that_is_right_passes_however_quick_it_is(void **state)
{
    const Bench *bench = *state;
    for (int i = 0; i < 4; i++)
        assert_true(passes(bench->model, bench->suites[i / 2], i % 2));
}

static void every_missing_edge_and_every_wrong_output_is_caught(void **state)
{
    static const char *const OUTPUTS[] = {"weak!", "strong!", "refund!", ""};
    const Bench *bench = *state;
    g_autoptr(GPtrArray) edges = element_children(named(bench, "Machine"), ELEMENT_EDGE);
    unsigned faults = 0;
    for (guint e = 0; e < edges->len; e++, faults++) {
        const Element *edge = edges->pdata[e];
        const char *sync = element_text(edge, FIELD_SYNC);
        assert_true(catches(bench, edge, FIELD_GUARD, "false"));
        for (size_t i = 0; !strchr(sync, '?') && i < G_N_ELEMENTS(OUTPUTS); i++)
            if (!g_str_equal(sync, OUTPUTS[i])) {
                assert_true(catches(bench, edge, FIELD_SYNC, OUTPUTS[i]));
                faults++;
            }
    }
    assert_int_equal(faults, 32);
}

static void faults_of_timing_and_of_data_are_caught(void **state)
{
    static const struct {
        const char *element;
        Field field;
        const char *text;
    } FAULTS[] = {
        {"Machine.Weak", FIELD_INVARIANT, "x <= 6"},
        {"Machine.Grinding", FIELD_INVARIANT, "x <= 5"},
        {"Machine.Strong", FIELD_INVARIANT, "x <= 9"},
        {"Machine.Weak -> Idle", FIELD_GUARD, "x >= 2"},
        {"Machine.Grinding -> Strong", FIELD_GUARD, "x >= 1"},
        {"Machine.Strong -> Idle", FIELD_GUARD, "x >= 5"},
        {"Machine.Paid -> Idle", FIELD_GUARD, "x >= PATIENCE - 1"},
        {"Machine.Paying -> Idle", FIELD_GUARD, "x >= PATIENCE - 1"},
        {"Machine.Paid -> Grinding", FIELD_GUARD, "x > STEEPING"},
        {"Machine.Paid -> Grinding", FIELD_UPDATE, ""},
        {"Machine.Grinding -> Strong", FIELD_UPDATE, ""},
        {"Machine.Idle -> Counting", FIELD_UPDATE, "credit = value"},
        {"Machine.Paying -> Counting", FIELD_UPDATE, "x = 0"},
        {"Machine.Counting -> Paid", FIELD_GUARD, "credit > PRICE"},
    };
    const Bench *bench = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++)
        if (!catches(bench, named(bench, FAULTS[i].element), FAULTS[i].field, FAULTS[i].text))
            fail_test("%s with \"%s\" passes", FAULTS[i].element, FAULTS[i].text);
}

/* Covering an edge does not promise to tell where it leads. */
static void most_wrong_targets_are_caught(void **state)
{
    const Bench *bench = *state;
    g_autoptr(GPtrArray) edges = element_children(named(bench, "Machine"), ELEMENT_EDGE);
    g_autoptr(GPtrArray) locations = element_children(named(bench, "Machine"), ELEMENT_LOCATION);
    unsigned faults = 0, caught = 0;
    for (guint i = 0; i < edges->len * locations->len; i++) {
        const Element *edge = edges->pdata[i / locations->len];
        const Element *target = locations->pdata[i % locations->len];
        if (element_reference(edge, FIELD_TARGET) == target->id)
            continue;
        g_autoptr(Document) copy = document_copy(bench->model);
        document_set_reference(copy, edge->id, FIELD_TARGET, target->id);
        faults++;
        caught += is_caught(bench, copy);
    }
    print_message("%u of %u wrong targets are caught\n", caught, faults);
    assert_true(4 * caught >= 3 * faults);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_machine_that_is_right_passes_however_quick_it_is),
        cmocka_unit_test(every_missing_edge_and_every_wrong_output_is_caught),
        cmocka_unit_test(faults_of_timing_and_of_data_are_caught),
        cmocka_unit_test(most_wrong_targets_are_caught),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
