/* The kinds of warning that have a name, by which a comment can silence them. */
#pragma once

#include <stdbool.h>

/* Scripts and saved models use these names, so none ever changes. In the order of Rule. */
#define RULE_NAMES                                                                                 \
    "unused|shadowed|never-received|never-sent|clock-never-reset|clock-never-read|"                \
    "impossible-guard|zero-time-cycle|bad-silence|no-effect|missing-return|reserved-word|"         \
    "old-precedence|no-initialiser|urgent-clock-guard|swapped-condition|formula-in-comment|"       \
    "name-clash|may-stop|ignored-label|enters-initial|no-way-in|not-joined|never-called|"          \
    "duplicate-id"

typedef enum {
    /* Found by core/lint, in a model without errors. */
    RULE_UNUSED,
    RULE_SHADOWED,
    RULE_NEVER_RECEIVED,
    RULE_NEVER_SENT,
    RULE_CLOCK_NEVER_RESET,
    RULE_CLOCK_NEVER_READ,
    RULE_IMPOSSIBLE_GUARD,
    RULE_ZERO_TIME_CYCLE,
    RULE_BAD_SILENCE,
    /* Found while the model is read. */
    RULE_NO_EFFECT,
    RULE_MISSING_RETURN,
    RULE_RESERVED_WORD,
    RULE_OLD_PRECEDENCE,
    RULE_NO_INITIALISER,
    RULE_URGENT_CLOCK_GUARD,
    RULE_SWAPPED_CONDITION,
    RULE_FORMULA_IN_COMMENT,
    /* The same, about the nodes and edges of a project. */
    RULE_NAME_CLASH,
    RULE_MAY_STOP,
    RULE_IGNORED_LABEL,
    RULE_ENTERS_INITIAL,
    RULE_NO_WAY_IN,
    RULE_NOT_JOINED,
    RULE_NEVER_CALLED,
    RULE_DUPLICATE_ID,
    RULE_COUNT
} Rule;

/* Static text. */
const char *rule_name(Rule rule);
bool rule_from_name(const char *name, Rule *rule);
