#include "core/pattern/meaning.h"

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
