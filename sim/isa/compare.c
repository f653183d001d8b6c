// The forms of compare.def.
#include "sim/isa/vector.h"
#include <math.h>

// Signalling NaN is 0 and quiet NaN is 1; 2 to 9 run from -infinity to +infinity.
INLINE unsigned float_class(U64 bits, unsigned exponent_bits, unsigned mantissa_bits) {
  U64 exponent = bits >> mantissa_bits & low_bits(exponent_bits), mantissa = bits & low_bits(mantissa_bits);
  bool special = exponent == low_bits(exponent_bits);
  if (special && mantissa) return mantissa >> (mantissa_bits - 1);
  unsigned size = special ? 3 : exponent ? 2 : mantissa != 0;
  return bits >> (exponent_bits + mantissa_bits) & 1 ? 5 - size : 6 + size;
}

#define COMPARISON(T) NONE, T, T, NONE
#define COMPARE_FLOATS(names, test) FLOATS_WITH(GIVES_MASK, names, COMPARISON, flag = (test))
#define COMPARE_INTEGERS(names, test)                                                                                  \
  INTEGERS_WITH(GIVES_MASK, names, COMPARISON, flag = (test))                                                          \
  SHAPED(u64, names, "u64", GIVES_MASK, COMPARISON(U64), flag = (test))                                                \
  SHAPED(i64, names, "i64", GIVES_MASK, COMPARISON(I64), flag = (test))

#define TABLE COMPARE_OPERATIONS
#define ROWS "sim/isa/compare.def"
#include "sim/isa/vector_table.inc"
