// Keeps answers on disk. Whatever goes wrong here only costs a compile.
#pragma once
#include "loadable/compiler/job.h"
#include <stdint.h>
#include <time.h>

typedef struct {
  int folder; // Negative if there is no cache.
  Message key;
  const char *name;
  struct timespec opened;
} Cache;

Cache open_cache(const Job *job);
bool find_answer(const Cache *cache, Message *answer);
void keep_answer(const Cache *cache, const Job *job);

// FNV-1a.
uint64_t hash_of(const char *bytes, size_t size);
