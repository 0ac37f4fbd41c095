/* How much memory a search may take when the user has set no limit. */
#pragma once

#include <stdint.h>

/* The least of what the machine has available, and what the cgroup and ulimit allow, in bytes. */
uint64_t budget_available_bytes(void);
/* The same without ulimit, from the /proc and /sys folders under `root`. */
uint64_t budget_available_under(const char *root);
