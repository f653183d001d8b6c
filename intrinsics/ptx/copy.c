// cp.async, made at once. Only the first `present` bytes may be read; the rest become zeros.
#include <stdint.h>

#define SHARED __attribute__((address_space(3)))
#define GLOBAL __attribute__((address_space(1)))

typedef uint32_t Bytes4 __attribute__((may_alias));
typedef uint32_t Bytes8 __attribute__((ext_vector_type(2), may_alias));
typedef uint32_t Bytes16 __attribute__((ext_vector_type(4), may_alias));

static void copy_part(SHARED char *to, const GLOBAL char *from, unsigned present, unsigned size) {
  if (present >= size) return;
#pragma clang loop unroll(disable) vectorize(disable)
  for (unsigned i = 0; i < present; i++) to[i] = from[i];
}

#define DEFINE_COPY(size)                                                                                              \
  __attribute__((always_inline)) void __crosswarp_copy_to_shared##size(                                                \
      SHARED Bytes##size *to, const GLOBAL Bytes##size *from, unsigned present) {                                      \
    *to = present >= (size) ? *from : (Bytes##size){0};                                                                \
    copy_part((SHARED char *)to, (const GLOBAL char *)from, present, size);                                            \
  }

DEFINE_COPY(4)
DEFINE_COPY(8)
DEFINE_COPY(16)
