#include "engine/search/pacer.h"

enum { LONGEST_STRIDE = 255, BRIEF_MICROSECONDS = 2000 };

void pacer_set_stride(Pacer *pacer, int64_t now)
{
    bool brief = now - pacer->last_due < BRIEF_MICROSECONDS;
    pacer->left = pacer->stride = brief ? MIN(2 * pacer->stride + 1, LONGEST_STRIDE) : 0;
    pacer->last_due = now;
}
