/* The memory that a search may still take. Running out is an answer, never a crash, so all that
 * grows with the state space comes from here. Any thread may use it. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t limit; /* 0 is none */
    _Atomic uint64_t used;
    atomic_bool exhausted;
} Budget;

/* Zeroed memory, or NULL. */
void *budget_allocate(Budget *budget, size_t bytes);
void budget_release(Budget *budget, void *memory, size_t bytes);

/* A growing array of fixed-size items; {0} is empty. */
typedef struct {
    void *items;
    size_t count, bytes;
} Pile;

/* Room for `count` more items at the end, or NULL. Items may move. */
void *pile_extend(Pile *pile, Budget *budget, size_t count, size_t item_size);
void pile_clear(Pile *pile, Budget *budget);
