/* Seeded random keys at random sizes of terminal. Nothing may crash, what an open text shows must
 * be what the document holds, and undoing everything must bring the original back.
 * An argument sets the number of seeds. */
#include "tests/screen/pseudo_terminal.h"
#include "tests/screen/typist.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

enum { KEYS_OF_A_SEED = 1500 };

static long seed_count = 4;

static Key random_key(const Screen *screen, GRand *random)
{
    static const Key common[] = {K_ENTER, K_ENTER, K_ESCAPE, K_TAB,  K_DOWN,
                                 'x',     ' ',     0xe9,     0x65e5, 0x301};
    if (g_rand_int_range(random, 0, 3) == 0)
        return common[g_rand_int_range(random, 0, G_N_ELEMENTS(common))];
    return g_array_index(screen->keymap, Binding, g_rand_int_range(random, 0, screen->keymap->len))
        .key;
}

/* Returns what went wrong, or NULL. */
static const char *try_seed(PseudoTerminal *pseudo, const char *path, long seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Typist) typist = typist_new(pseudo->terminal, path, seed);
    for (int i = 0; i < KEYS_OF_A_SEED; i++) {
        int chance = g_rand_int_range(random, 0, 100), most = g_rand_boolean(random) ? 14 : 220;
        if (chance == 0)
            pseudo_terminal_resize(pseudo, g_rand_int_range(random, 1, most),
                                   g_rand_int_range(random, 1, most / 4 + 4));
        else if (chance == 1)
            screen_paste(&typist->screen, "int a;\n\tb");
        const char *fault = typist_press(typist, random_key(&typist->screen, random));
        if (fault)
            return fault;
        if (chance % 3 == 0)
            screen_draw(&typist->screen, g_rand_boolean(random));
    }
    return typist_undo(typist, KEYS_OF_A_SEED);
}

static void random_keys_lose_nothing(void **state G_GNUC_UNUSED)
{
    const char *path = source_path("examples/train-gate.xml"), *fault = NULL;
    PseudoTerminal pseudo = pseudo_terminal_open(80, 24);
    long seed = 0;
    while (!fault && seed < seed_count)
        fault = try_seed(&pseudo, path, ++seed);
    pseudo_terminal_close(&pseudo);
    if (fault)
        fail_test("seed %ld: %s", seed, fault);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        seed_count = strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_keys_lose_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
