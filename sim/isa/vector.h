// What the tables of vector operations are made with. A row gives the value of one lane from `a`, `b` and `c`.
#pragma once
#include "sim/isa/tables.h"

Decode decode_vector;
Run run_vector;
// Reads the DPP modifiers, if there are any.
bool decode_lane_pattern(const Syntax *syntax, Instruction *in);

typedef F64 F16;
typedef F32 MIXED;
typedef U16 H16, B16;
typedef U64 D64;
typedef U32 NONE, I16X2, H16X2, B16X2;

// Registers hold bits; a row sees and gives values of its types.
#define AS_VALUE(T, bits) _Generic((T)0, F32: bits_f32((U32)(bits)), F64: bits_f64(bits), default: (T)(bits))
#define AS_BITS(value) _Generic(value, F32: f32_bits((F32)(value)), F64: f64_bits((F64)(value)), default: (U64)(value))
#define LANE(T, row, i) AS_VALUE(T, (row)[i] | (sizeof(T) == 8 ? (U64)(row)[(i) + MAX_LANES] << 32 : 0))

#define PASTE(a, b) a##b
#define KERNEL_NAME(tag, line) PASTE(tag##_on_line_, line)

// A row may read and set `flag`, its lane's bit of the masks.
#define DEFINE_KERNEL(tag, D, A, B, C, ...)                                                                            \
  VECTORISED static U32 KERNEL_NAME(tag, __LINE__)(U32 * result, const U32 *row_a, const U32 *row_b, const U32 *row_c, \
                                                   U32 extra) {                                                        \
    U32 low[KERNEL_LANES], high[KERNEL_LANES], flags = 0;                                                              \
    _Pragma("clang loop unroll_count(1)") for (U32 lane = 0; lane < KERNEL_LANES; lane++) {                            \
      __attribute__((unused)) A a = LANE(A, row_a, lane);                                                              \
      __attribute__((unused)) B b = LANE(B, row_b, lane);                                                              \
      __attribute__((unused)) C c = LANE(C, row_c, lane);                                                              \
      bool flag = extra >> lane & 1;                                                                                   \
      D value = (D)(__VA_ARGS__);                                                                                      \
      low[lane] = (U32)AS_BITS(value);                                                                                 \
      high[lane] = (U32)((U64)AS_BITS(value) >> 32);                                                                   \
      flags |= (U32)flag << lane;                                                                                      \
    }                                                                                                                  \
    if (TYPE_##D != TYPE_NONE) memcpy(result, low, sizeof low);                                                        \
    if (sizeof(D) == 8) memcpy(result + MAX_LANES, high, sizeof high);                                                 \
    return flags;                                                                                                      \
  }

#define DEFINE_ROW(tag, row_names, row_suffix, row_flags, D, A, B, C)                                                  \
  {.names = row_names,                                                                                                 \
   .suffix = row_suffix,                                                                                               \
   .decode = decode_vector,                                                                                            \
   .run = run_vector,                                                                                                  \
   .kernel = KERNEL_NAME(tag, __LINE__),                                                                               \
   .result = TYPE_##D,                                                                                                 \
   .sources = {TYPE_##A, TYPE_##B, TYPE_##C},                                                                          \
   .flags = (row_flags)},

// The forms of a row. vector_table.inc gives KERNEL and ROW their meanings.
#define TYPED(tag, names, suffix, flags, D, A, B, C, ...)                                                              \
  KERNEL(tag, D, A, B, C, __VA_ARGS__) ROW(tag, names, suffix, flags, D, A, B, C)
#define FLAGGED(names, flags, D, A, B, C, ...) TYPED(lanes, names, "", flags, D, A, B, C, __VA_ARGS__)
#define OP1(names, D, A, ...) FLAGGED(names, 0, D, A, NONE, NONE, __VA_ARGS__)
#define OP2(names, D, A, B, ...) FLAGGED(names, 0, D, A, B, NONE, __VA_ARGS__)
#define OP3(names, D, A, B, C, ...) FLAGGED(names, 0, D, A, B, C, __VA_ARGS__)

// A row for several types takes a shape, which lists the types of the result and the sources.
#define UNARY(T) T, T, NONE, NONE
#define BINARY(T) T, T, T, NONE
#define TERNARY(T) T, T, T, T
#define SHAPED(...) TYPED(__VA_ARGS__)
#define SHAPED_ROW(...) ROW(__VA_ARGS__)
#define FLOATS_WITH(flags, names, shape, ...)                                                                          \
  SHAPED(f32, names, "f32", flags, shape(F32), __VA_ARGS__)                                                            \
  SHAPED(f64, names, "f64", flags, shape(F64), __VA_ARGS__) SHAPED_ROW(f64, names, "f16", flags, shape(F16))
#define INTEGERS_WITH(flags, names, shape, ...)                                                                        \
  SHAPED(u16, names, "u16", flags, shape(U16), __VA_ARGS__)                                                            \
  SHAPED(i16, names, "i16", flags, shape(I16), __VA_ARGS__)                                                            \
  SHAPED(u32, names, "u32", flags, shape(U32), __VA_ARGS__) SHAPED(i32, names, "i32", flags, shape(I32), __VA_ARGS__)
#define FLOATS(...) FLOATS_WITH(0, __VA_ARGS__)
#define INTEGERS(...) INTEGERS_WITH(0, __VA_ARGS__)
