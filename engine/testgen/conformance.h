/* Whether a model can do what a log says, and if not, where and why they part. */
#pragma once

#include "engine/query/query.h"
#include "engine/testgen/log_clock.h"

/* Owns all that it points to. */
typedef struct {
    AnswerStatus status; /* satisfied, not satisfied, unknown, unsupported or invalid */
    char *message;       /* NULL if it is satisfied */
    unsigned entries, followed;
    unsigned line;       /* of the first entry that is not followed, or of a mistake; else 0 */
    char *time, *event;  /* of that entry. The event may be NULL */
    GPtrArray *possible; /* of text: what the model could do instead, and when */
    Trace *trace;        /* as far as the log is followed, or NULL */
} Conformance;

/* `names` is as for boundary_new, and the rest as for log_parse. */
Conformance *conformance_check(const Document *document, const Network *network, const char *names,
                               const LogTiming *timing, const char *text, size_t length,
                               const SearchSettings *settings);
void conformance_free(Conformance *conformance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Conformance, conformance_free)
