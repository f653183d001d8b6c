// The format is a header, a hash table with linear probing, and the strings that its buckets point to.
#include "loadable/compiler/header_map.h"
#include "loadable/compiler/job.h"
#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct {
  uint32_t magic;
  uint16_t version, reserved;
  uint32_t strings_offset, entry_count, bucket_count, longest_value;
} Header;

// The path is the prefix and then the suffix. A key of 0 marks an empty bucket.
typedef struct {
  uint32_t key, prefix, suffix;
} Bucket;

static uint32_t hash_of(const char *name) {
  uint32_t hash = 0;
  for (; *name; name++) hash += (uint32_t)(*name < 0 ? *name : tolower(*name)) * 13;
  return hash;
}

static uint32_t add_string(Message *strings, const char *text) {
  const uint32_t offset = (uint32_t)strings->size;
  add_bytes(strings, text, strlen(text) + 1);
  return offset;
}

const char *write_header_map(Words names, Words paths) {
  enum { MAGIC = 'h' << 24 | 'm' << 16 | 'a' << 8 | 'p' };
  uint32_t count = 1;
  while (count <= 2 * names.count) count *= 2;
  Bucket *buckets = calloc(count, sizeof *buckets);
  if (!buckets) die("out of memory");
  Message strings = {0}, map = {0};
  const uint32_t nothing = add_string(&strings, "");
  for (size_t i = 0; i < names.count; i++) {
    uint32_t at = hash_of(names.items[i]) % count;
    while (buckets[at].key && strcasecmp(strings.bytes + buckets[at].key, names.items[i]) != 0) at = (at + 1) % count;
    if (buckets[at].key && !equals(strings.bytes + buckets[at].key, names.items[i]))
      die("the headers '%s' and '%s' differ only in case; rename one", strings.bytes + buckets[at].key, names.items[i]);
    if (buckets[at].key) continue;
    buckets[at].key = add_string(&strings, names.items[i]);
    buckets[at].prefix = nothing, buckets[at].suffix = add_string(&strings, paths.items[i]);
  }
  add_bytes(&map, &(Header){MAGIC, 1, 0, sizeof(Header) + count * sizeof(Bucket), names.count, count, 0},
            sizeof(Header));
  add_bytes(&map, buckets, count * sizeof *buckets);
  add_bytes(&map, strings.bytes, strings.size);
  free(buckets);
  return write_file("headers.hmap", map.bytes, map.size);
}
