#include "core/pattern/ltl.h"

#include <glib.h>

/* `later` is the formula's own value at the next position. */
static bool value_at(const Ltl *formula, Letter letter, bool left, bool right, bool later)
{
    switch (formula->op) {
    case LTL_ATOM:
        return letter & LETTER(formula->atom);
    case LTL_NOT:
        return !left;
    case LTL_NEXT:
        return left;
    case LTL_ALWAYS:
        return left && later;
    case LTL_EVENTUALLY:
        return left || later;
    case LTL_AND:
        return left && right;
    case LTL_OR:
        return left || right;
    case LTL_IMPLY:
        return !left || right;
    case LTL_UNTIL:
    case LTL_WEAK_UNTIL:
        return right || (left && later);
    case LTL_RELEASE:
        return right && (left || later);
    default:
        return formula->op == LTL_TRUE;
    }
}

/* By position. The first sweep settles the start of the loop, and the second all the rest. */
static bool *values_of(const Ltl *formula, Lasso lasso)
{
    bool *values = g_new0(bool, lasso.count);
    if (!formula)
        return values;
    bool *left = values_of(formula->left, lasso), *right = values_of(formula->right, lasso);
    values[lasso.loop] = formula->op != LTL_UNTIL && formula->op != LTL_EVENTUALLY;
    for (int sweep = 0; sweep < 2; sweep++) {
        for (uint32_t i = lasso.count; i-- > 0;) {
            uint32_t next = i + 1 < lasso.count ? i + 1 : lasso.loop;
            values[i] = value_at(formula, lasso.letters[i],
                                 left[formula->op == LTL_NEXT ? next : i], right[i], values[next]);
        }
    }
    g_free(left);
    g_free(right);
    return values;
}

bool ltl_holds(const Ltl *formula, Lasso lasso)
{
    bool *values = values_of(formula, lasso), holds = values[0];
    g_free(values);
    return holds;
}

bool ltl_counts_steps(const Ltl *formula)
{
    return formula && (formula->op == LTL_NEXT || ltl_counts_steps(formula->left) ||
                       ltl_counts_steps(formula->right));
}
