/* What the checks have found since the user was last told, for those who do not see the canvas:
 * new errors, and locations that have become unreachable or reachable. */
#pragma once

#include "tui/workspace/model.h"

typedef struct News News;

News *news_new(void);
void news_free(News *news);
/* Of Row, for the caller to free; none until the checks of the latest edit have ended. */
GPtrArray *news_take(News *news, const Model *model);
/* The status as it was last told; "" before that. */
const char *news_status(const News *news);
