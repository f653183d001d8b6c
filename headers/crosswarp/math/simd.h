// Integer operations on the bytes or halves of a word: the __v* family, dot products, and the DPX minima and maxima.
#pragma once

#include "../../vector_types.h"

#define __CROSSWARP_SIMD(name, ...)                                                                                    \
  extern "C" __device__ unsigned __##name##2(__VA_ARGS__) noexcept __asm__("__crosswarp_" #name "2");                  \
  extern "C" __device__ unsigned __##name##4(__VA_ARGS__) noexcept __asm__("__crosswarp_" #name "4");
#define __CROSSWARP_SIMD_SIGNS(name)                                                                                   \
  __CROSSWARP_SIMD(name##s, unsigned, unsigned)                                                                        \
  __CROSSWARP_SIMD(name##u, unsigned, unsigned)

__CROSSWARP_SIMD(vabs, unsigned)
__CROSSWARP_SIMD(vabsss, unsigned)
__CROSSWARP_SIMD(vneg, unsigned)
__CROSSWARP_SIMD(vnegss, unsigned)
__CROSSWARP_SIMD(vadd, unsigned, unsigned)
__CROSSWARP_SIMD(vaddss, unsigned, unsigned)
__CROSSWARP_SIMD(vaddus, unsigned, unsigned)
__CROSSWARP_SIMD(vsub, unsigned, unsigned)
__CROSSWARP_SIMD(vsubss, unsigned, unsigned)
__CROSSWARP_SIMD(vsubus, unsigned, unsigned)
__CROSSWARP_SIMD(vhaddu, unsigned, unsigned)
__CROSSWARP_SIMD(vcmpeq, unsigned, unsigned)
__CROSSWARP_SIMD(vcmpne, unsigned, unsigned)
__CROSSWARP_SIMD(vseteq, unsigned, unsigned)
__CROSSWARP_SIMD(vsetne, unsigned, unsigned)
__CROSSWARP_SIMD_SIGNS(vabsdiff)
__CROSSWARP_SIMD_SIGNS(vavg)
__CROSSWARP_SIMD_SIGNS(vmax)
__CROSSWARP_SIMD_SIGNS(vmin)
__CROSSWARP_SIMD_SIGNS(vsad)
__CROSSWARP_SIMD_SIGNS(vcmpge)
__CROSSWARP_SIMD_SIGNS(vcmpgt)
__CROSSWARP_SIMD_SIGNS(vcmple)
__CROSSWARP_SIMD_SIGNS(vcmplt)
__CROSSWARP_SIMD_SIGNS(vsetge)
__CROSSWARP_SIMD_SIGNS(vsetgt)
__CROSSWARP_SIMD_SIGNS(vsetle)
__CROSSWARP_SIMD_SIGNS(vsetlt)

#undef __CROSSWARP_SIMD
#undef __CROSSWARP_SIMD_SIGNS

#define __CROSSWARP_DOT(name, signs, Word, A, B)                                                                       \
  __device__ Word __##name(Word, Word, Word) noexcept __asm__("__crosswarp_" #name "_" #signs);                        \
  inline __attribute__((__always_inline__)) __device__ Word __##name(A __a, B __b, Word __sum) {                       \
    return __##name(__builtin_bit_cast(Word, __a), __builtin_bit_cast(Word, __b), __sum);                              \
  }

// Programs bring their own for older GPUs.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 610
__CROSSWARP_DOT(dp4a, ss, int, char4, char4)
__CROSSWARP_DOT(dp4a, uu, unsigned, uchar4, uchar4)
__CROSSWARP_DOT(dp2a_lo, ss, int, short2, char4)
__CROSSWARP_DOT(dp2a_lo, uu, unsigned, ushort2, uchar4)
__CROSSWARP_DOT(dp2a_hi, ss, int, short2, char4)
__CROSSWARP_DOT(dp2a_hi, uu, unsigned, ushort2, uchar4)
#endif

#undef __CROSSWARP_DOT

// DPX works on the host too. `Lanes` is how a word is read, and `Wrapping` is the same without a sign.
typedef short __crosswarp_s16x2 __attribute__((__ext_vector_type__(2)));
typedef unsigned short __crosswarp_u16x2 __attribute__((__ext_vector_type__(2)));

#define __CROSSWARP_DPX(order, type, Word, Lanes, Wrapping)                                                            \
  __CROSSWARP_MATH_INLINE Word __crosswarp_##order##_##type(Word __a, Word __b) {                                      \
    return __builtin_bit_cast(                                                                                         \
        Word, __builtin_elementwise_##order(__builtin_bit_cast(Lanes, __a), __builtin_bit_cast(Lanes, __b)));          \
  }                                                                                                                    \
  __CROSSWARP_MATH_INLINE Word __vi##order##3_##type(Word __a, Word __b, Word __c) {                                   \
    return __crosswarp_##order##_##type(__crosswarp_##order##_##type(__a, __b), __c);                                  \
  }                                                                                                                    \
  __CROSSWARP_MATH_INLINE Word __viadd##order##_##type(Word __a, Word __b, Word __c) {                                 \
    const Wrapping __sum = __builtin_bit_cast(Wrapping, __a) + __builtin_bit_cast(Wrapping, __b);                      \
    return __crosswarp_##order##_##type(__builtin_bit_cast(Word, __sum), __c);                                         \
  }
#define __CROSSWARP_DPX_RELU(order, type, Word)                                                                        \
  __CROSSWARP_MATH_INLINE Word __vi##order##_##type##_relu(Word __a, Word __b) {                                       \
    return __crosswarp_max_##type(__crosswarp_##order##_##type(__a, __b), 0);                                          \
  }                                                                                                                    \
  __CROSSWARP_MATH_INLINE Word __vi##order##3_##type##_relu(Word __a, Word __b, Word __c) {                            \
    return __crosswarp_max_##type(__vi##order##3_##type(__a, __b, __c), 0);                                            \
  }                                                                                                                    \
  __CROSSWARP_MATH_INLINE Word __viadd##order##_##type##_relu(Word __a, Word __b, Word __c) {                          \
    return __crosswarp_max_##type(__viadd##order##_##type(__a, __b, __c), 0);                                          \
  }
#define __CROSSWARP_DPX_CHOICE(order, sign, Word)                                                                      \
  __CROSSWARP_MATH_INLINE Word __vib##order##_##sign##32(Word __a, Word __b, bool *__chose_a) {                        \
    const Word __chosen = __crosswarp_##order##_##sign##32(__a, __b);                                                  \
    *__chose_a = __chosen == __a;                                                                                      \
    return __chosen;                                                                                                   \
  }                                                                                                                    \
  __CROSSWARP_MATH_INLINE unsigned __vib##order##_##sign##16x2(unsigned __a, unsigned __b, bool *__high_chose_a,       \
                                                               bool *__low_chose_a) {                                  \
    const unsigned __chosen = __crosswarp_##order##_##sign##16x2(__a, __b);                                            \
    *__high_chose_a = (__chosen ^ __a) >> 16 == 0;                                                                     \
    *__low_chose_a = (__chosen ^ __a) << 16 == 0;                                                                      \
    return __chosen;                                                                                                   \
  }
#define __CROSSWARP_DPX_ORDER(order)                                                                                   \
  __CROSSWARP_DPX(order, s32, int, int, unsigned)                                                                      \
  __CROSSWARP_DPX(order, u32, unsigned, unsigned, unsigned)                                                            \
  __CROSSWARP_DPX(order, s16x2, unsigned, __crosswarp_s16x2, __crosswarp_u16x2)                                        \
  __CROSSWARP_DPX(order, u16x2, unsigned, __crosswarp_u16x2, __crosswarp_u16x2)                                        \
  __CROSSWARP_DPX_RELU(order, s32, int)                                                                                \
  __CROSSWARP_DPX_RELU(order, s16x2, unsigned)                                                                         \
  __CROSSWARP_DPX_CHOICE(order, s, int)                                                                                \
  __CROSSWARP_DPX_CHOICE(order, u, unsigned)

__CROSSWARP_DPX_ORDER(max)
__CROSSWARP_DPX_ORDER(min)

#undef __CROSSWARP_DPX
#undef __CROSSWARP_DPX_RELU
#undef __CROSSWARP_DPX_CHOICE
#undef __CROSSWARP_DPX_ORDER
