// The load of cp.async. Only the first `present` bytes may be read; the rest become zeros.
#include <stdint.h>

#define GLOBAL __attribute__((address_space(1)))

static uint64_t load_bytes(const GLOBAL uint8_t *from, int count) {
  uint64_t bytes = 0;
#pragma clang loop unroll(disable) vectorize(disable)
  for (int i = count < 8 ? count : 8; i-- > 0;) bytes = bytes << 8 | from[i];
  return bytes;
}

typedef uint32_t Bytes4 __attribute__((ext_vector_type(1), may_alias));
typedef uint32_t Bytes8 __attribute__((ext_vector_type(2), may_alias));
typedef uint32_t Bytes16 __attribute__((ext_vector_type(4), may_alias));

#define DEFINE_LOAD(size, ...)                                                                                         \
  __attribute__((always_inline)) Bytes##size __crosswarp_load_for_copy##size(const GLOBAL void *from,                  \
                                                                             unsigned present) {                       \
    if (present >= (size)) return *(const GLOBAL Bytes##size *)from;                                                   \
    const uint64_t low = load_bytes(from, (int)present),                                                               \
                   high = (size) > 8 ? load_bytes((const GLOBAL uint8_t *)from + 8, (int)present - 8) : 0;             \
    return __builtin_shufflevector((Bytes16){low, low >> 32, high, high >> 32}, (Bytes16){0}, __VA_ARGS__);            \
  }

DEFINE_LOAD(4, 0)
DEFINE_LOAD(8, 0, 1)
DEFINE_LOAD(16, 0, 1, 2, 3)
