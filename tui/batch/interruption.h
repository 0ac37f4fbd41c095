/* Ending a sub-command early, with what it knows: on Ctrl-C, or when a scheduler says so. */
#pragma once

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP are only noted. One that comes over a second after the
 * first ends the program at once. */
void interruption_catch(void);
bool interruption_has_come(void);
/* If one has come, the program dies of it, which is how a shell knows to leave its loop. */
void interruption_pass_on(void);
