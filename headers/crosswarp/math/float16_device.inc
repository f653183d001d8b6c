// What a 16-bit float has on the device alone: fused multiply-add, functions, shuffles, loads and atomics.
// See float16.inc.

#define __CROSSWARP_DEVICE_INLINE inline __attribute__((__always_inline__)) __device__

#ifdef __CROSSWARP_NATIVE_ARITHMETIC
#define __CROSSWARP_FMA(name, Type, Native)                                                                            \
  __CROSSWARP_DEVICE_INLINE Type name(Type __a, Type __b, Type __c) {                                                  \
    return __builtin_bit_cast(Type, __builtin_elementwise_fma(__builtin_bit_cast(Native, __a),                         \
                                                              __builtin_bit_cast(Native, __b),                         \
                                                              __builtin_bit_cast(Native, __c)));                       \
  }
__CROSSWARP_FMA(__hfma, __Scalar, _Float16)
__CROSSWARP_FMA(__hfma2, __Pair, __crosswarp_f16x2)
#undef __CROSSWARP_FMA
#else
extern "C" __device__ unsigned short __CROSSWARP_CODED(, _fma)(unsigned short, unsigned short, unsigned short);

__CROSSWARP_DEVICE_INLINE __Scalar __hfma(__Scalar __a, __Scalar __b, __Scalar __c) {
  return __ScalarRaw{__CROSSWARP_CODED(, _fma)(__a.__x, __b.__x, __c.__x)};
}

__CROSSWARP_DEVICE_INLINE __Pair __hfma2(__Pair __a, __Pair __b, __Pair __c) {
  return {__hfma(__a.x, __b.x, __c.x), __hfma(__a.y, __b.y, __c.y)};
}
#endif

#define __CROSSWARP_FMA_FORMS(lanes, Type)                                                                             \
  __CROSSWARP_DEVICE_INLINE Type __hfma##lanes##_sat(Type __a, Type __b, Type __c) {                                   \
    return __crosswarp_clamp(__hfma##lanes(__a, __b, __c));                                                            \
  }                                                                                                                    \
  __CROSSWARP_DEVICE_INLINE Type __hfma##lanes##_relu(Type __a, Type __b, Type __c) {                                  \
    return __hmax##lanes##_nan(__hfma##lanes(__a, __b, __c), Type());                                                  \
  }

__CROSSWARP_FMA_FORMS(, __Scalar)
__CROSSWARP_FMA_FORMS(2, __Pair)

// a * b + c, with each pair read as a complex number.
__CROSSWARP_DEVICE_INLINE __Pair __hcmadd(__Pair __a, __Pair __b, __Pair __c) {
  return __hfma2({__hneg(__a.y), __a.y}, {__b.y, __b.x}, __hfma2({__a.x, __a.x}, __b, __c));
}

#define __CROSSWARP_FUNCTION(name, body)                                                                               \
  extern "C" __device__ unsigned short __CROSSWARP_CODED(, _##body)(unsigned short);                                   \
  __CROSSWARP_DEVICE_INLINE __Scalar h##name(__Scalar __a) {                                                           \
    return __ScalarRaw{__CROSSWARP_CODED(, _##body)(__a.__x)};                                                         \
  }                                                                                                                    \
  __CROSSWARP_DEVICE_INLINE __Pair h2##name(__Pair __a) { return {h##name(__a.x), h##name(__a.y)}; }

__CROSSWARP_FUNCTION(ceil, ceil)
__CROSSWARP_FUNCTION(cos, cos)
__CROSSWARP_FUNCTION(exp, exp)
__CROSSWARP_FUNCTION(exp10, exp10)
__CROSSWARP_FUNCTION(exp2, exp2)
__CROSSWARP_FUNCTION(floor, floor)
__CROSSWARP_FUNCTION(log, log)
__CROSSWARP_FUNCTION(log10, log10)
__CROSSWARP_FUNCTION(log2, log2)
__CROSSWARP_FUNCTION(rcp, rcp)
__CROSSWARP_FUNCTION(rint, rint)
__CROSSWARP_FUNCTION(rsqrt, rsqrt)
__CROSSWARP_FUNCTION(sin, sin)
__CROSSWARP_FUNCTION(sqrt, sqrt)
__CROSSWARP_FUNCTION(tanh, tanh)
__CROSSWARP_FUNCTION(tanh_approx, tanh)
__CROSSWARP_FUNCTION(trunc, trunc)

// `Bits` is the integer of the same size, and `Lane` what a shuffle makes of it.
#define __CROSSWARP_SHUFFLE(Type, Bits, name, Lane)                                                                    \
  __CROSSWARP_DEVICE_INLINE Type name##_sync(unsigned __mask, Type __value, Lane __lane, int __width = 32) {           \
    return __builtin_bit_cast(                                                                                         \
        Type, (Bits)name##_sync(__mask, (unsigned)__builtin_bit_cast(Bits, __value), __lane, __width));                \
  }                                                                                                                    \
  __CROSSWARP_DEVICE_INLINE Type name(Type __value, Lane __lane, int __width = 32) {                                   \
    return __builtin_bit_cast(Type, (Bits)name((unsigned)__builtin_bit_cast(Bits, __value), __lane, __width));         \
  }
#define __CROSSWARP_LOAD(Type, Bits, name)                                                                             \
  __CROSSWARP_DEVICE_INLINE Type name(const Type *__address) {                                                         \
    return __builtin_bit_cast(Type, name(reinterpret_cast<const Bits *>(__address)));                                  \
  }
#define __CROSSWARP_STORE(Type, Bits, name)                                                                            \
  __CROSSWARP_DEVICE_INLINE void name(Type *__address, Type __value) {                                                 \
    name(reinterpret_cast<Bits *>(__address), __builtin_bit_cast(Bits, __value));                                      \
  }
#define __CROSSWARP_MOVES(Type, Bits)                                                                                  \
  __CROSSWARP_SHUFFLE(Type, Bits, __shfl, int)                                                                         \
  __CROSSWARP_SHUFFLE(Type, Bits, __shfl_up, unsigned)                                                                 \
  __CROSSWARP_SHUFFLE(Type, Bits, __shfl_down, unsigned)                                                               \
  __CROSSWARP_SHUFFLE(Type, Bits, __shfl_xor, int)                                                                     \
  __CROSSWARP_LOAD(Type, Bits, __ldg)                                                                                  \
  __CROSSWARP_LOAD(Type, Bits, __ldca)                                                                                 \
  __CROSSWARP_LOAD(Type, Bits, __ldcg)                                                                                 \
  __CROSSWARP_LOAD(Type, Bits, __ldcs)                                                                                 \
  __CROSSWARP_LOAD(Type, Bits, __ldcv)                                                                                 \
  __CROSSWARP_LOAD(Type, Bits, __ldlu)                                                                                 \
  __CROSSWARP_STORE(Type, Bits, __stcg)                                                                                \
  __CROSSWARP_STORE(Type, Bits, __stcs)                                                                                \
  __CROSSWARP_STORE(Type, Bits, __stwb)                                                                                \
  __CROSSWARP_STORE(Type, Bits, __stwt)

__CROSSWARP_MOVES(__Scalar, unsigned short)
__CROSSWARP_MOVES(__Pair, unsigned)

// Clang has no atomics on vectors, so plugin/lower/lower_float16_atomics.c makes these.
extern "C" __device__ unsigned short __CROSSWARP_CODED(atomic_add_, )(void *, unsigned short);
extern "C" __device__ unsigned __CROSSWARP_CODED(atomic_add_, x2)(void *, unsigned);

// Programs bring their own for older GPUs.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
__CROSSWARP_DEVICE_INLINE __Scalar atomicAdd(__Scalar *__address, __Scalar __value) {
  return __ScalarRaw{__CROSSWARP_CODED(atomic_add_, )(__address, __value.__x)};
}
#endif

__CROSSWARP_DEVICE_INLINE __Pair atomicAdd(__Pair *__address, __Pair __value) {
  return __builtin_bit_cast(__Pair,
                            __CROSSWARP_CODED(atomic_add_, x2)(__address, __builtin_bit_cast(unsigned, __value)));
}

#undef __CROSSWARP_DEVICE_INLINE
#undef __CROSSWARP_FMA_FORMS
#undef __CROSSWARP_FUNCTION
#undef __CROSSWARP_SHUFFLE
#undef __CROSSWARP_LOAD
#undef __CROSSWARP_STORE
#undef __CROSSWARP_MOVES
