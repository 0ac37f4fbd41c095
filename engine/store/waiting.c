#include "engine/store/waiting.h"

typedef struct {
    int64_t cost;
    Ref node;
} Costed;

void waiting_init(Waiting *waiting, WaitingOrder order, Budget *budget, uint32_t seed)
{
    *waiting = (Waiting){.order = order, .budget = budget};
    if (order == NEWEST_SHUFFLED)
        waiting->random = g_rand_new_with_seed(seed);
}

void waiting_clear(Waiting *waiting)
{
    budget_release(waiting->budget, waiting->ring, waiting->capacity * sizeof(Ref));
    pile_clear(&waiting->heap, waiting->budget);
    g_clear_pointer(&waiting->random, g_rand_free);
}

static Ref *at(const Waiting *waiting, size_t index)
{
    return &waiting->ring[(waiting->head + index) & (waiting->capacity - 1)];
}

static bool make_room(Waiting *waiting)
{
    enum { LEAST_CAPACITY = 256 };
    if (waiting->count < waiting->capacity)
        return true;
    size_t capacity = MAX(2 * waiting->capacity, LEAST_CAPACITY);
    Ref *ring = budget_allocate(waiting->budget, capacity * sizeof(Ref));
    if (!ring)
        return false;
    for (size_t i = 0; i < waiting->count; i++)
        ring[i] = *at(waiting, i);
    budget_release(waiting->budget, waiting->ring, waiting->capacity * sizeof(Ref));
    waiting->ring = ring;
    waiting->head = 0;
    waiting->capacity = capacity;
    return true;
}

static bool add_to_heap(Waiting *waiting, Costed item)
{
    if (!pile_extend(&waiting->heap, waiting->budget, 1, sizeof item))
        return false;
    Costed *heap = waiting->heap.items;
    size_t i = waiting->count++;
    for (; i && heap[(i - 1) / 2].cost > item.cost; i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = item;
    return true;
}

static Ref take_from_heap(Waiting *waiting)
{
    Costed *heap = waiting->heap.items;
    Ref cheapest = heap[0].node;
    size_t count = waiting->heap.count = --waiting->count, i = 0;
    for (size_t child; (child = 2 * i + 1) < count; i = child) {
        child += child + 1 < count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= heap[count].cost)
            break;
        heap[i] = heap[child];
    }
    heap[i] = heap[count];
    return cheapest;
}

bool waiting_add(Waiting *waiting, Ref node, int64_t cost)
{
    if (waiting->order == CHEAPEST_FIRST)
        return add_to_heap(waiting, (Costed){cost, node});
    if (!make_room(waiting))
        return false;
    size_t last = waiting->count++, place = last;
    if (waiting->random)
        place -= (size_t)g_rand_int_range(waiting->random, 0, (int32_t)++waiting->unshuffled);
    *at(waiting, last) = *at(waiting, place);
    *at(waiting, place) = node;
    return true;
}

bool waiting_add_urgent(Waiting *waiting, Ref node)
{
    if (!make_room(waiting))
        return false;
    waiting->head--;
    waiting->count++;
    *at(waiting, 0) = node;
    return true;
}

Ref waiting_take(Waiting *waiting)
{
    waiting->unshuffled = 0;
    if (!waiting->count)
        return NO_REF;
    if (waiting->order == CHEAPEST_FIRST)
        return take_from_heap(waiting);
    Ref node = *at(waiting, waiting->order == OLDEST_FIRST ? 0 : waiting->count - 1);
    waiting->head += waiting->order == OLDEST_FIRST;
    waiting->count--;
    return node;
}

bool waiting_share(Waiting *from, Waiting *to)
{
    for (size_t i = 1; i < from->count; i += 2)
        if (!waiting_add(to, *at(from, i), 0))
            return false;
    from->count = (from->count + 1) / 2;
    from->unshuffled = 0;
    for (size_t i = 1; i < from->count; i++)
        *at(from, i) = *at(from, 2 * i);
    return true;
}
