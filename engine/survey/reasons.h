/* Puts obstacles and causes together into the `why` of each element. */
#pragma once

#include "engine/survey/tally.h"

/* Reports what is unreachable, for all instances or only for some, as well as it can say why. */
void report_reasons(Tally *tally);
