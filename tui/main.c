#include "engine/jobs/exhaustion.h"
#include "tui/access/preferences.h"
#include "tui/batch/batch.h"
#include "tui/plain/plain.h"
#include "tui/screen/screen.h"

#include <errno.h>
#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *name, *operands, *help;
    Audience audience;
    unsigned least, most; /* operands */
    ExitStatus (*run)(const Options *options);
} Subcommand;

static const Subcommand SUBCOMMANDS[] = {
    {"verify", "MODEL... [FILE.q]", "run each model's queries, or those of FILE.q", FOR_VERIFY, 1,
     UINT_MAX, batch_verify},
    {"reach", "MODEL", "say which locations can be reached", FOR_REACH, 1, 1, batch_reach},
    {"check", "MODEL...", "print errors and warnings", FOR_CHECK, 1, UINT_MAX, batch_check},
    {"draw", "MODEL", "draw the components as text or as figures", FOR_DRAW, 1, 1, batch_draw},
    {"fsm", "MODEL TOOL [ARG...]", "transform or compare untimed components", FOR_FSM, 2, UINT_MAX,
     batch_fsm},
    {"tests", "MODEL --sut NAMES", "generate timed tests for some processes", FOR_TESTS, 1, 1,
     batch_tests},
    {"check-log", "MODEL LOG", "say whether the model can follow a timed log", FOR_LOG, 2, 2,
     batch_check_log},
    {"schedule", "MODEL", "list who does what on the fastest run to a goal", FOR_SCHEDULE, 1, 1,
     batch_schedule},
    {"pattern", "[WORDS...]", "list the requirement patterns, or explain one", FOR_PATTERN, 0,
     UINT_MAX, batch_pattern},
    {"convert", "IN OUT", "save in the format that OUT names", FOR_CONVERT, 2, 2, batch_convert},
    {"trace", "MODEL [FILE.q]", "write one query's trace as a chart or as data", FOR_TRACE, 1, 2,
     batch_trace},
    {"report", "MODEL [FILE.q]", "write the results as one HTML page", FOR_REPORT, 1, 2,
     batch_report},
};

static ExitStatus run_ide(const Options *options)
{
    g_autoptr(Workspace) workspace = workspace_new();
    g_autoptr(GError) error = NULL;
    g_auto(Preferences) preferences = preferences_load(workspace);
    Mode mode = options->plain ? MODE_PLAIN : options->reader ? MODE_READER : preferences.mode;
    workspace_settings(workspace)->ascii = options->ascii;
    /* What a script reads must not depend on how its author likes to listen. */
    workspace_settings(workspace)->speech =
        options->speech || (preferences.speech && isatty(STDIN_FILENO));
    if (!workspace_open(workspace, options->operands->pdata[0], &error)) {
        print_line(stderr, "%s", error->message);
        return EXIT_INVALID;
    }
    g_autoptr(Commands) commands = commands_new(workspace);
    if (mode == MODE_PLAIN)
        return plain_run(commands, preferences.line_editing && !options->no_line_editing)
                   ? EXIT_FINE
                   : EXIT_INVALID;
    ScreenOptions screen = {.ascii = options->ascii,
                            .reader = mode == MODE_READER,
                            .mouse = options->mouse || preferences.mouse,
                            .theme = options->theme,
                            .keys = options->keys ? options->keys : preferences.keys};
    return screen_run(commands, &screen);
}

static const Subcommand IDE = {"the IDE", "[MODEL]", "open the IDE", FOR_IDE, 0, 1, run_ide};

static void print_help(const Subcommand *subcommand)
{
    if (subcommand != &IDE) {
        printf("Usage: tazone %s [OPTION]... %s\n  %s\n", subcommand->name, subcommand->operands,
               subcommand->help);
    } else {
        printf("tazone: an IDE and model checker for timed automata\n\nUsage:\n"
               "  tazone %-26s%s\n",
               IDE.operands, IDE.help);
        for (const Subcommand *each = SUBCOMMANDS; each < SUBCOMMANDS + G_N_ELEMENTS(SUBCOMMANDS);
             each++)
            printf("  tazone %s %-*s%s\n", each->name, 25 - (int)strlen(each->name), each->operands,
                   each->help);
        printf("  tazone %-26s%s\n", "verifyta MODEL [FILE.q]", "stand in for UPPAAL's verifyta");
        puts("\nMODEL is a .xml, .xta or .ta file, or a project folder.\n"
             "Each sub-command lists its own options with --help.");
    }
    if (subcommand->run == batch_fsm)
        batch_fsm_help();
    options_print_help(subcommand->audience);
    puts("\nExit status: 2 bad usage or input; 3 something is undecided;\n"
         "1 a query is not satisfied or a location is unreachable; else 0.");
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
                             subcommand->operands);
    options->ascii |= strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
    return subcommand->run(options);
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
    if (strcmp(first, "verifyta") == 0)
        return batch_verifyta(argc - 1, argv + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(SUBCOMMANDS); i++)
        if (strcmp(first, SUBCOMMANDS[i].name) == 0)
            return run(&SUBCOMMANDS[i], argc - 1, argv + 1);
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
        return print_failure("tazone", "cannot write the output: %s", g_strerror(errno));
    return status;
}
