// Keeps the regions in a tree, and the pinned ones, which may overlap, in a list.
#include "sim/memory/regions.h"
#include "sim/support/support.h"
#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

#include <unistd.h>

enum { MAX_RETIRED = 4096 };
static const U64 MAX_RETIRED_BYTES = 1ULL << 38, NEAR = 1 << 20;

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static void *tree;
static Region *pinned;
static size_t pinned_count;
static _Atomic U64 generation = 1;

// Regions that overlap are equal.
static int compare(const void *left, const void *right) {
  const Region *a = left, *b = right;
  if (a->base < b->base) return b->base - a->base >= a->size ? -1 : 0;
  return a->base - b->base >= b->size;
}

static Region *find_in_tree(U64 base, U64 size) {
  Region **node = tfind(&(Region){.base = base, .size = size}, &tree, compare);
  return node ? *node : NULL;
}

static Region *find_overlap(U64 base, U64 size) {
  Region *found = find_in_tree(base, size);
  if (found) return found;
  for (Region *pin = pinned; pin && pin < pinned + pinned_count; pin++)
    if (compare(pin, &(Region){.base = base, .size = size}) == 0 &&
        (!found || pin->base + pin->size > found->base + found->size))
      found = pin;
  return found;
}

bool region_add(Region region) {
  pthread_rwlock_wrlock(&lock);
  bool added = region.size && (region.kind == REGION_PINNED || !find_in_tree(region.base, region.size));
  if (added && region.kind == REGION_PINNED) {
    pinned = reallocate(pinned, ++pinned_count * sizeof *pinned);
    pinned[pinned_count - 1] = region;
  } else if (added && !tsearch(duplicate(&region, sizeof region), &tree, compare)) {
    fail("out of memory");
  }
  generation++;
  pthread_rwlock_unlock(&lock);
  return added;
}

void region_remove(U64 base, RegionKind kind) {
  pthread_rwlock_wrlock(&lock);
  Region *region = kind == REGION_PINNED ? NULL : find_in_tree(base, 1);
  if (region) tdelete(region, &tree, compare);
  free(region);
  for (size_t i = 0; kind == REGION_PINNED && i < pinned_count; i++) {
    if (pinned[i].base != base) continue;
    memmove(&pinned[i], &pinned[i + 1], (--pinned_count - i) * sizeof *pinned);
    break;
  }
  generation++;
  pthread_rwlock_unlock(&lock);
}

void region_update(const Region *region) {
  pthread_rwlock_wrlock(&lock);
  Region *old = find_in_tree(region->base, 1);
  if (old && old->base == region->base) *old = *region;
  generation++;
  pthread_rwlock_unlock(&lock);
}

bool region_overlapping(U64 base, U64 size, Region *region) {
  pthread_rwlock_rdlock(&lock);
  const Region *found = find_overlap(base, size);
  if (found) *region = *found;
  pthread_rwlock_unlock(&lock);
  return found;
}

bool region_at(U64 address, Region *region) { return region_overlapping(address, 1, region); }

bool region_nearest(U64 address, Region *region) {
  for (U64 reach = 0; reach <= NEAR && reach <= address; reach = reach * 2 + 1)
    if (region_overlapping(address - reach, reach + 1, region) || region_overlapping(address, reach + 1, region))
      return true;
  return false;
}

typedef struct {
  U64 base, start, span;
} Retired;

void region_retire(Region region, U64 start, U64 span) {
  static pthread_mutex_t retiring = PTHREAD_MUTEX_INITIALIZER;
  static Retired retired[MAX_RETIRED];
  static U64 oldest, next, total;

  if (region.file) close(region.file);
  region.freed = true;
  region_update(&region);
  int flags = MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  if (mmap((void *)(uintptr_t)start, span, PROT_READ | PROT_WRITE, flags, -1, 0) == MAP_FAILED) fail("out of memory");
  pthread_mutex_lock(&retiring);
  while (next - oldest == MAX_RETIRED || total > MAX_RETIRED_BYTES) {
    const Retired *forgotten = &retired[oldest++ % MAX_RETIRED];
    region_remove(forgotten->base, REGION_POOL);
    munmap((void *)(uintptr_t)forgotten->start, forgotten->span);
    total -= forgotten->span;
  }
  retired[next++ % MAX_RETIRED] = (Retired){region.base, start, span};
  total += span;
  pthread_mutex_unlock(&retiring);
}

void region_cache_refresh(RegionCache *cache) {
  U64 now = generation;
  if (cache->generation != now) *cache = (RegionCache){.generation = now};
}

// Mappings of virtual memory that touch are one range to a kernel: a single access may lie across their seam.
static void join_later_mappings(Region *region) {
  Region next;
  while (region->kind == REGION_MAPPED && region_at(region->base + region->size, &next) && next.kind == REGION_MAPPED &&
         next.devices == region->devices && next.read_only == region->read_only &&
         next.fine_grained == region->fine_grained)
    region->size += next.size;
}

const Region *region_cached(RegionCache *cache, U64 address) {
  for (const Region *entry = cache->entries; entry < cache->entries + CACHED_REGIONS; entry++)
    if (address - entry->base < entry->size) return entry;
  Region *entry = &cache->entries[cache->next++ % CACHED_REGIONS];
  if (!region_at(address, entry)) return NULL;
  join_later_mappings(entry);
  return entry;
}
