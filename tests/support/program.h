/* Runs the real program, $TAZONE, as a script would. Each run has empty configuration and state
 * folders of its own. A run that crashes, or lasts over two minutes, fails the test. */
#pragma once

#include <glib.h>

typedef struct {
    int status;
    char *out, *err;
} Run;

/* `input` is its standard input, or NULL for none. */
Run *run_tazone(const char *input, ...) G_GNUC_NULL_TERMINATED;
/* Both lists end with NULL. `environment` holds NAME=VALUE texts to set, and may be NULL. */
Run *run_tazone_with(const char *input, const char *const *arguments,
                     const char *const *environment);
/* Likewise for any program, given by its path. */
Run *run_program(const char *program, const char *input, const char *const *arguments,
                 const char *const *environment);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)
