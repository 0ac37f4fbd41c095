#include "core/model/rule.h"

#include <glib.h>

const char *rule_name(Rule rule)
{
    static const char *const NAMES[RULE_COUNT] = {"unused",
                                                  "shadowed",
                                                  "never-received",
                                                  "never-sent",
                                                  "clock-never-reset",
                                                  "clock-never-read",
                                                  "impossible-guard",
                                                  "zero-time-cycle",
                                                  "bad-silence",
                                                  "no-effect",
                                                  "missing-return",
                                                  "reserved-word",
                                                  "old-precedence",
                                                  "no-initialiser",
                                                  "urgent-clock-guard",
                                                  "swapped-condition",
                                                  "formula-in-comment",
                                                  "name-clash",
                                                  "may-stop",
                                                  "ignored-label",
                                                  "enters-initial",
                                                  "no-way-in",
                                                  "not-joined",
                                                  "never-called",
                                                  "duplicate-id"};
    return NAMES[rule];
}

bool rule_from_name(const char *name, Rule *rule)
{
    for (*rule = 0; *rule < RULE_COUNT; (*rule)++)
        if (g_str_equal(name, rule_name(*rule)))
            return true;
    return false;
}
