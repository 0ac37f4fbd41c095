/* Stands in for UPPAAL's verifyta: its usual flags, and the lines that scripts look for. */
#include "tui/batch/batch.h"

#include "tui/batch/verification.h"
#include "tui/workspace/search_options.h"

#include <getopt.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
    Options *options;
    char *only;
    bool quiet, statistics, hide_warnings, trace_file;
    bool finished; /* it has printed the help or the version */
} Flags;

enum { QUERY_INDEX = 256 };

static const char HELP[] = "Usage: verifyta [OPTION]... MODEL [QUERIES]\n"
                           "This is tazone, taking the usual flags of UPPAAL's verifyta.\n\n";
const char VERIFYTA_FLAGS[] =
    "  -t 0|1|2          print some, the shortest or the fastest trace to standard error\n"
    "  -o 0|1|2, -b, -d  search breadth first, depth first or in random order\n"
    "  -Z, -H N, -A      bit-state hashing, with 2^N bits; convex-hull approximation\n"
    "  -r SEED           seed the random order\n"
    "  --query-index N   run only this query, counting from 0\n"
    "  -q, -W, -u        no summary of the options; no warnings; print statistics\n"
    "  -h, -v            print this help, or the version\n"
    "Accepted without effect: -s -y -C -T -S N -n N. With -f or -X no trace file is written.\n";

static bool set_search(Flags *flags, const char *name, const char *value)
{
    SearchSettings trial = {0};
    g_autoptr(GError) error = NULL;
    if (!search_option_set(&trial, name, value, &error)) {
        print_failure("verifyta", "%s", error->message);
        return false;
    }
    g_string_append_printf(flags->options->search, " %s=%s", name, value);
    return true;
}

static bool set_numbered(Flags *flags, const char *name, const char *choices, const char *number)
{
    g_auto(GStrv) words = g_strsplit(choices, "|", -1);
    guint64 index;
    if (g_ascii_string_to_unsigned(number, 10, 0, g_strv_length(words) - 1, &index, NULL))
        return set_search(flags, name, words[index]);
    print_failure("verifyta", "there is no %s number \"%s\"", name, number);
    return false;
}

static bool set_query_index(Flags *flags, const char *text)
{
    guint64 index;
    if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &index, NULL)) {
        print_failure("verifyta", "--query-index takes a number, not \"%s\"", text);
        return false;
    }
    g_free(flags->only);
    flags->only = g_strdup_printf("%" PRIu64, (uint64_t)index + 1);
    return true;
}

static bool take_flag(Flags *flags, int code, const char *value)
{
    switch (code) {
    case 't':
        return set_numbered(flags, "trace", "some|shortest|fastest", value);
    case 'o': /* 3 and 4 are orders for finding the fastest trace */
        return set_numbered(flags, "order", "bfs|dfs|random|auto|random", value);
    case 'b':
        return set_search(flags, "order", "bfs");
    case 'd':
        return set_search(flags, "order", "dfs");
    case 'Z':
        return set_search(flags, "approximation", "bit-state");
    case 'A':
        return set_search(flags, "approximation", "hull");
    case 'H': /* it also sizes the exact search's table, so any value is tolerated */
        return !search_option_set(&(SearchSettings){0}, "hash-bits", value, NULL) ||
               set_search(flags, "hash-bits", value);
    case 'r':
        return set_search(flags, "seed", value);
    case QUERY_INDEX:
        return set_query_index(flags, value);
    case 'h':
    case 'v':
        fputs(code == 'h' ? HELP
                          : "tazone " PACKAGE_VERSION ", in place of UPPAAL 5.0.0 verifyta\n",
              stdout);
        fputs(code == 'h' ? VERIFYTA_FLAGS : "", stdout);
        flags->finished = true;
        return true;
    default:
        flags->quiet |= code == 'q';
        flags->statistics |= code == 'u';
        flags->hide_warnings |= code == 'W';
        flags->trace_file |= code == 'f' || code == 'X';
        return code != '?';
    }
}

static void print_summary(const Flags *flags)
{
    static const char *const traces[] = {"no", "some", "shortest", "fastest"};
    static const char *const orders[] = {"automatic", "breadth first", "depth first",
                                         "random depth first"};
    SearchSettings settings = {0};
    search_options_apply(&settings, flags->options->search->str, NULL);
    printf("Options for the verification:\n  Generating %s trace\n  Search order is %s\n"
           "  Seed is %" PRIu32 "\n",
           traces[settings.trace], orders[settings.order], settings.seed);
}

static void print_verdict(const Answer *answer)
{
    if (answer->status == STATUS_SATISFIED || answer->status == STATUS_VALUE)
        puts(" -- Formula is satisfied.");
    else if (answer->status == STATUS_NOT_SATISFIED)
        puts(" -- Formula is NOT satisfied.");
    else
        print_line(stdout, " -- Aborted (%s): %s", answer_status_name(answer->status),
                   answer->message ? answer->message : "");
    if (answer->value)
        print_line(stdout, " -- Result: %s", answer->value);
}

static void report(const Outcome *outcome, void *data)
{
    const Flags *flags = data;
    const Answer *answer = outcome->answer;
    const char *source = outcome->position.path;
    if (source && (strcmp(source, outcome->model) != 0 || format_of_path(source) != FORMAT_XML))
        print_line(stdout, "Verifying formula %u at %s:%u", outcome->number, source,
                   outcome->position.line);
    else
        printf("Verifying formula %u at /nta/queries/query[%u]/formula\n", outcome->number,
               outcome->number);
    print_verdict(answer);
    if (flags->statistics)
        printf(" -- States stored : %" PRIu64 " states\n -- States explored : %" PRIu64
               " states\n -- CPU user time used : %.0f ms\n -- Resident memory used : %" PRIu64
               " KiB\n",
               answer->statistics.stored, answer->statistics.visited,
               answer->statistics.seconds * 1000, answer->statistics.bytes / 1024);
    fflush(stdout);
    if (answer->trace) {
        fputs(answer->status == STATUS_SATISFIED ? "Showing example trace.\n"
                                                 : "Showing counter example.\n",
              stderr);
        print_trace(stderr, outcome->document, answer);
    }
}

static ExitStatus run(Flags *flags, int argc, char **argv)
{
    static const struct option longs[] = {{"query-index", required_argument, NULL, QUERY_INDEX},
                                          {"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, 'v'},
                                          {0}};
    for (int code;
         (code = getopt_long(argc, argv, "t:o:bdZAH:r:hvquWf:X:syCTS:n:", longs, NULL)) != -1;)
        if (!take_flag(flags, code, optarg))
            return EXIT_INVALID;
    if (flags->finished)
        return EXIT_FINE;
    if (argc - optind < 1 || argc - optind > 2)
        return print_failure("verifyta", "expected a model, and perhaps a query file; see -h");
    if (flags->trace_file)
        fputs("verifyta: warning: -f and -X write no trace file; -t prints traces to standard "
              "error\n",
              stderr);
    if (flags->only)
        g_ptr_array_add(flags->options->only, flags->only);
    if (!flags->quiet)
        print_summary(flags);
    Verification verification = {.options = flags->options,
                                 .query_file = argv[optind + 1],
                                 .hide_warnings = flags->hide_warnings,
                                 .locate_formulas = true,
                                 .report = report,
                                 .data = flags};
    return verification_run(&verification, argv[optind]);
}

int batch_verifyta(int argc, char **argv)
{
    g_autoptr(Options) options = options_new();
    Flags flags = {.options = options};
    ExitStatus status = run(&flags, argc, argv);
    g_free(flags.only);
    /* Scripts read the verdicts from the output, and take any other status for a failure to run. */
    return status == EXIT_FINE || status == EXIT_NOT_SATISFIED ? 0 : 1;
}
