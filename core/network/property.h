/* A query's formula, checked against a network, which must outlive it. */
#pragma once

#include "core/network/network.h"

typedef enum {
    PROPERTY_EMPTY,              /* nothing but blanks and comments */
    PROPERTY_POSSIBLY,           /* E<> predicate */
    PROPERTY_INVARIANTLY,        /* A[] predicate */
    PROPERTY_POTENTIALLY_ALWAYS, /* E[] predicate */
    PROPERTY_EVENTUALLY,         /* A<> predicate */
    PROPERTY_LEADS_TO,           /* predicate --> conclusion */
    PROPERTY_SUP,                /* sup{predicate}: terms */
    PROPERTY_INF,
    PROPERTY_BOUNDS,
    PROPERTY_TEMPORAL,    /* ltl: or pattern:; see `temporal` */
    PROPERTY_UNSUPPORTED, /* statistical, a game, ...; see `feature` */
} PropertyKind;

typedef struct Property {
    PropertyKind kind;
    const Expr *predicate; /* the number 1 where sup, inf or bounds has none */
    const Expr *conclusion;
    const Expr *const *terms; /* each an integer or a clock */
    uint32_t term_count;
    const char *feature;             /* in words: "statistical queries (Pr)" */
    const struct Temporal *temporal; /* its conditions are the terms */
    struct PropertyScope *scope;     /* private */
} Property;

/* Spans point into `formula`, as FIELD_FORMULA of `query`, which may be NO_ELEMENT.
 * Returns NULL after adding an error to `diagnostics`. */
Property *property_new(const Network *network, const char *formula, ElementId query,
                       GPtrArray *diagnostics);
void property_free(Property *property);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Property, property_free)
