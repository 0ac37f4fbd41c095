#include "engine/search/crew.h"

#include <time.h>

void crew_init(Crew *crew, unsigned largest_size)
{
    *crew = (Crew){.size = 1, .idle = g_new(Agenda *, largest_size)};
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->wake, NULL);
}

void crew_clear(Crew *crew)
{
    pthread_mutex_destroy(&crew->lock);
    pthread_cond_destroy(&crew->wake);
    g_free(crew->idle);
}

bool crew_hire(Crew *crew, pthread_t *thread, void *(*work)(void *), void *data)
{
    pthread_mutex_lock(&crew->lock);
    bool hired = !pthread_create(thread, NULL, work, data);
    crew->size += hired;
    pthread_mutex_unlock(&crew->lock);
    return hired;
}

static void sleep_briefly(Crew *crew)
{
    enum { NANOSECONDS = 1000 * 1000 * 1000, NAP = NANOSECONDS / 20 };
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + NAP) / NANOSECONDS;
    until.tv_nsec = (until.tv_nsec + NAP) % NANOSECONDS;
    pthread_cond_timedwait(&crew->wake, &crew->lock, &until);
}

static void start_next_round(Crew *crew)
{
    unsigned still_idle = 0;
    for (unsigned i = 0; i < crew->size; i++) {
        Agenda *agenda = crew->idle[i];
        *agenda = (Agenda){agenda->later, agenda->now};
        if (!agenda->now.count)
            crew->idle[still_idle++] = agenda;
    }
    crew->idle_count = still_idle;
    if (still_idle == crew->size)
        crew->over = true;
    pthread_cond_broadcast(&crew->wake);
}

void crew_wait(Crew *crew, Agenda *agenda, void (*meanwhile)(void *data), void *data)
{
    pthread_mutex_lock(&crew->lock);
    crew->idle[crew->idle_count++] = agenda;
    if (crew->idle_count == crew->size)
        start_next_round(crew);
    while (!crew->over && !agenda->now.count) {
        sleep_briefly(crew);
        if (meanwhile) {
            pthread_mutex_unlock(&crew->lock);
            meanwhile(data);
            pthread_mutex_lock(&crew->lock);
        }
    }
    pthread_mutex_unlock(&crew->lock);
}

void crew_share(Crew *crew, Waiting *list)
{
    if (list->count < 2)
        return;
    pthread_mutex_lock(&crew->lock);
    if (crew->idle_count && !crew->over) {
        if (!waiting_share(list, &crew->idle[--crew->idle_count]->now))
            crew->over = true;
        pthread_cond_broadcast(&crew->wake);
    }
    pthread_mutex_unlock(&crew->lock);
}

void crew_dismiss(Crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    crew->over = true;
    pthread_cond_broadcast(&crew->wake);
    pthread_mutex_unlock(&crew->lock);
}
