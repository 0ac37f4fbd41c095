/* The sub-commands for scripts. Each returns the program's exit status; docs/command-line.md says
 * what they promise. */
#pragma once

#include "tui/batch/options.h"
#include "tui/batch/output.h"

ExitStatus batch_ide(const Options *options);
ExitStatus batch_verify(const Options *options);
ExitStatus batch_merge(const Options *options);
ExitStatus batch_reach(const Options *options);
ExitStatus batch_check(const Options *options);
ExitStatus batch_draw(const Options *options);
ExitStatus batch_trace(const Options *options);
ExitStatus batch_report(const Options *options);
ExitStatus batch_convert(const Options *options);
ExitStatus batch_tests(const Options *options);
ExitStatus batch_check_log(const Options *options);
ExitStatus batch_schedule(const Options *options);
ExitStatus batch_pattern(const Options *options);
ExitStatus batch_manual(const Options *options);
ExitStatus batch_completion(const Options *options);
ExitStatus batch_fsm(const Options *options);
/* Of Command, borrowed. The caller frees the array. */
GPtrArray *batch_fsm_tools(void);
/* Lists its tools. */
void batch_fsm_help(void);
/* Takes verifyta's own flags. argv[0] is skipped. */
int batch_verifyta(int argc, char **argv);
extern const char VERIFYTA_FLAGS[];
