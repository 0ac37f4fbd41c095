#include "core/pattern/catalogue.h"

#include <string.h>

/* Where a stretch begins that breaks a time bound. The observer guesses that place. */
#define LATE_RESPONSE "{P} && !{S} && {restart} && X (!{S} W ({tested} || {R}))"
#define SHORT_STAY "{P} && {restart} && X ({P} U (!{P} && {tested}))"
#define LONG_STAY "{P} && {restart} && X (({P} && !{R}) U {tested})"
#define LONG_GAP_OF_EVENTS "{restart} && X ((!{P} && !{R}) W {tested})"
#define LONG_GAP "!{P} && " LONG_GAP_OF_EVENTS

const PatternKind PATTERN_KINDS[] = {
    {"absence", "never {P}", "{P} never holds", "......", "..PP..", "G !{P}", "!{P} W {R}",
     "A[] not {P}"},
    {"existence", "eventually {P}", "{P} holds at some point", "..PP..", "......", "F {P}",
     "!{R} U ({P} && !{R})", "A<> {P}"},
    {"universality", "always {P}", "{P} holds all the time", "PPPPPP", "PPP.PP", "G {P}",
     "{P} W {R}", "A[] {P}"},
    {"bounded-existence", "{P} at most {N} times", "{P} holds in at most {N} separate stretches"},
    {"precedence", "{S} precedes {P}", "{P} does not hold unless {S} has held by then", ".S..P.",
     ".P..S.", "!{P} W {S}", "!{P} W ({S} || {R})", .premise = 'P'},
    {"response", "{P} leads to {S}", "whenever {P} holds, {S} holds then or later", ".P..S.",
     ".S..P.", "G ({P} -> F {S})", "({P} -> !{R} U ({S} && !{R})) W {R}", "{P} --> {S}", 'P'},
    {"chain-precedes", "{S} then {T} precede {P}",
     "{P} does not hold unless first {S} and later {T} have held by then", ".S.T.P.", ".T.S.P.",
     "!{P} W ({S} && !{P} && X (!{P} W {T}))",
     "!{P} W ({R} || {S} && !{P} && X (!{P} W ({T} || {R})))", .premise = 'P'},
    {"precedes-chain", "{P} precedes {S} then {T}",
     "{S} is not followed by {T} unless {P} has held by the time of {S}", ".P.S.T.", ".S.P.T.",
     "!({S} && X F {T}) W {P}", "!({S} && X (!{R} U ({T} && !{R}))) W ({P} || {R})",
     .premise = 'S'},
    {"leads-to-chain", "{P} leads to {S} then {T}",
     "whenever {P} holds, {S} holds then or later, and {T} after that", ".P.S.T.", ".P.T.S.",
     "G ({P} -> F ({S} && X F {T}))",
     "({P} -> !{R} U ({S} && !{R} && X (!{R} U ({T} && !{R})))) W {R}", .premise = 'P'},
    {"chain-leads-to", "{S} then {T} lead to {P}",
     "whenever {T} holds later than {S}, {P} holds then or later", ".S.T.P.", ".S.P.T.",
     "G ({S} -> X G ({T} -> F {P}))", "({S} -> X (({T} -> !{R} U ({P} && !{R})) W {R})) W {R}",
     .premise = 'S'},
    {"response-within", "{P} leads to {S} within {N}",
     "whenever {P} holds, {S} holds within {N} time units", ".P...S..", ".P....S.",
     "G ({P} -> F[<={N}] {S})", "({P} -> !{R} U[<={N}] ({S} && !{R})) W {R}", .premise = 'P',
     .test = OP_GREATER, LATE_RESPONSE, LATE_RESPONSE},
    {"response-sooner", "{P} leads to {S} within less than {N}",
     "whenever {P} holds, {S} holds within less than {N} time units", ".P..S...", ".P...S..",
     "G ({P} -> F[<{N}] {S})", "({P} -> !{R} U[<{N}] ({S} && !{R})) W {R}", .premise = 'P',
     .test = OP_GREATER_EQUAL, LATE_RESPONSE, LATE_RESPONSE},
    {"lasts-at-least", "{P} lasts at least {N}",
     "once {P} comes true, it stays so for at least {N} time units", ".PPPP...", ".PPP....",
     "G (rise {P} -> G[<{N}] {P})", "(rise {P} -> G[<{N}] {P}) W {R}", .premise = 'P',
     .test = OP_LESS, SHORT_STAY, .on_rise = true, "{P} holds for at least {N}"},
    {"lasts-more-than", "{P} lasts more than {N}",
     "once {P} comes true, it stays so for more than {N} time units", ".PPPPP..", ".PPPP...",
     "G (rise {P} -> G[<={N}] {P})", "(rise {P} -> G[<={N}] {P}) W {R}", .premise = 'P',
     .test = OP_LESS_EQUAL, SHORT_STAY, .on_rise = true, "{P} holds for more than {N}"},
    {"lasts-at-most", "{P} lasts at most {N}",
     "{P} holds for at most {N} time units without a break", ".PPPP...", ".PPPPP..",
     "G F[<={N}] !{P}", "F[<={N}] (!{P} || {R}) W {R}", .premise = 'P', .test = OP_GREATER,
     LONG_STAY, .synonym = "{P} holds for at most {N}"},
    {"lasts-less-than", "{P} lasts less than {N}",
     "{P} holds for less than {N} time units without a break", ".PPP....", ".PPPP...",
     "G F[<{N}] !{P}", "F[<{N}] (!{P} || {R}) W {R}", .premise = 'P', .test = OP_GREATER_EQUAL,
     LONG_STAY, .synonym = "{P} holds for less than {N}"},
    {"recurrence", "{P} recurs within {N}",
     "{P} holds again and again, with gaps of at most {N} time units", "P....PPP", "P.....PP",
     "G F[<={N}] {P}", "F[<={N}] ({P} || {R}) W {R}", .test = OP_GREATER, LONG_GAP,
     LONG_GAP_OF_EVENTS, .synonym = "{P} recurs at least every {N}"},
    {"recurrence-sooner", "{P} recurs within less than {N}",
     "{P} holds again and again, with gaps of less than {N} time units", "P...PPPP", "P....PPP",
     "G F[<{N}] {P}", "F[<{N}] ({P} || {R}) W {R}", .test = OP_GREATER_EQUAL, LONG_GAP,
     LONG_GAP_OF_EVENTS},
    {0},
};

const PatternScope PATTERN_SCOPES[] = {
    {"globally", "", "On every run", "+", "-", "", "", "true"},
    {"before", "before {R}", "Before the first {R}, if there is one", "+Rf", "-Rp", "F {R} -> (",
     ")", "F {R}"},
    {"after", "after {Q}", "From the first {Q} on", "fQ+", "pQ-", "!{Q} W ({Q} && (", "))", "{Q}"},
    {"between", "between {Q} and {R}", "From each {Q} up to the next {R}, if there is one",
     "Q+RfQf", "Q-RpQp", "G ({Q} && !{R} && F {R} -> (", "))", "{Q} && !{R} && F {R}"},
    {"after-until", "after {Q} until {R}", "From each {Q} up to the next {R}, or else for ever",
     "Q+RfQ+", "Q+RpQ-", "G ({Q} && !{R} -> (", "))", "{Q} && !{R}"},
    {0},
};

const PatternKind *pattern_kind_named(const char *name)
{
    for (const PatternKind *kind = PATTERN_KINDS; kind->name; kind++)
        if (g_str_equal(kind->name, name))
            return kind;
    return NULL;
}

const PatternScope *pattern_scope_named(const char *name)
{
    for (const PatternScope *scope = PATTERN_SCOPES; scope->name; scope++)
        if (g_str_equal(scope->name, name))
            return scope;
    return NULL;
}

PatternSlot slot_of_letter(char letter)
{
    return (PatternSlot)strcspn(SLOT_LETTERS, (char[]){letter, '\0'});
}

bool shape_has_slot(PatternShape shape, PatternSlot slot)
{
    const char mark[] = {'{', SLOT_LETTERS[slot], '}', '\0'};
    return strstr(shape.kind->phrase, mark) || strstr(shape.scope->phrase, mark);
}

bool shape_needs_duration(PatternShape shape)
{
    return shape.of_event && shape.kind->test && !shape.kind->breach_of_event;
}

int32_t kind_least_amount(const PatternKind *kind)
{
    return kind->test == OP_GREATER_EQUAL;
}

int32_t kind_most_amount(const PatternKind *kind)
{
    return kind->test ? INT32_MAX : MOST_OCCURRENCES;
}
