// CUDA's atomic functions: relaxed, and atomic for the device, the block (_block) or the system (_system).
#pragma once
#include <crosswarp/qualifiers.h>
#include <vector_types.h>

#define __CROSSWARP_ATOMIC(name, T, builtin, scope)                                                                    \
  __CROSSWARP_DEVICE T name(T *address, T value) { return builtin(address, value, __ATOMIC_RELAXED, scope); }

#define __CROSSWARP_ATOMIC_CAS(name, T, scope)                                                                         \
  __CROSSWARP_DEVICE T name(T *address, T expected, T value) {                                                         \
    __scoped_atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope);   \
    return expected;                                                                                                   \
  }

#define __CROSSWARP_ATOMIC_BITS(T, suffix, scope)                                                                      \
  __CROSSWARP_ATOMIC(atomicMin##suffix, T, __scoped_atomic_fetch_min, scope)                                           \
  __CROSSWARP_ATOMIC(atomicMax##suffix, T, __scoped_atomic_fetch_max, scope)                                           \
  __CROSSWARP_ATOMIC(atomicAnd##suffix, T, __scoped_atomic_fetch_and, scope)                                           \
  __CROSSWARP_ATOMIC(atomicOr##suffix, T, __scoped_atomic_fetch_or, scope)                                             \
  __CROSSWARP_ATOMIC(atomicXor##suffix, T, __scoped_atomic_fetch_xor, scope)

#define __CROSSWARP_ATOMIC_INTEGER(T, suffix, scope)                                                                   \
  __CROSSWARP_ATOMIC_BITS(T, suffix, scope)                                                                            \
  __CROSSWARP_ATOMIC(atomicAdd##suffix, T, __scoped_atomic_fetch_add, scope)                                           \
  __CROSSWARP_ATOMIC(atomicExch##suffix, T, __scoped_atomic_exchange_n, scope)                                         \
  __CROSSWARP_ATOMIC_CAS(atomicCAS##suffix, T, scope)

// Only these overloads, since programs define others (atomicMax for float, atomicAdd for long long) themselves.
#define __CROSSWARP_ATOMIC_SCOPE(suffix, scope, scope_name)                                                            \
  __CROSSWARP_ATOMIC_INTEGER(int, suffix, scope)                                                                       \
  __CROSSWARP_ATOMIC_INTEGER(unsigned, suffix, scope)                                                                  \
  __CROSSWARP_ATOMIC_INTEGER(unsigned long long, suffix, scope)                                                        \
  __CROSSWARP_ATOMIC_BITS(long long, suffix, scope)                                                                    \
  __CROSSWARP_ATOMIC(atomicAdd##suffix, float, __scoped_atomic_fetch_add, scope)                                       \
  __CROSSWARP_ATOMIC(atomicAdd##suffix, double, __scoped_atomic_fetch_add, scope)                                      \
  __CROSSWARP_DEVICE int atomicSub##suffix(int *address, int value) {                                                  \
    return atomicAdd##suffix(address, (int)-(unsigned)value);                                                          \
  }                                                                                                                    \
  __CROSSWARP_DEVICE unsigned atomicSub##suffix(unsigned *address, unsigned value) {                                   \
    return atomicAdd##suffix(address, -value);                                                                         \
  }                                                                                                                    \
  __CROSSWARP_DEVICE float atomicExch##suffix(float *address, float value) {                                           \
    return __builtin_bit_cast(float, atomicExch##suffix((unsigned *)address, __builtin_bit_cast(unsigned, value)));    \
  }                                                                                                                    \
  __CROSSWARP_DEVICE unsigned atomicInc##suffix(unsigned *address, unsigned limit) {                                   \
    return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, scope_name);                                \
  }                                                                                                                    \
  __CROSSWARP_DEVICE unsigned atomicDec##suffix(unsigned *address, unsigned limit) {                                   \
    return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, scope_name);                                \
  }                                                                                                                    \
  __CROSSWARP_ATOMIC_VECTORS(atomicAdd##suffix)

// Each element is atomic by itself, as on NVIDIA.
#if CROSSWARP_CUDA_ARCH >= 900
#define __CROSSWARP_ATOMIC_VECTORS(add)                                                                                \
  __CROSSWARP_DEVICE float2 add(float2 *address, float2 value) {                                                       \
    return {add(&address->x, value.x), add(&address->y, value.y)};                                                     \
  }                                                                                                                    \
  __CROSSWARP_DEVICE float4 add(float4 *address, float4 value) {                                                       \
    return {add(&address->x, value.x), add(&address->y, value.y), add(&address->z, value.z),                           \
            add(&address->w, value.w)};                                                                                \
  }
#else
#define __CROSSWARP_ATOMIC_VECTORS(add)
#endif

__CROSSWARP_ATOMIC_SCOPE(, __MEMORY_SCOPE_DEVICE, "agent")
__CROSSWARP_ATOMIC_SCOPE(_block, __MEMORY_SCOPE_WRKGRP, "workgroup")
__CROSSWARP_ATOMIC_SCOPE(_system, __MEMORY_SCOPE_SYSTEM, "")
__CROSSWARP_ATOMIC_CAS(atomicCAS, unsigned short, __MEMORY_SCOPE_DEVICE)

#undef __CROSSWARP_ATOMIC_VECTORS
#undef __CROSSWARP_ATOMIC_SCOPE
#undef __CROSSWARP_ATOMIC_INTEGER
#undef __CROSSWARP_ATOMIC_BITS
#undef __CROSSWARP_ATOMIC_CAS
#undef __CROSSWARP_ATOMIC
