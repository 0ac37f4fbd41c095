/* Memory that is freed all at once: the home of trees whose parts point at each other. */
#pragma once

#include <glib.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* The memory is zeroed. */
void *arena_alloc(Arena *arena, size_t size) G_GNUC_MALLOC __attribute__((returns_nonnull));
#define ARENA_NEW(arena, T, count) ((T *)arena_alloc(arena, sizeof(T) * (count)))
void *arena_copy(Arena *arena, const void *data, size_t size);
/* A copy of the array's pointers. */
void *arena_pointers(Arena *arena, const GPtrArray *array);
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Has `destroy` called on `object` when the arena is freed. Returns `object`. */
void *arena_adopt(Arena *arena, void *object, GDestroyNotify destroy);
/* Bytes handed out so far. */
size_t arena_size(const Arena *arena);
