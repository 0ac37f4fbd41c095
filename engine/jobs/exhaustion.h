/* The end of a process that cannot get memory, as under ulimit -v. A search keeps to its budget and
 * never comes to this; reading, checking and compiling have none. */
#pragma once

#include <stdbool.h>

/* Whether ulimit -v or -d is set; only then do small allocations fail. */
bool exhaustion_is_possible(void);

/* From now on, a failed allocation in GLib, libxml2, Jansson or tree-sitter writes `message`, which
 * is borrowed for good, to standard error, and exits with `status`. Handlers of SIGABRT and SIGSEGV
 * that are set later need SA_ONSTACK, and must pass the signal on. */
void exhaustion_guard(const char *message, int status);
