// What generated kernels share with the program that runs them. It is plain C, for the GPU and for the host.
#pragma once

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef unsigned __int128 u128;
typedef signed char i8;
typedef short i16;
typedef int i32;
typedef long long i64;
typedef _Float16 f16;
typedef __bf16 b16;
typedef float f32;
typedef double f64;
typedef u16 u16x2 __attribute__((ext_vector_type(2)));
typedef f16 f16x2 __attribute__((ext_vector_type(2)));
typedef f32 f32x2 __attribute__((ext_vector_type(2)));
typedef u32 u32x16 __attribute__((ext_vector_type(16)));

// The last wave is partly filled on every GPU.
enum { THREADS = 80, INPUTS = 256, OUTPUTS = 32 };

typedef struct {
  u64 integers[INPUTS];
  f64 doubles[INPUTS];
  f32 floats[INPUTS];
  f16 halves[INPUTS];
} Inputs;

typedef void HostKernel(const Inputs *in, u64 *all_outputs, u32 thread);

#ifdef __AMDGPU__
#define KERNEL(name)                                                                                                   \
  __attribute__((amdgpu_kernel, visibility("protected"))) void name(const Inputs *restrict in,                         \
                                                                    u64 *restrict all_outputs)
#define THREAD __builtin_amdgcn_workitem_id_x()
#else
#define KERNEL(name) void name(const Inputs *in, u64 *all_outputs, u32 thread)
#define THREAD thread
#endif

#define HELPER static inline __attribute__((always_inline, unused))

// The sign and payload of a NaN differ between machines.
HELPER u64 bits_of_f16(f16 x) { return x != x ? 1 : __builtin_bit_cast(u16, x); }
HELPER u64 bits_of_b16(b16 x) { return x != x ? 1 : __builtin_bit_cast(u16, x); }
HELPER u64 bits_of_f32(f32 x) { return x != x ? 1 : __builtin_bit_cast(u32, x); }
HELPER u64 bits_of_f64(f64 x) { return x != x ? 1 : __builtin_bit_cast(u64, x); }

// C leaves a conversion that overflows undefined.
HELPER i32 f32_to_i32(f32 x) { return __builtin_fabsf(x) < 0x1p31F ? (i32)x : 7; }
HELPER u32 f32_to_u32(f32 x) { return x >= 0 && x < 0x1p32F ? (u32)x : 7; }
HELPER i64 f32_to_i64(f32 x) { return __builtin_fabsf(x) < 0x1p63F ? (i64)x : 7; }
HELPER i32 f64_to_i32(f64 x) { return __builtin_fabs(x) < 0x1p31 ? (i32)x : 7; }
HELPER u64 f64_to_u64(f64 x) { return x >= 0 && x < 0x1p64 ? (u64)x : 7; }
HELPER i16 f16_to_i16(f16 x) { return x > -32000 && x < 32000 ? (i16)x : 7; }

// So it does with these divisions.
HELPER u32 divisor_u32(u32 x) { return x ? x : 3; }
HELPER u64 divisor_u64(u64 x) { return x ? x : 3; }
HELPER i32 divisor_i32(i32 x) { return x == 0 || x == -1 ? 3 : x; }
HELPER i64 divisor_i64(i64 x) { return x == 0 || x == -1 ? 3 : x; }

#ifdef __AMDGPU__
// LLVM 22 makes (f16)(a * b) a mixed FMA that adds +0, which loses a negative zero and rounds once. On gfx950 it also
// takes (b16)(0 - x) for -x. These hide a value from it.
HELPER f32 opaque(f32 x) {
  __asm__("" : "+v"(x));
  return x;
}
HELPER f64 opaque_double(f64 x) {
  __asm__("" : "+v"(x));
  return x;
}
HELPER f16 fma_f16(f16 a, f16 b, f16 c) { return __builtin_fmaf16(a, b, c); }
#else
HELPER f32 opaque(f32 x) { return x; }
HELPER f64 opaque_double(f64 x) { return x; }
// A host's half FMA may round twice; a double holds enough to round once.
HELPER f16 fma_f16(f16 a, f16 b, f16 c) { return (f16)__builtin_fma(a, b, c); }
#endif

// Callees.
__attribute__((noinline, unused)) static u32 fold(u32 x, u32 depth) {
  return depth ? fold(x * 5 + depth, depth - 1) ^ x << depth : x;
}
__attribute__((noinline, unused)) static u32 twice(u32 x, u32 y) { return 2 * x - y; }
__attribute__((noinline, unused)) static f64 blend(f32 a, f64 b, i16 c, u8 d) { return d & 1 ? a + b : b * c; }
__attribute__((noinline, unused)) static void scatter(u16 *array, u32 index, u32 value) { array[index % 12] += value; }
