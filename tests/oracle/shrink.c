#include "tests/oracle/shrink.h"

#include <string.h>

typedef struct {
    Net *net;
    Question *question;
    StillFails *still_fails;
    void *data;
    bool progress;
} Shrinker;

/* Overwrites some part, and puts it back if the fault goes away. */
static bool try_bytes(Shrinker *shrinker, void *part, const void *simpler, size_t size)
{
    if (memcmp(part, simpler, size) == 0)
        return false;
    g_autofree void *before = g_memdup2(part, size);
    memcpy(part, simpler, size);
    if (shrinker->still_fails(shrinker->net, shrinker->question, shrinker->data)) {
        shrinker->progress = true;
        return true;
    }
    memcpy(part, before, size);
    return false;
}

static bool try_term(Shrinker *shrinker, Term **slot, Term *simpler)
{
    return try_bytes(shrinker, slot, &simpler, sizeof simpler);
}

/* Only replaces a connective by an operand, which keeps every term legal where it stands. */
static void shrink_term(Shrinker *shrinker, Term **slot)
{
    Term *term = *slot;
    TermKind kind = term ? term->kind : TERM_NUMBER;
    if (kind == TERM_FORALL || kind == TERM_EXISTS) {
        shrink_term(shrinker, &term->a);
    } else if (kind == TERM_NOT || kind == TERM_AND || kind == TERM_OR || kind == TERM_IMPLY ||
               kind == TERM_SEQUENCE) {
        if (try_term(shrinker, slot, term->a) || (term->b && try_term(shrinker, slot, term->b)))
            return;
        shrink_term(shrinker, &term->a);
        shrink_term(shrinker, &term->b);
    }
}

static void shrink_label(Shrinker *shrinker, Term **slot)
{
    try_term(shrinker, slot, NULL);
    shrink_term(shrinker, slot);
}

static void shrink_automaton(Shrinker *shrinker, Automaton *automaton)
{
    for (int i = automaton->arc_count - 1; i >= 0; i--) {
        Automaton fewer = *automaton;
        fewer.arcs[i] = fewer.arcs[--fewer.arc_count];
        try_bytes(shrinker, automaton, &fewer, sizeof fewer);
    }
    for (Arc *arc = automaton->arcs; arc < automaton->arcs + automaton->arc_count; arc++) {
        shrink_label(shrinker, &arc->guard);
        shrink_label(shrinker, &arc->channel);
        shrink_label(shrinker, &arc->update);
    }
    for (Place *place = automaton->places; place < automaton->places + automaton->place_count;
         place++) {
        shrink_label(shrinker, &place->invariant);
        try_bytes(shrinker, &place->kind, &(PlaceKind){PLACE_NORMAL}, sizeof place->kind);
    }
}

void shrink_case(Net *net, Question *question, StillFails *still_fails, void *data)
{
    Shrinker shrinker = {net, question, still_fails, data, true};
    while (shrinker.progress) {
        shrinker.progress = false;
        for (int i = 0; i < net->automaton_count; i++)
            shrink_automaton(&shrinker, &net->automata[i]);
        shrink_term(&shrinker, &question->predicate);
        shrink_term(&shrinker, &question->conclusion);
        try_bytes(&shrinker, &net->twins, &(int){0}, sizeof net->twins);
        try_bytes(&shrinker, &net->scale, &(int){1}, sizeof net->scale);
        try_bytes(&shrinker, net->levels, (int[MAX_CELLS]){0}, sizeof net->levels);
    }
}
