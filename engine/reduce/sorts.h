/* Sorts of values. Values that are compared with each other, or stored in each other, share a
 * sort, and so do an array's indices and what is used as one. A sort names the members of a group
 * of processes if each member has a number of its own in it. */
#pragma once

#include "core/lang/tree.h"

typedef struct Sort Sort;
struct Sort {
    Sort *merged_into;
    Sort **parts; /* an array's index and element, or a record's members */
    uint32_t part_count;
    const int32_t *names; /* by member, or NULL */
    bool rigid;           /* its values are ordered or computed with, so they cannot be swapped */
    int32_t low, high;    /* the values that all its ranges hold */
    GArray *constants;    /* of int32_t, or NULL */
};

/* Owns the sorts. */
typedef struct {
    GPtrArray *all, *name_lists;
    uint32_t member_count;
} Sorts;

void sorts_init(Sorts *sorts, uint32_t member_count);
void sorts_clear(Sorts *sorts);

/* With parts and ranges as the type has them; NULL gives a number with no range. */
Sort *sort_new(Sorts *sorts, const Type *type);
Sort *sort_find(Sort *sort);
Sort *sort_part(Sort *sort, uint32_t part);
Sort *sort_merge(const Sorts *sorts, Sort *a, Sort *b);

void sort_set_rigid(Sort *sort);
/* On an array or a record, this is a value of every leaf. */
void sort_add_constant(Sort *sort, const Type *type, int32_t value);
/* A new sort in which the members have these numbers, which are copied. */
Sort *sort_of_names(Sorts *sorts, const int32_t *names);

/* Flags the members that a constant or a range sets apart. False if names are used as numbers. */
bool sorts_single_out(const Sorts *sorts, bool *apart);
