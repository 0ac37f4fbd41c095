/* The oracle's own picture of a network and of a question about it. It shares nothing with the
 * product, which only ever sees the text that print.h makes of it. A Net owns its terms. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    MAX_AUTOMATA = 4,
    MAX_PROCESSES = 6,
    MAX_PLACES = 8,
    MAX_ARCS = 16,
    MAX_SYMBOLS = 24,
    MAX_CELLS = 32,
    MAX_CLOCKS = 6,
    MAX_ROUTINES = 8,
    MAX_QUANTIFIERS = 2,
    MAX_MEASURES = 2,
    TOP = 2,     /* plain data, array indices and function arguments range over 0..TOP */
    GLOBAL = -1, /* as an owner */
};

typedef enum {
    TERM_NUMBER,     /* value */
    TERM_ID,         /* the parameter of a family's member */
    TERM_SELECTED,   /* the value that the arc selects */
    TERM_ARGUMENT,   /* the argument of the routine */
    TERM_QUANTIFIED, /* the id that quantifier number `value` binds */
    TERM_SYMBOL,     /* symbol number `value`, at index a, of the member with id b */
    TERM_AT,         /* automaton `value`, or its member with id b, is in place a */
    TERM_DEADLOCK,
    TERM_CALL,       /* routine `value` with argument a */
    TERM_CLOCK_TEST, /* clock a, less clock b if any, stands in relation `value` to c */
    TERM_NOT,
    TERM_CHOICE, /* a ? b : c */
    TERM_FORALL, /* these three bind quantifier `value` to each id in a */
    TERM_EXISTS,
    TERM_SUM,
    TERM_AND,
    TERM_OR,
    TERM_IMPLY,
    TERM_LESS,
    TERM_AT_MOST,
    TERM_AT_LEAST,
    TERM_GREATER,
    TERM_EQUAL,
    TERM_UNEQUAL,
    TERM_PLUS,
    TERM_MINUS,
    TERM_DIVIDE,
    TERM_MODULO,
    TERM_MINIMUM,
    TERM_ASSIGN,
    TERM_INCREMENT,
    TERM_SEQUENCE,
    TERM_IF,  /* only in routines: if a then b else c */
    TERM_FOR, /* only in routines: like a quantifier */
} TermKind;

typedef struct Term Term;
struct Term {
    TermKind kind;
    int value;
    Term *a, *b, *c;
};

typedef enum { SORT_DATA, SORT_CLOCK, SORT_CHANNEL, SORT_COUNT } Sort;
typedef enum { SHAPE_SINGLE, SHAPE_DATA, SHAPE_ID } Shape; /* what an index or select ranges over */

typedef struct {
    Sort sort;
    int owner; /* an automaton, or GLOBAL */
    Shape shape;
    int low, high, initial; /* of data */
    bool holds_id;          /* of data: an id, or the number before the first for nobody */
    bool unread;            /* of data: only questions read it */
    bool broadcast, urgent; /* of a channel */
    int first_cell;         /* among those of its sort; each member's cells lie together */
} Symbol;

typedef struct {
    int owner;
    bool pure;         /* returns its body; otherwise runs it */
    bool by_reference; /* its argument */
    Term *body;
} Routine;

typedef enum { PLACE_NORMAL, PLACE_URGENT, PLACE_COMMITTED } PlaceKind;

typedef struct {
    PlaceKind kind;
    Term *invariant;
} Place;

/* Each term may be NULL. */
typedef struct {
    int from, to;
    Shape select;
    Term *guard, *channel, *update;
    bool sends;
} Arc;

/* It starts in place 0. A family has one process for each id. */
typedef struct {
    bool family;
    int priority; /* never lower than that of the automaton before it */
    Place places[MAX_PLACES];
    Arc arcs[MAX_ARCS];
    int place_count, arc_count;
} Automaton;

typedef struct {
    int automaton;
    int member; /* counted from 0 */
} Actor;

typedef struct {
    int first_id, id_count;
    Automaton automata[MAX_AUTOMATA];
    Actor actors[MAX_PROCESSES]; /* the processes, in the order of the system line */
    Symbol symbols[MAX_SYMBOLS];
    Routine routines[MAX_ROUTINES];
    int automaton_count, actor_count, symbol_count, routine_count;
    int cell_counts[SORT_COUNT];
    int levels[MAX_CELLS]; /* the priority of each channel cell; 0 is the default */

    /* What regions must tell apart, for the questions too. Evaluation asserts all three. */
    int largest_bound, largest_setting;
    bool differences;

    /* Two ways to print the same behaviour that cost the oracle nothing. They take the product to
     * large bounds and to large matrices. */
    int scale; /* every time is this many times as long */
    int twins; /* every clock has this many copies, which are set with it and tested in its place */

    GPtrArray *terms;
} Net;

typedef enum {
    ASK_POSSIBLY,
    ASK_INVARIANTLY,
    ASK_POTENTIALLY_ALWAYS,
    ASK_EVENTUALLY,
    ASK_LEADS_TO,
    ASK_SUP,
    ASK_INF,
    ASK_BOUNDS,
    ASK_SURVEY, /* which places and arcs can be reached */
} QuestionKind;

typedef struct {
    QuestionKind kind;
    Term *predicate; /* optional where there are measures */
    Term *conclusion;
    Term *measures[MAX_MEASURES];
    int measure_count;
    bool as_ltl; /* A<> or -->, without clocks: it is put to the product in LTL */
} Question;

Net *net_new(int first_id, int id_count);
void net_free(Net *net);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Net, net_free)

/* Both return the number of what they add. */
int net_add_automaton(Net *net, bool family, int place_count);
int net_add_symbol(Net *net, Symbol symbol);
void net_add_arc(Net *net, int automaton, Arc arc);

Term *net_term(Net *net, TermKind kind, int value, Term *a, Term *b, Term *c);
Term *net_number(Net *net, int value);
/* A binary term, or just one operand if the other is NULL. */
Term *net_join(Net *net, TermKind kind, Term *a, Term *b);

int net_shape_first(const Net *net, Shape shape);
int net_shape_size(const Net *net, Shape shape);
/* How many processes have what `owner` declares; 1 for GLOBAL. */
int net_member_count(const Net *net, int owner);
const Automaton *net_automaton_of(const Net *net, int actor);
bool net_is_clock(const Net *net, const Term *term);
bool net_has_channel_priorities(const Net *net);
bool net_has_priorities(const Net *net);
