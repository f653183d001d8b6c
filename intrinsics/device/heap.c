// Device malloc, over the heap that ROCm's device library and HIP's runtime keep: see heap_layout.h.
#include "headers/crosswarp/runtime/layouts/heap_layout.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct __crosswarp_heap_list List;
typedef struct __crosswarp_heap_entry Entry;
typedef unsigned long long Word;

uint64_t __ockl_dm_alloc(uint64_t size);
void __ockl_dm_dealloc(uint64_t address);

// The plugin defines it. It stays null in code that HIP's own calls have loaded.
extern __attribute__((visibility("protected"), address_space(1))) uintptr_t ledger __asm__(__CROSSWARP_HEAP_LINK);

// CUDA aligns every block to 16 bytes, and that heap some only to 8. The word before our block says where its starts,
// or else, with its lowest bit set, which entry knows that.
enum { LEAST_ALIGNMENT = 16, HAS_ENTRY = 1 };
#define LARGEST_BLOCK (UINT64_C(1) << 46)

// The top of a stack is an entry's address in words, and above that a count of changes. So a thread notices if others
// have taken the entry that it saw, and put it back.
#define ONE_CHANGE (UINT64_C(1) << 45)

static inline Entry *entry_at(Word top) { return (Entry *)(top % ONE_CHANGE * sizeof(Word)); }

static inline Word load(const Word *word) {
  return __scoped_atomic_load_n(word, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
}

static inline void store(Word *word, Word value) {
  __scoped_atomic_store_n(word, value, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

static inline bool replace_top(List *list, Word *top, Word entry) {
  const Word next = (*top / ONE_CHANGE + 1) * ONE_CHANGE + entry / sizeof(Word);
  return __scoped_atomic_compare_exchange_n(&list->spares, top, next, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE,
                                            __MEMORY_SCOPE_DEVICE);
}

// Gives null with no memory. Nothing walks the entries while kernels run, so a new one may be linked last.
static inline Entry *take_entry(List *list) {
  Word top = load(&list->spares);
  while (entry_at(top) && !replace_top(list, &top, load(&entry_at(top)->next_spare))) {
  }
  if (entry_at(top)) return entry_at(top);
  Entry *entry = (Entry *)__ockl_dm_alloc(sizeof *entry);
  if (!entry) return NULL;
  entry->list = list;
  entry->next = __scoped_atomic_exchange_n(&list->entries, (Word)entry, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  return entry;
}

// Gives where the entry's block starts.
static inline uint64_t return_entry(Entry *entry) {
  List *list = entry->list;
  const uint64_t start = entry->block;
  Word top = load(&list->spares);
  entry->block = 0;
  do store(&entry->next_spare, (Word)entry_at(top));
  while (!replace_top(list, &top, (Word)entry));
  return start;
}

// Gives the word to put before the block, or 0 with no memory.
static inline uint64_t enter_in_ledger(uint64_t start) {
  if (!ledger) return start;
  Entry *entry = take_entry((List *)ledger + (start * 0x9e3779b97f4a7c15U >> 32) % __CROSSWARP_HEAP_LISTS);
  if (!entry) return 0;
  entry->block = start;
  return (uint64_t)entry | HAS_ENTRY;
}

void *__crosswarp_allocate(size_t size, size_t alignment) {
  if (alignment < LEAST_ALIGNMENT) alignment = LEAST_ALIGNMENT;
  if (size > LARGEST_BLOCK || alignment > LARGEST_BLOCK || (alignment & (alignment - 1))) return NULL;
  const uint64_t start = __ockl_dm_alloc(size + alignment);
  if (!start) return NULL;
  uint64_t *block = (uint64_t *)((start + alignment) & -alignment);
  block[-1] = enter_in_ledger(start);
  if (block[-1]) return block;
  __ockl_dm_dealloc(start);
  return NULL;
}

void __crosswarp_release(void *memory) {
  if (!memory) return;
  const uint64_t word = ((uint64_t *)memory)[-1];
  __ockl_dm_dealloc(word & HAS_ENTRY ? return_entry((Entry *)(word - HAS_ENTRY)) : word);
}
