#include "tui/batch/subcommands.h"

#include "tui/batch/batch.h"
#include "tui/manual/manual.h"

#include <limits.h>

const Subcommand SUBCOMMANDS[] = {
    {"verify", "MODEL... [FILE.q]", "run each model's queries, or those of FILE.q", FOR_VERIFY, 1,
     UINT_MAX, batch_verify},
    {"merge", "[RESULTS...]", "join the results of several runs of verify", FOR_MERGE, 0, UINT_MAX,
     batch_merge},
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
    {"verifyta", "MODEL [FILE.q]", "stand in for UPPAAL's verifyta"},
    {"manual", "", "print the manual page, in roff", FOR_MANUAL, 0, 0, batch_manual},
    {"completion", SHELLS, "print that shell's completion script", FOR_MANUAL, 1, 1,
     batch_completion},
    {0},
};

const Subcommand IDE = {"the IDE", "[MODEL]", "open the IDE", FOR_IDE, 0, 1, batch_ide};
