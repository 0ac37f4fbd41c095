/* What a model's queries have answered over time. A query is known by its formula and by the runs
 * that it speaks of. */
#pragma once

#include "tui/workspace/archive.h"
#include "tui/workspace/model.h"

/* Of PastResult, the newest first, those of other terminals included. The caller frees the array.
 */
GArray *model_past_results(Model *model, const Element *query);
/* NULL if it is no longer kept. The caller frees it. */
Document *model_past_revision(Model *model, const PastResult *result);
/* As answer_word and answer_tone. */
const char *past_result_word(const PastResult *result);
Tone past_result_tone(const PastResult *result);
