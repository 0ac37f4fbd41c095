/* Seeded random keys at random sizes of terminal. Nothing may crash, what an open text shows must
 * be what the document holds, and undoing everything must bring the original back.
 * An argument sets the number of seeds. */
#include "core/model/behaviour.h"
#include "tests/screen/pseudo_terminal.h"
#include "tests/support/files.h"
#include "tests/support/test.h"
#include "tui/screen/state.h"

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

static const char *not_in_this_test(const Call *call G_GNUC_UNUSED)
{
    return "not in this test";
}

static bool reaches_out(const Command *command)
{
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        if (command->arguments[i].name && command->arguments[i].kind == ARGUMENT_PATH)
            return true;
    return g_regex_match_simple("^(suspend|edit-outside|tutorial|example|start|recover|"
                                "save|close|reload|quit|run|reach|why)",
                                command->name, 0, 0);
}

/* Hides the commands that reach beyond the open model behind disabled ones of the same names, which
 * the caller frees. */
static GArray *confine(Screen *screen)
{
    Commands *commands = screen->commands;
    GArray *confined = g_array_new(false, false, sizeof(Command));
    const GArray *groups = commands_groups(commands);
    for (unsigned i = 0; i < groups->len; i++) {
        const CommandGroup *group = &g_array_index(groups, CommandGroup, i);
        for (unsigned j = 0; j < group->count; j++) {
            Command command = {group->commands[j].name, "is disabled",
                               .disabled = not_in_this_test};
            if (reaches_out(&group->commands[j]))
                g_array_append_val(confined, command);
        }
    }
    commands_add_group(
        commands, &(CommandGroup){"Confined", (Command *)confined->data, confined->len, screen});
    return confined;
}

static bool shows_what_is_stored(const Screen *screen)
{
    const TextField *field = screen_field(screen);
    if (!field || field->field == FIELD_NAME)
        return true;
    const Element *element = document_find(model_document(screen->model), field->element);
    return g_str_equal(field->editor->text->str, element_text(element, field->field));
}

/* Returns what went wrong, or NULL. */
static const char *press_keys(PseudoTerminal *pseudo, Screen *screen, GRand *random)
{
    uint64_t original = document_behaviour_hash(model_document(screen->model));
    for (int i = 0; i < KEYS_OF_A_SEED; i++) {
        int chance = g_rand_int_range(random, 0, 100), most = g_rand_boolean(random) ? 14 : 220;
        if (chance == 0)
            pseudo_terminal_resize(pseudo, g_rand_int_range(random, 1, most),
                                   g_rand_int_range(random, 1, most / 4 + 4));
        else if (chance == 1)
            screen_paste(screen, "int a;\n\tb");
        screen_press(screen, random_key(screen, random));
        if (chance % 3 == 0)
            screen_draw(screen, g_rand_boolean(random));
        if (!shows_what_is_stored(screen))
            return "a text differs from the document";
    }
    for (int i = 0; i < KEYS_OF_A_SEED && model_is_modified(screen->model); i++)
        screen_run_line(screen, "undo");
    bool restored = document_behaviour_hash(model_document(screen->model)) == original;
    return restored && !model_is_modified(screen->model) ? NULL : "undo did not restore the model";
}

static const char *try_seed(PseudoTerminal *pseudo, const char *path, long seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Workspace) workspace = workspace_new();
    if (!workspace_open(workspace, path, NULL))
        return "the model did not open";
    g_autoptr(Commands) commands = commands_new(workspace);
    Screen screen;
    screen_start(&screen, commands, pseudo->terminal,
                 &(ScreenOptions){.ascii = seed % 2,
                                  .reader = seed % 4 == 3,
                                  .keys = seed % 4 == 0   ? "emacs"
                                          : seed % 4 == 3 ? "vi"
                                                          : NULL});
    g_autoptr(GArray) confined = confine(&screen);
    const char *fault = press_keys(pseudo, &screen, random);
    screen_finish(&screen);
    return fault;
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
