/* Verdicts on random untimed models against SPIN's. Each edge is one d_step there, and each
 * location is urgent here, since a run of SPIN cannot wait. */
#include <string.h>

#include "tests/monitor/formula.h"
#include "tests/monitor/word.h"
#include "tests/support/files.h"
#include "tests/support/models.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

enum { PROCESSES = 3, LOCATIONS = 3, EDGES = 5, VARIABLES = 2, ATOMS = 4, FORMULAS = 16 };

typedef struct {
    int from, to;
    char guard[16], update[32]; /* the same text in both languages */
} Step;

typedef struct {
    Step steps[PROCESSES][EDGES];
    char atoms[2][ATOMS][16]; /* for tazone, and for SPIN */
} Sketch;

static int below(GRand *random, int count)
{
    return g_rand_int_range(random, 0, count);
}

static void draw_test(GRand *random, char text[16])
{
    static const char *const RELATIONS[] = {"==", "!=", "<=", ">="};
    int variable = below(random, VARIABLES), relation = below(random, G_N_ELEMENTS(RELATIONS));
    g_snprintf(text, 16, "v%d %s %d", variable, RELATIONS[relation], below(random, 3));
}

static Sketch draw_sketch(GRand *random)
{
    Sketch sketch;
    for (int i = 0; i < PROCESSES * EDGES; i++) {
        Step *step = &sketch.steps[i / EDGES][i % EDGES];
        step->from = i % EDGES < LOCATIONS ? i % EDGES : below(random, LOCATIONS);
        step->to = i % EDGES < LOCATIONS ? (step->from + 1) % LOCATIONS : below(random, LOCATIONS);
        draw_test(random, step->guard);
        if (!below(random, 4))
            g_strlcpy(step->guard, "true", sizeof step->guard);
        int written = below(random, VARIABLES), read = below(random, VARIABLES);
        g_snprintf(step->update, sizeof step->update, "v%d = (v%d + %d) %% 3", written, read,
                   below(random, 3));
    }
    for (int i = 0; i < ATOMS; i++) {
        int process = below(random, PROCESSES), location = below(random, LOCATIONS);
        g_snprintf(sketch.atoms[0][i], 16, "P%d.L%d", process, location);
        g_snprintf(sketch.atoms[1][i], 16, "at%d == %d", process, location);
        if (i % 2) {
            draw_test(random, sketch.atoms[0][i]);
            memcpy(sketch.atoms[1][i], sketch.atoms[0][i], 16);
        }
    }
    return sketch;
}

static char *as_xta(const Sketch *sketch)
{
    GString *text = g_string_new("int[0, 2] v0, v1;\n");
    for (int p = 0; p < PROCESSES; p++) {
        g_string_append_printf(
            text, "process P%d() { state L0, L1, L2; urgent L0, L1, L2; init L0; trans\n", p);
        for (const Step *step = sketch->steps[p]; step < sketch->steps[p] + EDGES; step++)
            g_string_append_printf(text, "L%d -> L%d { guard %s; assign %s; }%s\n", step->from,
                                   step->to, step->guard, step->update,
                                   step + 1 < sketch->steps[p] + EDGES ? "," : "; }");
    }
    return g_string_free(g_string_append(text, "system P0, P1, P2;\n"), FALSE);
}

static char *as_text(const Sketch *sketch, const RandomFormula *formula, bool for_spin)
{
    const char *atoms[ATOMS];
    for (int i = 0; i < ATOMS; i++)
        atoms[i] = sketch->atoms[for_spin][i];
    return formula_text(formula, atoms, for_spin);
}

static char *as_promela(const Sketch *sketch, const RandomFormula *formulas)
{
    GString *text = g_string_new("byte v0, v1, at0, at1, at2;\n");
    for (int p = 0; p < PROCESSES; p++) {
        g_string_append_printf(text, "active proctype P%d() { do\n", p);
        for (const Step *step = sketch->steps[p]; step < sketch->steps[p] + EDGES; step++)
            g_string_append_printf(text, ":: d_step { at%d == %d && %s -> %s; at%d = %d }\n", p,
                                   step->from, step->guard, step->update, p, step->to);
        g_string_append(text, "od }\n");
    }
    for (int i = 0; i < FORMULAS; i++) {
        g_autofree char *formula = as_text(sketch, &formulas[i], true);
        g_string_append_printf(text, "ltl f%d { %s }\n", i, formula);
    }
    return g_string_free(text, FALSE);
}

/* The caller frees what it printed. */
static char *run_beside(const char *file, const char *script)
{
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *line = g_strconcat("cd \"$0\" && ", script, NULL);
    g_autoptr(Run) run =
        run_program("/bin/sh", NULL, (const char *[]){"-c", line, folder, NULL}, NULL);
    if (run->status)
        fail_test("%s failed:\n%s%s", script, run->out, run->err);
    return g_strdup(run->out);
}

static bool spin_says(const char *file, int formula, bool fair)
{
    g_autofree char *script =
        g_strdup_printf("./pan -a -n -w12 -N f%d%s", formula, fair ? " -f" : "");
    g_autofree char *said = run_beside(file, script);
    assert_contains(said, "errors: ");
    bool holds = strstr(said, "errors: 0");
    /* Under fairness, a search can reach any depth limit. A counterexample stands all the same. */
    if (holds)
        assert_lacks(said, "too small");
    return holds;
}

static void verdicts_agree_with_spin(G_GNUC_UNUSED void **state)
{
    int asked = 0, held = 0, changed_by_fairness = 0;
    for (int seed = first_seed(); seed < first_seed() + seed_count(3); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Sketch sketch = draw_sketch(random);
        RandomFormula formulas[FORMULAS];
        /* SPIN's translation can take minutes for a deeper formula with U, W or R. */
        for (int i = 0; i < FORMULAS; i++)
            formulas[i] = i % 2 ? formula_random(random, 2, ATOMS, "!GF&|>UWR")
                                : formula_random(random, 3, ATOMS, "!GFFF|>");
        g_autofree char *model = as_xta(&sketch), *promela = as_promela(&sketch, formulas);
        g_autoptr(Network) network = network_from_xta(model);
        g_autoptr(Scratch) scratch = scratch_new();
        const char *file = scratch_write(scratch, "m.pml", promela);
        g_free(run_beside(file, "spin -a m.pml && gcc -w -DNOREDUCE -o pan pan.c"));
        for (int i = 0; i < FORMULAS; i++) {
            g_autofree char *formula = as_text(&sketch, &formulas[i], false);
            bool verdicts[2];
            for (int fair = 0; fair < 2; fair++, asked++) {
                verdicts[fair] =
                    verdict_of(network, formula, &(SearchSettings){.weakly_fair = fair});
                if (verdicts[fair] != spin_says(file, i, fair))
                    fail_test("LTL_SEED=%d: SPIN denies that %s (f%d) is %d%s on\n%s", seed,
                              formula, i, verdicts[fair], fair ? " under fairness" : "", promela);
                held += verdicts[fair];
            }
            changed_by_fairness += verdicts[0] != verdicts[1];
        }
    }
    print_message("# %d verdicts, of which %d hold; fairness changed %d\n", asked, held,
                  changed_by_fairness);
    assert_in_range(held, asked / 10, asked * 9 / 10);
    assert_true(changed_by_fairness > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(verdicts_agree_with_spin)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
