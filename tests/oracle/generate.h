/* Random nets and questions. Each net has a few features of the language, chosen at random, so that
 * every pair of features meets often and yet the region graph stays small. */
#pragma once

#include "tests/oracle/net.h"

Net *generate_net(GRand *random);
/* The net owns the question's terms. */
Question generate_question(Net *net, GRand *random, QuestionKind kind);
