/* The manual page through groff, and completion by pressing Tab in bash and zsh. */
#include "tests/cluster/lab.h"
#include "tui/batch/subcommands.h"
#include "tui/commands/commands.h"

static void assert_options_explained(const char *page, const Subcommand *subcommand)
{
    g_autoptr(GArray) options = options_of(subcommand->audience);
    assert_contains(page, subcommand->operands);
    for (unsigned i = 0; i < options->len; i++) {
        const Option *option = &g_array_index(options, Option, i);
        g_autofree char *usage = g_strjoin(" ", option->name, option->value, NULL);
        assert_contains(page, usage);
        assert_contains(page, option->help + 1);
    }
}

static void the_page_has_every_option_and_command_and_no_warning(void **state)
{
    g_autoptr(Run) narrow =
        lab_run(*state, 0, "tazone manual >page; groff -man -Tutf8 -ww -z page");
    assert_string_equal(narrow->err, "");
    g_autoptr(Run) wide = lab_run(*state, 0, "groff -man -Tutf8 -rLL=400n -P-cbou page");
    assert_contains(wide->out, "-q 'E<> Gate.length == 5' --trace shortest");
    assert_contains(wide->out, "--query-index N");
    for (const Subcommand *each = SUBCOMMANDS; each->name; each++)
        assert_options_explained(wide->out, each);
    assert_options_explained(wide->out, &IDE);
    g_autoptr(Commands) commands = commands_new(NULL);
    const GArray *groups = commands_groups(commands);
    for (unsigned g = 0; g < groups->len; g++) {
        const CommandGroup *group = &g_array_index(groups, CommandGroup, g);
        for (unsigned i = 0; i < group->count; i++) {
            g_autofree char *usage = command_usage(&group->commands[i]);
            assert_contains(wide->out, usage);
            assert_contains(wide->out, group->commands[i].help + 1);
        }
    }
}

/* What is typed before Tab, and the words that the command then gets, each in brackets. */
static const char *const COMPLETIONS[][2] = {
    {"veri", "[verify]"},
    {"mer", "[merge]"},
    {"goo", "[good.xta]"},
    {"--the", "[--theme"},
    {"--theme oka", "[--theme][okabe-ito]"},
    {"--keys em", "[--keys][emacs]"},
    {"--ascii dra", "[--ascii][draw]"},
    {"verify --model-t", "[verify][--model-time-limit"},
    {"draw --model-t", "[draw][--model-t]"},
    {"verify --order d", "[verify][--order][dfs]"},
    {"verify --order=r", "[verify][--order=random]"},
    {"draw --format t", "[draw][--format][t]"},
    {"draw --format ti", "[draw][--format][tikz]"},
    {"trace --format v", "[trace][--format][vcd]"},
    {"verify no", "[verify][notes.XML]"},
    {"verify good.xta --expect notes.t", "[verify][good.xta][--expect][notes.txt]"},
    {"verify good.xta bad.xta ta", "[verify][good.xta][bad.xta][task.q]"},
    {"verify my", "[verify][my model (2).xml]"},
    {"verify my\\ m", "[verify][my model (2).xml]"},
    {"verify 'my m", "[verify][my model (2).xml]"},
    {"verify fol\t", "[verify][folder/inner.xml]"},
    {"verify ~/goo", "/good.xta]"},
    {"verify -q goo", "[verify][-q][goo]"},
    {"reach --set N=3 --threads=2 goo", "[reach][--set][N=3][--threads=2][good.xta]"},
    {"reach --set N=goo", "[reach][--set][N=goo]"},
    {"trace -q 'E<> x' good.xta ta", "[trace][-q][E<> x][good.xta][task.q]"},
    {"draw good.xta -o fo", "[draw][good.xta][-o][folder"},
    {"fsm good.xta determ", "[fsm][good.xta][determinise]"},
    {"verifyta -t 0 goo", "[verifyta][-t][0][good.xta]"},
    {"completion z", "[completion][zsh]"},
};

static void try_completions(Tmux *lab, const char *shell, const char *loading)
{
    static const char *const files[] = {"notes.txt", "notes.XML", "my model (2).xml",
                                        "folder/inner.xml"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        scratch_write(lab->scratch, files[i], "");
    lab->columns = 200;
    lab_start_shell(lab, shell);
    lab_enter(lab, loading);
    lab_enter(lab, "tazone() { printf '[%s]' \"$@\"; echo; echo case $((++n)).; }");
    for (size_t i = 0; i < G_N_ELEMENTS(COMPLETIONS); i++) {
        g_autofree char *keys = g_strdup_printf("\ftazone %s\t", COMPLETIONS[i][0]);
        g_autofree char *end = g_strdup_printf("case %zu.", i + 1);
        lab_enter(lab, keys);
        tmux_expect(lab, end);
        g_autofree char *screen = tmux_screen(lab);
        assert_contains(screen, COMPLETIONS[i][1]);
        assert_lacks(screen, "_tazone");
        assert_lacks(screen, "_arguments");
    }
}

static void bash_completes(void **state)
{
    try_completions(*state, "bash --norc --noprofile", "source <(tazone completion bash)");
}

#define ZSH_START "unsetopt automenu autolist; autoload -U compinit; "

static void zsh_completes_from_its_path(void **state)
{
    run_free(lab_run(*state, 0, "mkdir .zsh; tazone completion zsh >.zsh/_tazone"));
    try_completions(*state, "zsh -f", ZSH_START "fpath=(~/.zsh $fpath); compinit -u -D");
}

static void zsh_can_source_the_script_and_explains_what_it_offers(void **state)
{
    Tmux *lab = *state;
    lab->columns = 200;
    lab_start_shell(lab, "zsh -f");
    lab_enter(lab, "autoload -U compinit; compinit -u -D; source <(tazone completion zsh)");
    tmux_type(lab, "tazone reach --\t");
    tmux_expect_styled(lab, "--time-limit +-- give up on a query after this long \\(default: ");
    tmux_type(lab, "\x15tazone re\t");
    tmux_expect_styled(lab, "reach +-- say which locations");
}

static void another_shell_is_refused(void **state)
{
    g_autoptr(Run) run = lab_run(*state, 2, "tazone completion fish");
    assert_contains(run->err, "completion takes bash|zsh");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lab_test(the_page_has_every_option_and_command_and_no_warning),
        lab_test(bash_completes),
        lab_test(zsh_completes_from_its_path),
        lab_test(zsh_can_source_the_script_and_explains_what_it_offers),
        lab_test(another_shell_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
