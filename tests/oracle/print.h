/* A net as XTA and a question as a formula. Automaton n is Pn, place n is Ln, and a symbol is v, x
 * or c with its number. The caller frees each text. */
#pragma once

#include "tests/oracle/net.h"

char *net_text(const Net *net);
char *question_text(const Net *net, const Question *question);
/* As a query would write it, such as P1(0).v3[2]. `member` and `offset` count from 0. */
char *net_cell_name(const Net *net, int symbol, int member, int offset);
