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

/* A condition is counted by its stretches, and a synchronisation each time. */
static void add_counting(GString *text, PatternShape shape, bool ends)
{
    for (unsigned i = 0; i < shape.count; i++)
        g_string_append(text, !shape.of_event ? "!{P} W {P} W "
                              : ends          ? "!{P} W ({R} || {P} && X ("
                                              : "!{P} W ({P} && X (");
    g_string_append(text, ends ? "!{P} W {R}" : "G !{P}");
    for (unsigned i = 0; shape.of_event && i < shape.count; i++)
        g_string_append(text, "))");
}

char *shape_formula(PatternShape shape)
{
    const PatternKind *kind = shape.kind;
    bool ends = shape_has_slot(shape, SLOT_R);
    GString *text = g_string_append(g_string_new(kind->test ? "" : "ltl: "), shape.scope->before);
    if (!kind->formula) {
        add_counting(text, shape, ends);
    } else {
        g_string_append(text, ends ? kind->until : kind->formula);
    }
    return g_string_free(g_string_append(text, shape.scope->after), FALSE);
}

/* In a scope without an end nothing fills {R}, so that it is false. */
static char *observer_formula(PatternShape shape)
{
    const char *breach = shape.of_event ? shape.kind->breach_of_event : shape.kind->breach;
    const char *opens = shape.scope->opens, *somewhere = shape_has_slot(shape, SLOT_Q) ? "F" : "";
    if (!shape.kind->on_rise)
        return g_strdup_printf("ltl: !%s (%s && !{R} U (!{R} && %s))", somewhere, opens, breach);
    /* A rise is at the start of the run, within a scope, or just where one opens. */
    g_autofree char *at_opening = g_strdup_printf("%s && !{R} && %s", opens, breach);
    return g_strdup_printf(
        "ltl: !(%s || %s (%s && !{R} U (!{R} && !{P} && X (!{R} && %s))) || F (!{P} && X (%s)))",
        at_opening, somewhere, opens, breach, *somewhere ? at_opening : "false");
}

static unsigned atom_of_mark(G_GNUC_UNUSED void *data, const Node *atom)
{
    const char *mark = atom->value->value->text;
    if (!mark[1])
        return slot_of_letter(*mark);
    return g_str_equal(mark, "restart") ? ATOM_RESTART : ATOM_TESTED;
}

const Ltl *shape_meaning(Arena *arena, PatternShape shape)
{
    g_autofree char *text = shape.kind->test ? observer_formula(shape) : shape_formula(shape);
    g_autoptr(Parser) parser = parser_new();
    g_autoptr(Syntax) syntax = syntax_parse(parser, ENTRY_QUERY, text);
    return ltl_read(arena, syntax->root->items[0]->value, atom_of_mark, NULL);
}

char *shape_phrase(PatternShape shape)
{
    return g_strchomp(g_strjoin(" ", shape.kind->phrase, shape.scope->phrase, NULL));
}

/* How many of the words fit the phrase. */
static int fitting_length(const char *const *words, char **wanted, int places[SLOT_COUNT])
{
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        places[slot] = -1;
    int i = 0;
    for (; wanted[i] && words[i]; i++) {
        if (*wanted[i] == '{')
            places[slot_of_letter(wanted[i][1])] = i;
        else if (g_ascii_strcasecmp(wanted[i], words[i]) != 0)
            break;
    }
    return i;
}

static char **split_phrase(const char *of_kind, const PatternScope *scope)
{
    g_autofree char *phrase = g_strjoin(" ", of_kind, scope->phrase, NULL);
    return g_strsplit(g_strchomp(phrase), " ", -1);
}

/* Of the shape's phrase, or of its synonym if more of the words fit that. */
static char **phrase_words(PatternShape shape, const char *const *words)
{
    g_auto(GStrv) usual = split_phrase(shape.kind->phrase, shape.scope);
    g_auto(GStrv) other =
        shape.kind->synonym ? split_phrase(shape.kind->synonym, shape.scope) : NULL;
    int places[SLOT_COUNT];
    return other && fitting_length(words, other, places) > fitting_length(words, usual, places)
               ? g_steal_pointer(&other)
               : g_steal_pointer(&usual);
}

static bool matches(const char *const *words, PatternShape shape, int places[SLOT_COUNT])
{
    g_auto(GStrv) wanted = phrase_words(shape, words);
    int i = fitting_length(words, wanted, places);
    if (wanted[i])
        return false;
    return !words[i] || (shape.scope == PATTERN_SCOPES && !words[i + 1] &&
                         !g_ascii_strcasecmp(words[i], shape.scope->name));
}

bool shape_match(const char *const *words, PatternShape *shape, int places[SLOT_COUNT])
{
    *shape = (PatternShape){0};
    for (shape->kind = PATTERN_KINDS; shape->kind->name; shape->kind++)
        for (shape->scope = PATTERN_SCOPES; shape->scope->name; shape->scope++)
            if (matches(words, *shape, places))
                return true;
    return false;
}

GPtrArray *shape_continuations(const char *const *words, unsigned *fitting)
{
    GPtrArray *next = g_ptr_array_new_with_free_func(g_free);
    PatternShape shape;
    int places[SLOT_COUNT];
    *fitting = 0;
    for (shape.kind = PATTERN_KINDS; shape.kind->name; shape.kind++) {
        for (shape.scope = PATTERN_SCOPES; shape.scope->name; shape.scope++) {
            g_auto(GStrv) wanted = phrase_words(shape, words);
            unsigned length = (unsigned)fitting_length(words, wanted, places);
            if (length > *fitting)
                g_ptr_array_set_size(next, 0);
            *fitting = MAX(*fitting, length);
            const char *word = wanted[length];
            if (length < *fitting || !word)
                continue;
            word = *word != '{' ? word : word[1] == 'N' ? NEXT_IS_NUMBER : NEXT_IS_CONDITION;
            if (!g_ptr_array_find_with_equal_func(next, word, g_str_equal, NULL))
                g_ptr_array_add(next, g_strdup(word));
        }
    }
    return next;
}

char *shape_complaint(const char *const *words, unsigned *fitting)
{
    g_autoptr(GPtrArray) next = shape_continuations(words, fitting);
    GString *text = g_string_new(words[*fitting] ? "no pattern goes on like this; expected "
                                                 : "the pattern is not finished; expected ");
    for (unsigned i = 0; i < next->len; i++) {
        const char *word = next->pdata[i], *quote = strchr(word, ' ') ? "" : "'";
        g_string_append_printf(text, "%s%s%s%s",
                               !i                  ? ""
                               : i + 1 < next->len ? ", "
                                                   : " or ",
                               quote, word, quote);
    }
    return g_string_free(g_string_append(text, next->len ? "" : "nothing more"), FALSE);
}
