/* Proves that the members of a group are interchangeable, by reading their code side by side. It
 * may differ only in each member's own variables and in the numbers that name the members, and
 * nothing in the model or the query may tell those names apart. */
#pragma once

#include "core/network/property.h"
#include "engine/reduce/sorts.h"

/* A member is one process from each of `role_count` components. */
typedef struct {
    uint32_t member_count, role_count;
    uint32_t *processes; /* role by role, then by member */
} Group;

/* A variable or a function, or one of them for each member. */
typedef struct {
    Sort *sort; /* a function's is that of its result */
    bool per_member;
    const void **versions;
} Entity;

typedef enum {
    LIKENESS_PROVED,
    LIKENESS_OF_FEWER, /* `apart` flags members to leave out before trying again */
    LIKENESS_NONE,
} LikenessResult;

typedef struct {
    const Network *network;
    const Group *group;
    Sorts sorts;
    GHashTable *entities; /* Variable or Function to its Entity */
    GPtrArray *all_entities;
    int *member_of; /* by process, or -1 */
    bool *apart;
    bool refuted;
    Sort *result; /* of the function being read */
} Likeness;

/* `property` may be NULL. The caller clears the likeness, whatever the result. */
LikenessResult likeness_prove(Likeness *likeness, const Network *network, const Property *property,
                              const Group *group);
void likeness_clear(Likeness *likeness);
