/* A folder of small models, and shell scripts that run there with `tazone` on their path.
 *
 *   good.xta   E<> P.B holds, E<> P.C fails, sup: n gives N, which is 2
 *   bad.xta    the same with P.C reachable
 *   typo.xta   has an error
 *   endless.xta  like good.xta, but no search exhausts it
 *   task.q     the three queries */
#pragma once

#include "tests/screen/tmux.h"
#include "tests/support/program.h"

/* Tests get a Tmux, whose scratch folder is the lab; it need not be started. */
int lab_setup(void **state);
#define lab_test(test) cmocka_unit_test_setup_teardown(test, lab_setup, tmux_teardown)

/* Fails the test unless the script exits with `status`. */
#define lab_run(lab, status, script) lab_run_at(lab, status, script, __FILE__, __LINE__)
Run *lab_run_at(Tmux *lab, int status, const char *script, const char *file, int line);
/* Starts an interactive shell, such as "bash --norc", in the terminal. Its prompt is "$ ". */
void lab_start_shell(Tmux *lab, const char *shell);
/* Types the line and Enter. */
void lab_enter(Tmux *lab, const char *line);

/* A file of the lab with each time, such as 0.012, replaced by T. The caller frees it. */
char *lab_read(Tmux *lab, const char *name);
#define assert_file(lab, name, wanted)                                                             \
    do {                                                                                           \
        g_autofree char *file_text = lab_read(lab, name);                                          \
        assert_string_equal(file_text, wanted);                                                    \
    } while (0)
/* The XML file is well formed, and the XPath expression gives this text. */
void assert_xpath(Tmux *lab, const char *name, const char *expression, const char *wanted);
