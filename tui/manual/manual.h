/* The manual page and the shells' completion, made from the tables of sub-commands, options and
 * commands, so that they cannot fall behind. Callers free what is returned. */
#pragma once

#define SHELLS "bash|zsh"

/* In roff, for man. */
char *manual_page(void);
char *completion_for_bash(void);
char *completion_for_zsh(void);
