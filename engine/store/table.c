#include "engine/store/table.h"

#include <glib.h>
#include <string.h>

#include "engine/store/gate.h"

void table_init(Table *table, Budget *budget, unsigned threads)
{
    /* Even one thread has several shards, so that growing never doubles all the memory at once. */
    enum { LEAST_SHARDS = 4, SHARDS_PER_THREAD = 64 };
    uint32_t count = threads > 1 ? SHARDS_PER_THREAD << g_bit_storage(threads - 1) : LEAST_SHARDS;
    *table = (Table){budget, g_aligned_alloc0(count, sizeof(Shard), alignof(Shard)), count - 1,
                     threads > 1};
}

static size_t shard_bytes(const Shard *shard)
{
    return ((size_t)shard->mask + 1) * sizeof(Slot);
}

void table_clear(Table *table)
{
    for (uint32_t i = 0; i <= table->shard_mask; i++)
        budget_release(table->budget, table->shards[i].slots, shard_bytes(&table->shards[i]));
    g_aligned_free(table->shards);
}

bool shard_grow(Shard *shard, Budget *budget)
{
    enum { LEAST_MASK = 31 };
    Slot *old = shard->slots;
    uint32_t old_mask = shard->mask, mask = MAX(2 * old_mask + 1, LEAST_MASK);
    Slot *slots = budget_allocate(budget, ((size_t)mask + 1) * sizeof(Slot));
    if (!slots)
        return false;
    /* A fresh page that is read before it is written faults twice, and interrupts every thread. */
    memset(slots, 0, ((size_t)mask + 1) * sizeof(Slot));
    for (size_t i = 0; old && i <= old_mask; i++) {
        if (!old[i].ref)
            continue;
        uint32_t position = old[i].hash;
        while (slots[position & mask].ref)
            position++;
        slots[position & mask] = old[i];
    }
    budget_release(budget, old, shard_bytes(shard));
    shard->slots = slots;
    shard->mask = mask;
    return true;
}

void shard_remove(Shard *shard, uint32_t hash, Ref ref)
{
    uint32_t hole = hash, mask = shard->mask;
    while (shard_slot(shard, hole)->ref != ref)
        hole++;
    /* A later slot moves up if its probe would otherwise stop at the hole. */
    for (uint32_t next = hole + 1; shard_slot(shard, next)->ref; next++) {
        if (((next - shard_slot(shard, next)->hash) & mask) >= ((next - hole) & mask)) {
            *shard_slot(shard, hole) = *shard_slot(shard, next);
            hole = next;
        }
    }
    *shard_slot(shard, hole) = (Slot){0};
    shard->count--;
}

static void grow_if_nearly_full(const Table *table, Shard *shard)
{
    if (atomic_exchange_explicit(&shard->locked, true, memory_order_acquire))
        return;
    if (shard->count > shard->mask / 32 * 23)
        shard_grow(shard, table->budget);
    table_unlock(table, shard);
}

/* A long wait means that the shard is growing. Shards fill evenly, so the others are about to, and
 * would each hold up every thread in turn. */
void shard_wait(const Table *table, Shard *shard)
{
    enum { SHORT_WAIT = SPINS_BEFORE_YIELDING + 8 };
    uint32_t index = (uint32_t)(shard - table->shards);
    for (unsigned turn = 0; atomic_load_explicit(&shard->locked, memory_order_relaxed); turn++) {
        if (turn > SHORT_WAIT && turn - SHORT_WAIT <= table->shard_mask)
            grow_if_nearly_full(table,
                                &table->shards[(index + turn - SHORT_WAIT) & table->shard_mask]);
        else
            spin(turn);
    }
}
