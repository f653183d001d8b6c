// The longer formulas of convert.def.
#include "sim/isa/vector.h"
#include <math.h>

// Conversions to integers saturate, and NaN gives 0.
INLINE F64 limit(F64 x, F64 low, F64 high) { return isnan(x) ? 0 : x < low ? low : x > high ? high : x; }

// Without AVX-512 the compiler converts by subtracting, which makes 0 negative when rounding down.
// It does so too for any operand that it knows not to be negative.
INLINE F64 from_unsigned(U32 x) { return (F64)(I32)x + ((I32)x < 0 ? 0x1p32 : 0); }

INLINE U32 pack(U16 low, U16 high) { return low | (U32)high << 16; }
static U16 signed_norm(F64 x) { return (I16)rint(limit(x, -1, 1) * INT16_MAX); }
static U16 unsigned_norm(F64 x) { return (U16)rint(limit(x, 0, 1) * UINT16_MAX); }

static U32 narrow_two(F32 low, F32 high, Format format, Rounding rounding) {
  return narrow(low, format, rounding) | narrow(high, format, rounding) << format_bits(format);
}

static U64 widen_two(U32 codes, Format format) {
  return f32_bits((F32)widen(codes, format)) | (U64)f32_bits((F32)widen(codes >> format_bits(format), format)) << 32;
}

#define EIGHT_BIT(name, variant, format)                                                                               \
  TYPED(widen, "v_cvt_f32_" #name variant, "", 0, F32, U8, NONE, NONE, widen(a, format))                               \
  TYPED(widen_two, "v_cvt_pk_f32_" #name variant, "", 0, U64, U16, NONE, NONE, widen_two(a, format))                   \
  TYPED(narrow_two, "v_cvt_pk_" #name "_f32" variant, "", 0, U16, F32, F32, NONE,                                      \
        narrow_two(a, b, format, ROUND_NEAREST))                                                                       \
  TYPED(random, "v_cvt_sr_" #name "_f32" variant, "", 0, U8, F32, U32, NONE, narrow_randomly(a, b, format))

#define TABLE CONVERT_OPERATIONS
#define ROWS "sim/isa/convert.def"
#include "sim/isa/vector_table.inc"
