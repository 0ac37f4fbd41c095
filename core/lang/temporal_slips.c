/* The usual slips in an LTL formula or a pattern, told by what to write instead. */
#include "core/lang/parser.h"

#define IN_LTL "^\\s*ltl\\s*:"
#define IN_PATTERN "^\\s*pattern\\s*:"
#define OUTSIDE_BRACES "(?!.*{[^}]*$)"

/* Each has a regular expression for the text that fits, and one for the rest. */
static const struct {
    const char *before, *rest, *advice;
} SLIPS[] = {
    {IN_LTL ".*[FGUWR]\\s*$", "^(\\[\\s*[^]\\s]|<=?\\s*\\w)",
     "LTL has no time bounds; write a timed pattern, such as pattern: {p} leads to {q} within 5"},
    {IN_LTL OUTSIDE_BRACES, "^(\\[\\s*]|<>|[AE]\\s*(\\[\\s*]|<>))", "write G for [] and F for <>"},
    {IN_LTL OUTSIDE_BRACES, "^-->", "write p --> q as G ({p} -> F {q})"},
    {IN_LTL OUTSIDE_BRACES, "^<[-=]>", "write a <-> b as (a -> b) && (b -> a)"},
    {IN_LTL OUTSIDE_BRACES, "^[FGX]{2,}\\b", "put a blank between these operators"},
    {"^\\s*(ltl|pattern)\\s*:.*{[^}]*[\\w\\]]\\s*!\\s*$", "^(&&|\\|\\||and\\b|or\\b)",
     "a synchronisation is alone in its braces; in LTL, write {c!} && {p}"},
    {IN_PATTERN OUTSIDE_BRACES ".*\\b(within|than|least|most|every)\\b\\s*\\w*\\s*$", "^[-+*/.(]",
     "expected a whole number that is not negative, a constant, or an expression in braces"},
    {IN_PATTERN OUTSIDE_BRACES, "^(,|;|\\.\\s*$)",
     "a pattern has no punctuation, and its scope comes last, as in never {p} after {q}"},
    {IN_PATTERN OUTSIDE_BRACES ".*}\\s*$", "^(&&|\\|\\||->)",
     "a slot has one pair of braces, round its whole condition, as in {p && q}"},
    {"^\\s*(?i)(ltl|pattern)\\s*$", "^:", "write ltl: and pattern: in small letters"},
    {"^[\\s!(]*[FGX]+[\\s!(]*$", "^(\\{|[FGX]+[\\s!(]*\\{)", "an LTL formula starts with ltl:"},
    {"^\\s*(never|always|eventually)?\\s*$", "^\\{",
     "a pattern starts with pattern:, and an LTL formula with ltl:"},
};

const char *temporal_slip(const char *text, size_t valid)
{
    const GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_DOTALL;
    g_autofree char *before = g_strndup(text, valid);
    for (size_t i = 0; i < G_N_ELEMENTS(SLIPS); i++)
        if (g_regex_match_simple(SLIPS[i].rest, text + valid, flags, 0) &&
            g_regex_match_simple(SLIPS[i].before, before, flags, 0))
            return SLIPS[i].advice;
    return NULL;
}
