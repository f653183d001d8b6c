// A bump allocator over a list of blocks.
#include "plugin/ir/arena.h"
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Under ASan each allocation is a block of its own, so that an overrun is seen.
#if __has_feature(address_sanitizer)
enum { BLOCK_SIZE = 0, GRANULE = 1 };
#else
enum { BLOCK_SIZE = 64 << 10, GRANULE = alignof(max_align_t) };
#endif

struct ArenaBlock {
  struct ArenaBlock *older;
  size_t used, size;
  alignas(max_align_t) char bytes[];
};

void *arena_alloc(Arena *arena, size_t size) {
  size = (size + GRANULE - 1) / GRANULE * GRANULE;
  struct ArenaBlock *block = arena->newest;
  if (!block || block->size - block->used < size) {
    size_t capacity = size > BLOCK_SIZE ? size : BLOCK_SIZE;
    block = calloc(1, sizeof *block + capacity);
    if (!block) {
      (void)fputs("crosswarp: error: out of memory\n", stderr);
      _Exit(1);
    }
    block->older = arena->newest;
    block->size = capacity;
    arena->newest = block;
  }
  block->used += size;
  return block->bytes + block->used - size;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
  return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  char *text = arena_alloc(arena, size);
  (void)vsnprintf(text, size, format, again);
  va_end(again);
  return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t item_size) {
  // The capacity is the next power of two, so it need not be stored.
  if (count & (count - 1)) return items;
  void *larger = arena_alloc(arena, (count ? 2 * count : 1) * item_size);
  return count ? memcpy(larger, items, count * item_size) : larger;
}

void arena_free(Arena *arena) {
  while (arena->newest) {
    struct ArenaBlock *block = arena->newest;
    arena->newest = block->older;
    free(block);
  }
}
