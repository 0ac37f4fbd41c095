/* Makes a net and a question smaller for as long as they still show a fault. */
#pragma once

#include "tests/oracle/net.h"

typedef bool StillFails(const Net *net, const Question *question, void *data);

/* Changes both in place. */
void shrink_case(Net *net, Question *question, StillFails *still_fails, void *data);
