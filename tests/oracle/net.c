#include "tests/oracle/net.h"

Net *net_new(int first_id, int id_count)
{
    Net *net = g_new0(Net, 1);
    net->first_id = first_id;
    net->id_count = id_count;
    net->scale = 1;
    net->terms = g_ptr_array_new_with_free_func(g_free);
    return net;
}

void net_free(Net *net)
{
    g_ptr_array_unref(net->terms);
    g_free(net);
}

int net_add_automaton(Net *net, bool family, int place_count)
{
    int number = net->automaton_count++;
    g_assert(number < MAX_AUTOMATA);
    net->automata[number] = (Automaton){.family = family, .place_count = place_count};
    for (int member = 0; member < net_member_count(net, number); member++) {
        g_assert(net->actor_count < MAX_PROCESSES);
        net->actors[net->actor_count++] = (Actor){number, member};
    }
    return number;
}

int net_add_symbol(Net *net, Symbol symbol)
{
    int *cells = &net->cell_counts[symbol.sort];
    symbol.first_cell = *cells;
    *cells += net_member_count(net, symbol.owner) * net_shape_size(net, symbol.shape);
    g_assert(*cells <= (symbol.sort == SORT_CLOCK ? MAX_CLOCKS : MAX_CELLS));
    g_assert(net->symbol_count < MAX_SYMBOLS);
    net->symbols[net->symbol_count] = symbol;
    return net->symbol_count++;
}

void net_add_arc(Net *net, int automaton, Arc arc)
{
    Automaton *owner = &net->automata[automaton];
    g_assert(owner->arc_count < MAX_ARCS);
    owner->arcs[owner->arc_count++] = arc;
}

Term *net_term(Net *net, TermKind kind, int value, Term *a, Term *b, Term *c)
{
    Term *term = g_new(Term, 1);
    *term = (Term){kind, value, a, b, c};
    g_ptr_array_add(net->terms, term);
    return term;
}

Term *net_number(Net *net, int value)
{
    return net_term(net, TERM_NUMBER, value, NULL, NULL, NULL);
}

Term *net_join(Net *net, TermKind kind, Term *a, Term *b)
{
    if (!a || !b)
        return a ? a : b;
    return net_term(net, kind, 0, a, b, NULL);
}

int net_shape_first(const Net *net, Shape shape)
{
    return shape == SHAPE_ID ? net->first_id : 0;
}

int net_shape_size(const Net *net, Shape shape)
{
    if (shape == SHAPE_SINGLE)
        return 1;
    return shape == SHAPE_ID ? net->id_count : TOP + 1;
}

int net_member_count(const Net *net, int owner)
{
    return owner != GLOBAL && net->automata[owner].family ? net->id_count : 1;
}

const Automaton *net_automaton_of(const Net *net, int actor)
{
    return &net->automata[net->actors[actor].automaton];
}

bool net_is_clock(const Net *net, const Term *term)
{
    return term->kind == TERM_SYMBOL && net->symbols[term->value].sort == SORT_CLOCK;
}

bool net_has_channel_priorities(const Net *net)
{
    for (int cell = 0; cell < net->cell_counts[SORT_CHANNEL]; cell++)
        if (net->levels[cell] != 0)
            return true;
    return false;
}

bool net_has_priorities(const Net *net)
{
    return net_has_channel_priorities(net) ||
           net->automata[0].priority != net->automata[net->automaton_count - 1].priority;
}
