/* How much memory a search may take when the user has set no limit. */
#pragma once

#include <stdint.h>

/* In bytes: this fraction of what the machine and the cgroups have left, which all jobs share; and
 * at most three quarters of ulimit, which each has for itself. */
uint64_t budget_share(double fraction);
/* What is left, by the /proc and /sys folders under `root`. */
uint64_t budget_available_under(const char *root);
