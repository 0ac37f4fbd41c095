/* Shares the waiting nodes among threads. Each works on its own list without locks; only a thread
 * that has run dry takes the crew's lock, to wait for half of another's list. */
#pragma once

#include <pthread.h>

#include "engine/store/waiting.h"

/* One thread's nodes. Those put off till `later` wait until no thread has any for `now`. */
typedef struct {
    Waiting now, later;
} Agenda;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t wake;
    unsigned size;
    Agenda **idle; /* those of the threads that wait */
    _Atomic unsigned idle_count;
    atomic_bool over;
} Crew;

/* It starts with one member. */
void crew_init(Crew *crew, unsigned largest_size);
void crew_clear(Crew *crew);
/* Starts another member; false if the system refuses. The caller joins the thread. */
bool crew_hire(Crew *crew, pthread_t *thread, void *(*work)(void *), void *data);

/* Waits until there are nodes for now again or the work is over, calling `meanwhile` (or NULL) now
 * and then. The work is over when all wait and nothing was put off. */
void crew_wait(Crew *crew, Agenda *agenda, void (*meanwhile)(void *data), void *data);
/* Gives half of the list to one who waits, if anyone does. */
void crew_share(Crew *crew, Waiting *list);
void crew_dismiss(Crew *crew);

static inline bool crew_is_over(const Crew *crew)
{
    return atomic_load_explicit(&crew->over, memory_order_relaxed);
}

static inline bool crew_has_idle(const Crew *crew)
{
    return atomic_load_explicit(&crew->idle_count, memory_order_relaxed);
}
