// Common operations are the instructions that one would write by hand, and each float mode shortens what it should.
//
// RUN: %device --offload-arch=gfx942 -O2 %s | grep -E '^(\w+:|\s+v_)' | grep -v v_mov > %t
// RUN: FileCheck %s --check-prefixes=CHECK,EXACT < %t
// RUN: %device --offload-arch=gfx942 -O2 -DCROSSWARP_USE_FAST_MATH %s | grep -E '^(\w+:|\s+v_)' | grep -v v_mov > %t
// RUN: FileCheck %s --check-prefixes=CHECK,FAST < %t
// RUN: %device --offload-arch=gfx942 -O2 -DCROSSWARP_USE_FAST_MATH -DCROSSWARP_PREC_DIV=1 %s \
// RUN:   | FileCheck %s --check-prefix=OVERRIDE --implicit-check-not=__crosswarp_mode
#include <cuda_fp16.h>

// Operands come from vector registers, at no cost in vector instructions.
#define KERNEL(name, T, expression)                                                                                    \
  extern "C" __global__ void name(T *out, const volatile unsigned *in) {                                               \
    [[maybe_unused]] const T x = __builtin_bit_cast(T, +in[0]), y = __builtin_bit_cast(T, +in[1]);                     \
    *out = expression;                                                                                                 \
  }

// CHECK-LABEL: cast:
// CHECK-NEXT: v_cvt_i32_f32
KERNEL(cast, int, int(__int_as_float(x)))

// CHECK-NEXT: nearest:
// CHECK-NEXT: v_rndne_f32
// CHECK-NEXT: v_cvt_u32_f32
KERNEL(nearest, unsigned, __float2uint_rn(__uint_as_float(x)))

// CHECK-NEXT: saturate:
// CHECK-NEXT: v_add_f32{{.*}} clamp
KERNEL(saturate, float, __saturatef(x + y))

// CHECK-NEXT: integers:
// CHECK-NEXT: v_mul_i32_i24
// CHECK-NEXT: v_perm_b32
// CHECK-NEXT: v_dot4
// CHECK-NEXT: v_bcnt_u32_b32
KERNEL(integers, int, __popc(__dp4a(int(__byte_perm(__mul24(x, y), y, 0x6240)), x, y)))

// CHECK-NEXT: pairs:
// CHECK-NEXT: v_pk_fma_f16
// CHECK-NEXT: v_pk_mul_f16
// CHECK-NEXT: v_pk_add_f16
KERNEL(pairs, half2, __hmul2_rn(x *y + x, y) + x)

// CHECK-NEXT: sine:
// CHECK-NEXT: v_mul_f32
// CHECK-NEXT: v_sin_f32
KERNEL(sine, float, __sinf(x))

// CHECK-NEXT: square:
// EXACT-NEXT: v_mul_f32
KERNEL(square, float, powf(x, 2))

// EXACT-NEXT: exponential:
// EXACT: v_ldexp_f32
// FAST-LABEL: exponential:
// FAST-NEXT: v_mul_f32
// FAST-NEXT: v_exp_f32
KERNEL(exponential, float, std::exp(x))

// EXACT-LABEL: quotient:
// EXACT: v_div_fixup_f32
// FAST-NEXT: quotient:
// FAST-NEXT: v_rcp_f32
// FAST-NEXT: v_mul_f32
// OVERRIDE-LABEL: quotient:
// OVERRIDE: v_div_fixup_f32
// OVERRIDE-LABEL: inverse_root:
KERNEL(quotient, float, x / y)

// FAST-NEXT: inverse_root:
// FAST-NEXT: v_rsq_f32
// FAST-NOT: v_
KERNEL(inverse_root, float, 1 / sqrtf(x))
