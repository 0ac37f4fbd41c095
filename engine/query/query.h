/* Answers one query: picks the algorithm, runs it, and replays its trace. */
#pragma once

#include "core/network/property.h"
#include "engine/search/settings.h"
#include "engine/trace/trace.h"

typedef enum {
    STATUS_SATISFIED,
    STATUS_NOT_SATISFIED,
    STATUS_VALUE,
    STATUS_UNKNOWN,
    STATUS_ERROR,
    STATUS_INVALID, /* for callers: the formula did not become a Property */
    STATUS_UNSUPPORTED,
} AnswerStatus;

/* Owns all that it points to. */
typedef struct Answer {
    AnswerStatus status;
    char *value;   /* STATUS_VALUE: 7, <=7, unbounded, none; several joined by ", " */
    char *message; /* the reason, unless there is a verdict or a value; else NULL */
    Span span;     /* the text that the message is about, if its element is not NO_ELEMENT */
    Trace *trace;  /* if the settings ask for one, and always after an error; else NULL */
    Statistics statistics;
} Answer;

/* The property is not PROPERTY_EMPTY. `watcher` may be NULL. */
Answer *query_run(const Network *network, const Property *property, const SearchSettings *settings,
                  const Watcher *watcher);

/* `message` is copied, and may be NULL. */
Answer *answer_new(AnswerStatus status, const char *message);
void answer_free(Answer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answer, answer_free)
/* As scripts see it: satisfied, not-satisfied, ... */
const char *answer_status_name(AnswerStatus status);
/* STATUS_INVALID if it names none. */
AnswerStatus answer_status_named(const char *name);
