// Open addressing with linear probing.
#include "plugin/ir/map.h"

static MapEntry *find(const Map *map, const void *key) {
  size_t at = (uintptr_t)key * 0x9e3779b97f4a7c15U >> 32;
  while (map->entries[at & (map->capacity - 1)].key && map->entries[at & (map->capacity - 1)].key != key) at++;
  return &map->entries[at & (map->capacity - 1)];
}

void map_put(Unit *unit, Map *map, const void *key, int value) {
  if (map->count * 2 >= map->capacity) {
    Map larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 32};
    larger.entries = unit_alloc(unit, larger.capacity, sizeof(MapEntry));
    for (size_t i = 0; i < map->capacity; i++)
      if (map->entries[i].key) *find(&larger, map->entries[i].key) = map->entries[i];
    *map = larger;
  }
  MapEntry *entry = find(map, key);
  map->count += !entry->key;
  *entry = (MapEntry){key, value};
}

int map_get(const Map *map, const void *key) {
  const MapEntry *entry = map->capacity ? find(map, key) : NULL;
  return entry && entry->key ? entry->value : NOT_FOUND;
}
