/* Predicates denote sets of clock values, so they are applied by cutting zones. */
#pragma once

#include "engine/step/expander.h"

typedef enum { GLANCE_FALSE, GLANCE_TRUE, GLANCE_DEPENDS } Glance;

/* What the variables and locations in the machine's memory say by themselves. It never faults. */
Glance formula_glance(const Formula *formula, Machine *machine);

/* The rest are about zones of the expander's loaded state, whose timing must be loaded too. They
 * return false after a fault. */

/* Keeps the values where the formula holds. */
bool formula_cut(const Formula *formula, Expander *expander, Federation *zones);
bool keep_deadlocked(Expander *expander, Federation *zones);

/* What can follow by delay alone while a predicate holds at every instant. */
typedef struct {
    Federation reached;
    Federation lasting; /* the part from which no allowed delay ever leaves the predicate */
} Stay;

/* `zone` lies within the predicate. The caller clears both federations. */
bool stay_within(Predicate predicate, Expander *expander, const Zone *zone, Stay *stay);
