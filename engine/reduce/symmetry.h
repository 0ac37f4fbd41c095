/* A group of interchangeable processes, and what swapping its members does to a state. Searching
 * one arrangement of each state preserves E<>, A[], deadlock and extrema, and which of a
 * component's locations and edges some instance reaches. It is immutable. */
#pragma once

#include "engine/compile/program.h"
#include "engine/reduce/likeness.h"

/* The numbers that name the members in one sort. */
typedef struct {
    const int32_t *names;
    GHashTable *members; /* name to member + 1 */
} Naming;

enum { MOST_OWNERS = 3 };

/* A cell that moves with the members, or that may hold the name of one. Its address is `base`
 * plus, for each owner, the entry for that owner in a table of offsets. */
typedef struct {
    Address cell, base;
    uint32_t kind; /* the same for cells that swaps take to each other */
    uint32_t owner_count, owners[MOST_OWNERS];
    const int32_t *offsets[MOST_OWNERS];
    const Naming *naming; /* or NULL */
} Site;

typedef struct {
    const Program *program;
    Group group;
    Likeness likeness;
    GArray *variables, *clocks, *constants; /* of Site */
    GHashTable *namings;                    /* Sort to Naming */
    GPtrArray *memory;
} Symmetry;

/* The largest that can be proved, or NULL. `property` may be NULL. */
Symmetry *symmetry_find(const Program *program, const Property *property);
void symmetry_free(Symmetry *symmetry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symmetry, symmetry_free)

/* In these, member m takes the place of member to[m]. */

static inline Address site_target(const Site *site, const uint32_t *to)
{
    Address address = site->base;
    for (uint32_t i = 0; i < site->owner_count; i++)
        address += site->offsets[i][to[site->owners[i]]];
    return address;
}

/* The member that the value names, or -1. */
static inline int naming_member(const Naming *naming, int32_t value)
{
    return naming
               ? GPOINTER_TO_INT(g_hash_table_lookup(naming->members, GINT_TO_POINTER(value))) - 1
               : -1;
}

static inline int32_t naming_rename(const Naming *naming, int32_t value, const uint32_t *to)
{
    int member = naming_member(naming, value);
    return member < 0 ? value : naming->names[to[member]];
}

/* NULL if the program has no such action. */
const Action *symmetry_move_action(const Symmetry *symmetry, const Action *action,
                                   const uint32_t *to);
