/* The IDE as a dialogue of lines, on a terminal or a pipe. It never starts curses, and writes no
 * escape sequence. */
#pragma once

#include "tui/commands/commands.h"

/* Runs the commands of standard input. False if it was a pipe and one of them failed. It adds a
 * command of its own, which must not be run afterwards. */
bool plain_run(Commands *commands, bool line_editing);
