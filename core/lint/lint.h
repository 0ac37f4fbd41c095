/* Warnings that need no search: things that are legal, but are rarely meant. docs/warnings.md says
 * when each is given and when it is held back. */
#pragma once

#include "core/model/diagnostic.h"
#include "core/network/network.h"

/* Scripts and saved models use these names, so none ever changes. In the order of Rule. */
#define RULE_NAMES                                                                                 \
    "unused|shadowed|never-received|never-sent|clock-never-reset|clock-never-read|"                \
    "impossible-guard|zero-time-cycle|bad-silence"

typedef enum {
    RULE_UNUSED,
    RULE_SHADOWED,
    RULE_NEVER_RECEIVED,
    RULE_NEVER_SENT,
    RULE_CLOCK_NEVER_RESET,
    RULE_CLOCK_NEVER_READ,
    RULE_IMPOSSIBLE_GUARD,
    RULE_ZERO_TIME_CYCLE,
    RULE_BAD_SILENCE,
    RULE_COUNT
} Rule;

/* Static text. */
const char *rule_name(Rule rule);
bool rule_from_name(const char *name, Rule *rule);

typedef struct {
    Rule rule;
    Span span;
    char *message;
    /* What it is about, by its name inside `owner`, which is the model or a component. */
    char *subject;
    ElementId owner;
    Span declaration; /* of the subject; for an edge, the same as `span` */
} Warning;

/* Of Warning: those that no comment silences, by their place in the model. The network is the
 * document's. The caller frees the array, which owns its items. */
GPtrArray *lint_warnings(const Document *document, const Network *network);
/* Adds the same to a list of Diagnostic. */
void lint_check(const Document *document, const Network *network, GPtrArray *diagnostics);
