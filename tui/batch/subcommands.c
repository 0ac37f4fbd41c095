#include "tui/batch/subcommands.h"

#include "tui/batch/batch.h"
#include "tui/manual/manual.h"

#include <limits.h>

static const char UNWANTED[] = "a query is not satisfied, or lacks the verdict that --expect wants";
static const char FAILED[] = "a query is not satisfied";
static const char UNDECIDED[] = "something is unknown or unsupported, or hit a run-time error";

const Subcommand SUBCOMMANDS[] = {
    {"verify", "MODEL... [FILE.q]", "run each model's queries, or those of FILE.q", FOR_VERIFY, 1,
     UINT_MAX, batch_verify, UNWANTED, UNDECIDED},
    {"merge", "[RESULTS...]", "join the results of several runs of verify", FOR_MERGE, 0, UINT_MAX,
     batch_merge, UNWANTED, UNDECIDED},
    {"reach", "MODEL", "say which locations can be reached", FOR_REACH, 1, 1, batch_reach,
     "a location is unreachable, or reachable although it is forbidden", UNDECIDED},
    {"check", "MODEL...", "print errors and warnings", FOR_CHECK, 1, UINT_MAX, batch_check,
     .undecided = "the check did not finish"},
    {"draw", "MODEL", "draw the components as text or as figures", FOR_DRAW, 1, 1, batch_draw},
    {"fsm", "MODEL TOOL [ARG...]", "transform or compare untimed components", FOR_FSM, 2, UINT_MAX,
     batch_fsm, "a check or a comparison does not hold"},
    {"tests", "MODEL --sut NAMES", "generate timed tests for some processes", FOR_TESTS, 1, 1,
     batch_tests, "something cannot be covered, or the goal cannot be reached", UNDECIDED},
    {"check-log", "MODEL LOG", "say whether the model can follow a timed log", FOR_LOG, 2, 2,
     batch_check_log, "the model cannot follow the log", UNDECIDED},
    {"schedule", "MODEL", "list who does what on the fastest run to a goal", FOR_SCHEDULE, 1, 1,
     batch_schedule, "no run reaches the goal", UNDECIDED},
    {"pattern", "[WORDS...]", "list the requirement patterns, or explain one", FOR_PATTERN, 0,
     UINT_MAX, batch_pattern},
    {"convert", "IN OUT", "save in the format that OUT names", FOR_CONVERT, 2, 2, batch_convert},
    {"trace", "MODEL [FILE.q]", "write one query's trace as a chart or as data", FOR_TRACE, 1, 2,
     batch_trace, FAILED, UNDECIDED},
    {"report", "MODEL [FILE.q]", "write the results as one HTML page", FOR_REPORT, 1, 2,
     batch_report, FAILED, UNDECIDED},
    {"verifyta", "MODEL [FILE.q]", "stand in for UPPAAL's verifyta"},
    {"manual", "", "print the manual page, in roff", FOR_MANUAL, 0, 0, batch_manual},
    {"completion", SHELLS, "print that shell's completion script", FOR_MANUAL, 1, 1,
     batch_completion},
    {0},
};

const Subcommand IDE = {"the IDE",
                        "[MODEL]",
                        "open the IDE",
                        FOR_IDE,
                        0,
                        1,
                        batch_ide,
                        .undecided = "the screen was ended by a hang-up or SIGTERM"};
