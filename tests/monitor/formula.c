#include "tests/monitor/formula.h"

#include <string.h>

static const char OPERATORS[] = "!XGF&|>UWR";

static bool is_unary(char op)
{
    return strchr("!XGF", op);
}

static int draw_node(RandomFormula *formula, GRand *random, int depth, int atom_count,
                     const char *operators)
{
    int number = formula->count++;
    char op = 'a';
    if (depth && (!number || g_rand_int_range(random, 0, 6)))
        op = operators[g_rand_int_range(random, 0, (int)strlen(operators))];
    formula->nodes[number].op = op;
    formula->nodes[number].left =
        op == 'a' ? g_rand_int_range(random, 0, atom_count)
                  : draw_node(formula, random, depth - 1, atom_count, operators);
    if (op != 'a' && !is_unary(op))
        formula->nodes[number].right = draw_node(formula, random, depth - 1, atom_count, operators);
    return number;
}

RandomFormula formula_random(GRand *random, int depth, int atom_count, const char *operators)
{
    RandomFormula formula = {0};
    draw_node(&formula, random, depth, atom_count, operators);
    return formula;
}

static void add_node(GString *text, const RandomFormula *formula, int number,
                     const char *const *atoms, bool for_spin)
{
    static const char *const WORDS[][2] = {{"!", "!"},   {"X", "X"},   {"G", "[]"},  {"F", "<>"},
                                           {"&&", "&&"}, {"||", "||"}, {"->", "->"}, {"U", "U"},
                                           {"W", "W"},   {"R", "V"}};
    char op = formula->nodes[number].op;
    int left = formula->nodes[number].left;
    if (op == 'a') {
        g_string_append_printf(text, for_spin ? "(%s)" : "{%s}", atoms[left]);
        return;
    }
    g_string_append_c(text, '(');
    if (!is_unary(op))
        add_node(text, formula, left, atoms, for_spin);
    g_string_append_printf(text, " %s ", WORDS[strchr(OPERATORS, op) - OPERATORS][for_spin]);
    add_node(text, formula, is_unary(op) ? left : formula->nodes[number].right, atoms, for_spin);
    g_string_append_c(text, ')');
}

char *formula_text(const RandomFormula *formula, const char *const *atoms, bool for_spin)
{
    GString *text = g_string_new(for_spin ? "" : "ltl: ");
    add_node(text, formula, 0, atoms, for_spin);
    return g_string_free(text, FALSE);
}
