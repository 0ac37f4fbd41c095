#include "tui/views/requirement.h"

#include <string.h>

#include "core/pattern/example.h"
#include "core/pattern/words.h"

enum { LABEL_WIDTH = 9, MOST_DRAWN_OCCURRENCES = 3, RULER_SPACING = 5 };

static void tell_slot(GString *words, const char *steps, char letter, bool timed)
{
    const char *word = timed ? "time" : "step", mark[] = {letter, '\0'};
    const char *first = strchr(steps, letter);
    for (const char *at = first; at; at = strchr(at + strspn(at, mark), letter)) {
        int from = (int)(at - steps), length = (int)strspn(at, mark);
        if (at == first)
            g_string_append_printf(words, "%s%c", words->len ? "; " : "", letter);
        g_string_append(words, at == first ? " " : " and ");
        if (!at[length])
            g_string_append_printf(words, "from %s %d on", word, from);
        else if (length == 1 && !timed)
            g_string_append_printf(words, "at step %d", from);
        else
            g_string_append_printf(words, "from %s %d to %d", word, from, from + length - !timed);
    }
}

static void add_example(GPtrArray *rows, PatternShape shape, bool passing, bool in_words)
{
    g_auto(Example) example = example_of(shape, passing);
    const char *label = passing ? "passes:" : "fails:";
    if (in_words) {
        g_autoptr(GString) words = g_string_new(NULL);
        for (unsigned slot = 0; slot < SLOT_N; slot++)
            tell_slot(words, (slot < SLOT_Q ? example.steps : example.scope)->str,
                      SLOT_LETTERS[slot], shape.kind->test);
        rows_add(rows, TONE_PLAIN, "%s %s", label, words->len ? words->str : "no P at all");
        return;
    }
    rows_add(rows, passing ? TONE_GOOD : TONE_BAD, "%-*s%s", LABEL_WIDTH, label,
             example.steps->str);
    if (shape.scope != PATTERN_SCOPES)
        rows_add(rows, TONE_QUIET, "%*s%s", LABEL_WIDTH, "", g_strchomp(example.scope->str));
}

/* The pattern's own N if that can be drawn, and else a small one. Returns which. */
static bool choose_amount(const Requirement *requirement, unsigned *amount)
{
    bool timed = requirement->shape.kind->test;
    guint64 number = timed ? EXAMPLE_BOUND : 2;
    bool is_own = requirement->slots[SLOT_N] &&
                  g_ascii_string_to_unsigned(
                      requirement->slots[SLOT_N], 10, timed ? LEAST_EXAMPLE_BOUND : 0,
                      timed ? MOST_EXAMPLE_BOUND : MOST_DRAWN_OCCURRENCES, &number, NULL);
    *amount = (unsigned)number;
    return is_own;
}

static void add_ruler(GString *text, PatternShape shape)
{
    g_auto(Example) example = example_of(shape, true);
    g_string_append_printf(text, "%-*s", LABEL_WIDTH, shape.kind->test ? "time:" : "step:");
    for (unsigned step = 0; step < example.steps->len; step += RULER_SPACING)
        g_string_append_printf(text, "%-*u", RULER_SPACING, step);
}

static void add_examples(GPtrArray *rows, const Requirement *requirement, bool in_words)
{
    PatternShape shape = requirement->shape;
    shape.of_event = requirement->slots[SLOT_P] && content_is_event(requirement->slots[SLOT_P]);
    bool is_own = choose_amount(requirement, &shape.count);
    add_example(rows, shape, true, in_words);
    add_example(rows, shape, false, in_words);
    g_autoptr(GString) legend = g_string_new(NULL);
    if (!in_words)
        add_ruler(legend, shape);
    if (!in_words && shape.scope != PATTERN_SCOPES)
        g_string_append(legend, "(= is the scope) ");
    if (!is_own && shape_has_slot(shape, SLOT_N))
        g_string_append_printf(legend, "(N is %u here)", shape.count);
    if (legend->len)
        rows_add(rows, TONE_QUIET, "%s", g_strchomp(legend->str));
}

void requirement_add_rows(GPtrArray *rows, const Requirement *requirement, bool in_words)
{
    g_autofree char *sentence = requirement_sentence(requirement);
    g_autofree char *formula = requirement_formula(requirement);
    g_autofree char *query = requirement_query(requirement), *plain = pattern_as_plain(query);
    rows_add(rows, TONE_HEADING, "%s", sentence);
    add_examples(rows, requirement, in_words);
    if (formula)
        rows_add(rows, TONE_PLAIN, "%-*s%s", LABEL_WIDTH, "formula:", formula);
    if (plain)
        rows_add(rows, TONE_PLAIN, "%-*s%s", LABEL_WIDTH, "UPPAAL:", plain);
}

static void add_entry(GPtrArray *rows, const char *command, const char *name, const char *marked)
{
    g_autofree char *words = without_marks(marked);
    rows_add(rows, TONE_PLAIN, "%-19s%s", name, words)->command =
        command ? g_strconcat(command, " ", name, NULL) : NULL;
}

void requirement_add_kinds(GPtrArray *rows, const char *command)
{
    for (const PatternKind *kind = PATTERN_KINDS; kind->name; kind++)
        add_entry(rows, command, kind->name, kind->phrase);
}

void requirement_add_scopes(GPtrArray *rows, const char *command)
{
    for (const PatternScope *scope = PATTERN_SCOPES; scope->name; scope++)
        add_entry(rows, command, scope->name,
                  command          ? scope->sentence
                  : *scope->phrase ? scope->phrase
                                   : "(no words)");
}

char *pattern_query_from(const char *given)
{
    const PatternKind *kind = pattern_kind_named(given);
    if (kind)
        return requirement_query(&(Requirement){{kind, PATTERN_SCOPES}});
    return g_strconcat(after_opening(given, PATTERN_OPENING) ? "" : PATTERN_OPENING ": ", given,
                       NULL);
}
