// Memory that is freed all at once.
#pragma once
#include <stdarg.h>
#include <stddef.h>

typedef struct {
  struct ArenaBlock *newest;
} Arena;

// Zeroed memory. Ends the process with a message when there is none.
void *arena_alloc(Arena *arena, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
__attribute__((format(printf, 2, 3))) char *arena_format(Arena *arena, const char *format, ...);
__attribute__((format(printf, 2, 0))) char *arena_vformat(Arena *arena, const char *format, va_list arguments);
// An array that holds the `count` items of `items` and has room for one more. It must have grown here from empty.
void *arena_grow(Arena *arena, void *items, size_t count, size_t item_size);
void arena_free(Arena *arena);
