#include "core/network/formula_words.h"

#include <string.h>

#include "core/pattern/phrase.h"
#include "core/pattern/words.h"

static Piece last_piece(const char *at)
{
    Piece last = {0};
    for (Piece piece; (piece = next_piece(at)).start; at = piece.end)
        last = piece;
    return last;
}

FormulaPlace formula_place(const char *before)
{
    const char *body = after_opening(before, LTL_OPENING);
    body = body ? body : after_opening(before, PATTERN_OPENING);
    if (!body)
        return IN_OTHER_QUERY;
    Piece last = last_piece(body);
    if (!last.start || !piece_is_open(last))
        return BETWEEN_BRACES;
    return next_piece(last.start + 1).start ? IN_BRACES : AT_START_OF_BRACES;
}

static void ltl_words(const char *body, WordTaker *take, void *data)
{
    static const char *const PREFIXES[][2] = {{"{", NEXT_IS_CONDITION},
                                              {"G", "from now on"},
                                              {"F", "now or later"},
                                              {"X", "after the next transition"},
                                              {0}};
    static const char *const INFIXES[][2] = {{"U", "until, which must come"},
                                             {"W", "until, or else for ever"},
                                             {"R", "releases"},
                                             {"->", "implies"},
                                             {"&&", "and"},
                                             {"||", "or"},
                                             {0}};
    Piece last = last_piece(body);
    bool after_operand =
        last.start && (strchr("{)", *last.start) || g_str_has_prefix(last.start, "true") ||
                       g_str_has_prefix(last.start, "false"));
    for (const char *const(*word)[2] = after_operand ? INFIXES : PREFIXES; **word; word++)
        take(data, (*word)[0], (*word)[1]);
}

static void pattern_words(const char *body, WordTaker *take, void *data)
{
    g_auto(GStrv) words = pieces_of(body);
    unsigned fitting;
    g_autoptr(GPtrArray) next = shape_continuations((const char *const *)words, &fitting);
    for (unsigned i = 0; !words[fitting] && i < next->len; i++) {
        if (g_str_equal(next->pdata[i], NEXT_IS_CONDITION))
            take(data, "{", NEXT_IS_CONDITION);
        else if (!g_str_equal(next->pdata[i], NEXT_IS_NUMBER))
            take(data, next->pdata[i], "");
    }
}

void formula_words(const char *before, WordTaker *take, void *data)
{
    const char *formula = after_opening(before, LTL_OPENING);
    if (formula)
        ltl_words(formula, take, data);
    else
        pattern_words(after_opening(before, PATTERN_OPENING), take, data);
}
