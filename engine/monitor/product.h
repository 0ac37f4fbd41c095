/* The zone graph of a model in step with the automaton of a formula. It has a cycle through an
 * accepting node, or a node at which a run may end, exactly if some run breaks the formula.
 *
 * Besides the automaton's state, a node holds a turn: what the run must show next. The turns are
 * each eventuality, then under fairness each process, then a period of time if that must pass. A
 * node that has been through them all is accepting. */
#pragma once

#include "core/network/temporal.h"
#include "engine/monitor/buchi.h"
#include "engine/search/run.h"
#include "engine/store/store.h"

typedef struct {
    Transition transition; /* no actions: the start, or a process is seen to be disabled */
    Letter letter;         /* of the position that it leads to */
    bool starts_period, ends_period;
} Arrow;

typedef bool ArrowVisitor(void *data, Ref node, const Arrow *arrow);

typedef struct {
    Monitor monitor;
    Run *run;
    const Temporal *temporal;
    Buchi *buchi;
    Plan *plan;
    Expander *expander;
    Store store;
    StoreUser user;

    uint32_t first_process_turn, first_period_turn, accepting_turn;
    Constraint test, period; /* each on a clock of the monitor */
    Letter conditions;       /* the atoms that are no synchronisations */

    Arrow arrow;
    ArrowVisitor *visit;
    void *data;
} Product;

/* It borrows the arguments. Without `times_cycles`, a cycle need not let time pass even if the
 * settings ask for that. */
Product *product_new(Run *run, const Program *program, const Temporal *temporal, Buchi *buchi,
                     bool times_cycles);
void product_free(Product *product);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Product, product_free)

/* These two visit the nodes that no finished one covers. They return false if the visitor did, the
 * memory ran out or the expander has a fault. The first can be called only once. */
bool product_start(Product *product, ArrowVisitor *visit, void *data);
bool product_expand(Product *product, Ref node, ArrowVisitor *visit, void *data);

/* How a run may end at the node so that the formula fails, or ENDING_OPEN. `*repeated` is then the
 * letter that follows for ever. It may leave a fault. */
TraceEnding product_ending(Product *product, Ref node, Letter *repeated);
bool product_accepts(const Product *product, Ref node);
/* Whether the formula fails however the run goes on. */
bool product_is_decided(const Product *product, Ref node);
/* For a node from which no run breaks the formula. None does then from the zones that it covers. */
void product_finish(Product *product, Ref node);
