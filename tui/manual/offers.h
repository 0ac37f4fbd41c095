/* What a shell may offer for an option's value or an operand, judged by its name in the usage. */
#pragma once

#include "tui/batch/subcommands.h"

typedef struct {
    char *words;   /* separated by blanks; may be empty */
    char *endings; /* of the files, separated by blanks; "*" is every file, and "" none */
    bool folders;  /* always so with files */
    bool repeats;  /* it stands for every further operand too */
} Offer;

Offer offer_for_value(const Option *option);
void offer_clear(Offer *offer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Offer, offer_clear)
/* Of Offer, one for each operand. The caller frees the array, and so the offers. */
GArray *offers_for_operands(const Subcommand *subcommand);
