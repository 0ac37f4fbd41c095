/* The product of seeded random components against what the engine finds when it runs them. */
#include "tests/support/models.h"
#include "tests/support/test.h"

#include "core/fsm/component.h"

/* The engine has types of these names too. */
#define Action CompiledAction
#define Transition CompiledTransition
#include "engine/trace/simulator.h"
#undef Action
#undef Transition

#include <string.h>

enum { SEEDS = 200, MOST = 3, WORLD = 2 };

/* In pairs. The last is on a broadcast channel. */
static const char *const SYNCS[] = {"a!", "a?", "b[0]!", "b[0]?", "b[1]!", "b[1]?", "all!", "all?"};

static void add_component(GString *model, GRand *random, const char *name)
{
    g_string_append_printf(model, "process %s() { state %s0, %s1, %s2; init %s0; trans ", name,
                           name, name, name, name);
    for (int left = g_rand_int_range(random, 3, 9); left > 0; left--) {
        int from = g_rand_int_range(random, 0, MOST), to = g_rand_int_range(random, 0, MOST);
        int sync = g_rand_int_range(random, -1, G_N_ELEMENTS(SYNCS));
        g_string_append_printf(model, "%s%d -> %s%d { %s%s%s }%s", name, from, name, to,
                               sync < 0 ? "" : "sync ", sync < 0 ? "" : SYNCS[sync],
                               sync < 0 ? "" : ";", left > 1 ? ", " : "; }\n");
    }
}

static bool has_action(const Fsm *fsm, const char *text)
{
    for (guint i = 0; i < fsm->transitions->len; i++)
        if (g_str_equal(g_array_index(fsm->transitions, Transition, i).action.text, text))
            return true;
    return false;
}

/* A third process, which is always ready on every channel that the two do not have between them. */
static void add_world(GString *model, const Fsm *a, const Fsm *b)
{
    g_string_append(model, "process World() { state W; init W; trans W -> W { guard false; }");
    for (size_t i = 0; i < G_N_ELEMENTS(SYNCS); i++)
        if (!(has_action(a, SYNCS[i]) && has_action(b, SYNCS[i ^ 1])) &&
            !(has_action(b, SYNCS[i]) && has_action(a, SYNCS[i ^ 1])) &&
            !g_str_equal(SYNCS[i], "all?"))
            g_string_append_printf(model, ", W -> W { sync %s; }", SYNCS[i]);
    g_string_append(model, "; }\nsystem A, B, World;\n");
}

/* What the world sees of a step. */
static Action action_of(const Program *program, const Choice *choice)
{
    bool from_world = choice->actions[0]->process == WORLD;
    bool broadcast = choice->channel >= 0 && choice->actions[0]->broadcast;
    if (!from_world && !broadcast && choice->actions[choice->count - 1]->process != WORLD)
        return action_silent();
    g_autofree char *name = program_cell_name(program, program->channels[choice->channel].cell);
    g_autofree char *text = g_strconcat(name, from_world ? "?" : "!", NULL);
    return (Action){g_intern_string(text), broadcast};
}

typedef struct {
    const Network *network;
    Fsm *fsm;
    uint32_t numbers[MOST][MOST]; /* of the states, from 1 */
    unsigned way[MOST * MOST];    /* the choices that lead to the state in hand */
} Walk;

/* Returns the number of the state. */
static uint32_t walk_from(Walk *walk, unsigned depth)
{
    g_autofree char *reason = NULL;
    g_autoptr(Simulator) simulator = simulator_new(walk->network, &(SimulatorOptions){0}, &reason);
    uint32_t at[WORLD + 1] = {0};
    for (unsigned i = 0; i < depth; i++) {
        g_autoptr(GPtrArray) choices = simulator_choices(simulator);
        const Choice *choice = choices->pdata[walk->way[i]];
        for (uint32_t k = 0; k < choice->count; k++)
            at[choice->actions[k]->process] = choice->actions[k]->target;
        assert_true(simulator_choose(simulator, choice, 0));
    }
    uint32_t *number = &walk->numbers[at[0]][at[1]];
    if (*number)
        return *number - 1;
    g_autofree char *name = g_strdup_printf("A%u, B%u", at[0], at[1]);
    *number = fsm_add_state(walk->fsm, name) + 1;
    g_autoptr(GPtrArray) choices = simulator_choices(simulator);
    for (walk->way[depth] = 0; walk->way[depth] < choices->len; walk->way[depth]++) {
        const Choice *choice = choices->pdata[walk->way[depth]];
        if (choice->count > 1 || choice->actions[0]->process != WORLD)
            fsm_add_transition(walk->fsm, *number - 1, action_of(simulator->program, choice),
                               walk_from(walk, depth + 1));
    }
    return *number - 1;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The same text for machines that differ only in how their states are numbered. */
static char *listing(const Fsm *fsm)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (uint32_t s = 0; s < fsm->states->len; s++)
        FSM_EACH_OUT (out, fsm, s)
            g_ptr_array_add(lines, g_strjoin(" ", fsm_state(fsm, s)->name, action_word(out->action),
                                             fsm_state(fsm, out->to)->name, NULL));
    g_ptr_array_sort(lines, by_text);
    return g_strjoinv("\n", (char **)lines->pdata);
}

static void the_product_has_the_transitions_that_the_engine_finds(G_GNUC_UNUSED void **state)
{
    unsigned transitions = 0;
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) model = g_string_new("chan a, b[2]; broadcast chan all;\n");
        add_component(model, random, "A");
        add_component(model, random, "B");
        g_autofree char *pair = g_strconcat(model->str, "system A, B;", NULL);
        g_autoptr(Document) document = document_from_xta(pair);
        g_autoptr(Fsm) a = fsm_read(document, "A", NULL), b = fsm_read(document, "B", NULL);
        g_autoptr(Fsm) product = fsm_product(a, b, NULL);
        add_world(model, a, b);
        g_autoptr(Network) network = network_from_xta(model->str);
        g_autoptr(Fsm) found = fsm_new();
        walk_from(&(Walk){network, found}, 0);
        g_autofree char *made = listing(product), *wanted = listing(fsm_finish(found));
        if (!g_str_equal(made, wanted))
            fail_test("seed %u:\n%sproduct:\n%s\nengine:\n%s", seed, model->str, made, wanted);
        transitions += product->transitions->len;
    }
    assert_true(transitions > 5 * SEEDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_product_has_the_transitions_that_the_engine_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
