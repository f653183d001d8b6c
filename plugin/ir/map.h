// A map from pointers to numbers, in the unit's memory.
#pragma once
#include "plugin/ir/ir.h"

typedef struct {
  const void *key;
  int value;
} MapEntry;

typedef struct {
  MapEntry *entries;
  size_t count, capacity;
} Map;

enum { NOT_FOUND = -1 };

void map_put(Unit *unit, Map *map, const void *key, int value);
int map_get(const Map *map, const void *key);
static inline bool map_has(const Map *map, const void *key) { return map_get(map, key) != NOT_FOUND; }
