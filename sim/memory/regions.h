// The memory that a GPU may reach. Device addresses are host addresses.
#pragma once
#include "sim/support/numbers.h"

typedef enum {
  REGION_POOL,
  REGION_MANAGED,
  REGION_MAPPED,
  REGION_IMPORTED,
  REGION_PINNED,
  REGION_CODE,
  REGION_RUNTIME
} RegionKind;

static const U32 ALL_DEVICES = ~0U;

typedef struct {
  U64 base, size;
  RegionKind kind;
  U32 devices, read_only; // A bit for each device that may use it, and for each that may only read it.
  bool fine_grained;      // Host memory that stays coherent while a kernel runs.
  bool freed;
  int file;     // That holds it once it is shared with another process, or 0.
  void *detail; // By kind: the CodeObject, the advice, and so on.
} Region;

// False if it overlaps another. Only pinned regions may.
bool region_add(Region region);
void region_remove(U64 base, RegionKind kind);
// Replaces the region that has the same base.
void region_update(const Region *region);
bool region_at(U64 address, Region *region);
bool region_overlapping(U64 base, U64 size, Region *region);
// The region that `address` is in or most likely strayed from, if any is near.
bool region_nearest(U64 address, Region *region);

// Gives back a region's pages but keeps the `span` addresses from `start` a while, so that a stale pointer is
// recognised.
void region_retire(Region region, U64 start, U64 span);

enum { CACHED_REGIONS = 8 };

typedef struct {
  Region entries[CACHED_REGIONS];
  unsigned next;
  U64 generation;
} RegionCache;

// Empties the cache if a region has changed since it was filled.
void region_cache_refresh(RegionCache *cache);
const Region *region_cached(RegionCache *cache, U64 address);
