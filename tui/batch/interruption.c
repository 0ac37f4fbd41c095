#include "tui/batch/interruption.h"

#include <glib.h>
#include <signal.h>
#include <time.h>

static const int CAUGHT[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t arrived;

static void die_of(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

/* `timeout` sends each signal twice, so a quick second one does not mean impatience. */
static void note(int number)
{
    static struct timespec first;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (!arrived) {
        arrived = number;
        first = now;
    } else if (now.tv_sec - first.tv_sec > (now.tv_nsec < first.tv_nsec)) {
        die_of(number);
    }
}

void interruption_catch(void)
{
    struct sigaction noting = {.sa_handler = note, .sa_flags = SA_RESTART}, earlier;
    sigfillset(&noting.sa_mask);
    /* What nohup has made us ignore stays ignored. */
    for (size_t i = 0; i < G_N_ELEMENTS(CAUGHT); i++)
        if (sigaction(CAUGHT[i], NULL, &earlier) == 0 && earlier.sa_handler != SIG_IGN)
            sigaction(CAUGHT[i], &noting, NULL);
}

bool interruption_has_come(void)
{
    return arrived;
}

void interruption_pass_on(void)
{
    if (arrived)
        die_of(arrived);
}
