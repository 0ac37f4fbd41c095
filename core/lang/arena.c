#include "core/lang/arena.h"

#include <string.h>

enum { FIRST_BLOCK = 1024, LARGEST_BLOCK = 1 << 20, ALIGNMENT = 8 };

typedef struct Adopted {
    struct Adopted *next;
    void *object;
    GDestroyNotify destroy;
} Adopted;

struct Arena {
    GPtrArray *blocks;
    char *free;
    size_t left, size;
    Adopted *adopted;
};

Arena *arena_new(void)
{
    Arena *arena = g_new0(Arena, 1);
    arena->blocks = g_ptr_array_new_with_free_func(g_free);
    return arena;
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    for (const Adopted *adopted = arena->adopted; adopted; adopted = adopted->next)
        adopted->destroy(adopted->object);
    g_ptr_array_unref(arena->blocks);
    g_free(arena);
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (MAX(size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->left) {
        arena->left = MAX(size, CLAMP(arena->size, FIRST_BLOCK, LARGEST_BLOCK));
        arena->free = g_malloc0(arena->left);
        g_ptr_array_add(arena->blocks, arena->free);
    }
    void *memory = arena->free;
    arena->free += size;
    arena->left -= size;
    arena->size += size;
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

void *arena_pointers(Arena *arena, const GPtrArray *array)
{
    return arena_copy(arena, array->pdata, array->len * sizeof(void *));
}

char *arena_text(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_text(arena, text, strlen(text));
}

void *arena_adopt(Arena *arena, void *object, GDestroyNotify destroy)
{
    Adopted adopted = {arena->adopted, object, destroy};
    arena->adopted = arena_copy(arena, &adopted, sizeof adopted);
    return object;
}

size_t arena_size(const Arena *arena)
{
    return arena->size;
}
