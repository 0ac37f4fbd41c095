/* How to search, and how a running search keeps in touch. All zeros are the defaults. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { ORDER_AUTO, ORDER_BFS, ORDER_DFS, ORDER_RANDOM } SearchOrder;
typedef enum { TRACE_NONE, TRACE_SOME, TRACE_SHORTEST, TRACE_FASTEST } TraceKind;
typedef enum { APPROXIMATE_NOT, APPROXIMATE_BIT_STATE, APPROXIMATE_HULL } Approximation;

typedef struct {
    SearchOrder order;
    TraceKind trace;
    Approximation approximation;
    bool reductions_off;
    unsigned threads; /* 0 is 1 */
    double seconds;   /* this and the next two: 0 is no limit */
    uint64_t bytes;
    uint32_t depth;
    unsigned hash_bits; /* bit-state hashing uses 2^hash_bits bits; 0 is 27 */
    uint32_t seed;
    /* These two say which runs count, so they change verdicts. */
    bool ignores_zeno, weakly_fair;
} SearchSettings;

typedef enum {
    REDUCED_DEAD_VARIABLES = 1,
    REDUCED_SYMMETRY = 2,
    REDUCED_LOCALLY = 4, /* the verdict was proved on a part of the network */
} Reduction;

typedef struct {
    uint64_t stored, visited, discrete, bytes;
    double seconds;
    unsigned reductions; /* the Reduction bits of those that applied */
} Statistics;

/* As scripts see them, by the number of the bit; NULL after the last. */
static inline const char *const *reduction_names(void)
{
    static const char *const names[] = {"dead-variables", "symmetry", "local-proof", 0};
    return names;
}

/* Any member may be NULL. */
typedef struct {
    const volatile sig_atomic_t *stop;                      /* non-zero ends the search */
    void (*progress)(const Statistics *so_far, void *data); /* about four times a second */
    void *data;
} Watcher;
