/* Makes the product's calls on files fail. The linker's --wrap sends them here; each is a step. */
#pragma once

#include <stdbool.h>

typedef enum {
    MISHAP_ONCE,      /* that step fails */
    MISHAP_DISK_FULL, /* from that step on, all that needs room fails */
    MISHAP_DISK_GONE, /* from that step on, all fails */
    MISHAP_CRASH,     /* the process exits with CRASHED before that step */
    MISHAP_COUNT
} Mishap;

enum { CRASHED = 9 };

/* Steps are counted from 0, from now on. */
void mishap_start(Mishap mishap, int step);
/* Returns the name of the call that was that step, or NULL if there were fewer. */
const char *mishap_stop(void);
