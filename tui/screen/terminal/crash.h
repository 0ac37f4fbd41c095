/* Giving the terminal back if the program crashes, which curses cannot do from a signal handler. */
#pragma once

/* Call once curses has started, and before it changes the terminal's modes. */
void crash_guard_start(void);
void crash_guard_stop(void);
