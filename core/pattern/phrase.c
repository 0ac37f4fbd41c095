#include "core/pattern/phrase.h"

#include <string.h>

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
