/* Finds the sub-command, parses its options and runs it. */
#include "engine/jobs/exhaustion.h"
#include "tui/access/preferences.h"
#include "tui/batch/batch.h"
#include "tui/batch/interruption.h"
#include "tui/batch/progress_line.h"
#include "tui/batch/subcommands.h"
#include "tui/batch/watch.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static void print_statuses(const Subcommand *subcommand)
{
    puts("\nExit status, the first that applies:\n  2  bad usage or input");
    if (subcommand->undecided)
        printf("  3  %s\n", subcommand->undecided);
    if (subcommand->negative)
        printf("  1  %s\n", subcommand->negative);
    puts("  0  otherwise");
}

static void print_help(const Subcommand *subcommand)
{
    if (subcommand != &IDE) {
        printf("Usage: tazone %s [OPTION]... %s\n  %s\n", subcommand->name, subcommand->operands,
               subcommand->help);
    } else {
        printf("tazone: an IDE and model checker for timed automata\n\nUsage:\n"
               "  tazone %-26s%s\n",
               IDE.operands, IDE.help);
        for (const Subcommand *each = SUBCOMMANDS; each->name; each++)
            printf("  tazone %s %-*s%s\n", each->name, 25 - (int)strlen(each->name), each->operands,
                   each->help);
        puts("\nMODEL is a .xml, .xta or .ta file, or a project folder.\n"
             "Each sub-command lists its own options with --help.");
    }
    if (subcommand->run == batch_fsm)
        batch_fsm_help();
    options_print_help(subcommand->audience);
    print_statuses(subcommand);
}

/* A screen reader would say a line of progress each time that it is drawn. */
static bool user_listens(void)
{
    g_autoptr(Workspace) workspace = workspace_new();
    g_auto(Preferences) preferences = preferences_load(workspace);
    return preferences.mode != MODE_SCREEN;
}

static ExitStatus run(const Subcommand *subcommand, int argc, char **argv)
{
    g_autoptr(Options) options = options_new();
    g_autoptr(GError) error = NULL;
    if (!options_parse(options, subcommand->audience, subcommand->name, argc, argv, &error))
        return print_failure("tazone", "%s; see --help", error->message);
    if (options->help) {
        print_help(subcommand);
        return EXIT_FINE;
    }
    if (options->version) {
        puts("tazone " PACKAGE_VERSION);
        return EXIT_FINE;
    }
    unsigned count = options->operands->len;
    if (subcommand == &IDE && count > IDE.most)
        return print_failure("tazone", "there is no sub-command \"%s\"; see --help",
                             (const char *)options->operands->pdata[0]);
    if (count < subcommand->least || count > subcommand->most)
        return print_failure("tazone", "%s takes %s; see --help", subcommand->name,
                             *subcommand->operands ? subcommand->operands : "no operand");
    options->ascii |= strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
    if (subcommand != &IDE && !options->no_progress && isatty(STDERR_FILENO) && !user_listens())
        progress_line_allow();
    return options->watch ? watch_run(options, subcommand->run) : subcommand->run(options);
}

/* In "tazone --ascii draw MODEL", moves the sub-command to the front. */
static void put_subcommand_first(int argc, char **argv)
{
    int at = 1;
    while (at < argc && (strcmp(argv[at], "--ascii") == 0 || strcmp(argv[at], "--json") == 0))
        at++;
    if (at < argc && at > 1 && argv[at][0] != '-') {
        char *word = argv[at];
        argv[at] = argv[1];
        argv[1] = word;
    }
}

static int dispatch(int argc, char **argv)
{
    put_subcommand_first(argc, argv);
    g_autofree char *program = g_path_get_basename(argv[0]);
    const char *first = argc > 1 ? argv[1] : "";
    if (strcmp(program, "verifyta") == 0)
        return batch_verifyta(argc, argv);
    for (const Subcommand *each = SUBCOMMANDS; each->name; each++)
        if (strcmp(first, each->name) == 0)
            return each->run ? (int)run(each, argc - 1, argv + 1)
                             : batch_verifyta(argc - 1, argv + 1);
    return run(&IDE, argc, argv);
}

int main(int argc, char **argv)
{
    /* Only the character set follows the locale: numbers and messages are the same everywhere. */
    setlocale(LC_CTYPE, "");
    /* If whoever started us ignores it, the end of a job could not be waited for. */
    signal(SIGCHLD, SIG_DFL);
    exhaustion_guard("tazone: error: out of memory; see ulimit -v\n", EXIT_INVALID);
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = print_failure("tazone", "cannot write the output: %s", g_strerror(errno));
    interruption_pass_on();
    return status;
}
