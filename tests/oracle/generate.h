/* Random nets and questions. Each net has a few features of the language, chosen at random, so that
 * every pair of features meets often and yet the region graph stays small. */
#pragma once

#include "tests/oracle/net.h"

typedef enum {
    BIAS_NONE,
    BIAS_SYMMETRIC, /* has a family, whose members may still be told apart in some way */
} Bias;

Net *generate_net(GRand *random);
Net *generate_biased_net(GRand *random, Bias bias);
/* The net owns the question's terms. */
Question generate_question(Net *net, GRand *random, QuestionKind kind);
