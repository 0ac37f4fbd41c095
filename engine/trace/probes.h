/* Reads any expression of a query in a simulator's present state. The expressions are compiled as
 * the terms of a property, so they mean just what they mean to a search. */
#pragma once

#include "engine/trace/simulator.h"

typedef struct Probes Probes;

/* Borrows the property, which may be NULL. */
Probes *probes_new(const Property *property);
void probes_free(Probes *probes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probes, probes_free)

ValueKind probe_kind(const Expr *expr);
void probes_add(Probes *probes, const Expr *expr);
/* For SimulatorOptions, once all are added. The probes own it. */
const Property *probes_property(Probes *probes);

/* False if reading it is illegal here, as an index out of range is. */
bool probes_read(const Probes *probes, Simulator *simulator, const Expr *expr, int64_t *value);
/* Gives a value to the variable of a quantifier, for reading what is inside that. */
void probes_bind(Simulator *simulator, const Variable *variable, int32_t value);

/* Checks a predicate as typed by a user; with `any_value`, a number or a clock will do too. The
 * result has it as its predicate, or else as its one term. Returns NULL, with a reason for the
 * caller to free, if it is wrong. */
Property *property_of_expression(const Network *network, const char *text, bool any_value,
                                 char **reason);
