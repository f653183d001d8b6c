// Address spaces, and loads and stores with a cache hint.
#pragma once
#include <crosswarp/qualifiers.h>
#include <vector_types.h>

extern "C" __device__ __attribute__((const)) unsigned __crosswarp_is_constant(const void *address);
// Gives its argument. The plugin marks the load that uses the result.
extern "C" __device__ __attribute__((const)) const void *__crosswarp_read_only(const void *address);

__CROSSWARP_DEVICE unsigned __isShared(const void *address) {
  return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)address);
}
__CROSSWARP_DEVICE unsigned __isLocal(const void *address) {
  return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void *)address);
}
__CROSSWARP_DEVICE unsigned __isConstant(const void *address) { return __crosswarp_is_constant(address); }
__CROSSWARP_DEVICE unsigned __isGlobal(const void *address) {
  return !__isShared(address) && !__isLocal(address) && !__isConstant(address);
}

#ifdef __CUDACC_RTC__
#define __CROSSWARP_REFUSED error // libcu++ has a call there, in a function that is seldom used.
#else
#define __CROSSWARP_REFUSED unavailable
#endif
#define __CROSSWARP_OF_PARAMETERS(way_out)                                                                             \
  __device__                                                                                                           \
  __attribute__((__CROSSWARP_REFUSED("AMD GPUs keep kernel parameters in global or private memory; " way_out)))
__CROSSWARP_OF_PARAMETERS("pass a flag with the pointer instead") unsigned __isGridConstant(const void *address);
__CROSSWARP_OF_PARAMETERS("keep the generic pointer") size_t __cvta_generic_to_grid_constant(const void *address);
__CROSSWARP_OF_PARAMETERS("keep the generic pointer") void *__cvta_grid_constant_to_generic(size_t address);
#undef __CROSSWARP_OF_PARAMETERS
#undef __CROSSWARP_REFUSED

#define __CROSSWARP_ADDRESS_SPACE(name, number, Integer)                                                               \
  __CROSSWARP_DEVICE size_t __cvta_generic_to_##name(const void *address) {                                            \
    return (Integer)(size_t)(const __attribute__((address_space(number))) void *)address;                              \
  }                                                                                                                    \
  __CROSSWARP_DEVICE void *__cvta_##name##_to_generic(size_t address) {                                                \
    return (void *)(__attribute__((address_space(number))) void *)(size_t)(Integer)address;                            \
  }
__CROSSWARP_ADDRESS_SPACE(global, 1, size_t)
__CROSSWARP_ADDRESS_SPACE(shared, 3, unsigned)
__CROSSWARP_ADDRESS_SPACE(constant, 4, size_t)
__CROSSWARP_ADDRESS_SPACE(local, 5, unsigned)
#undef __CROSSWARP_ADDRESS_SPACE

namespace __crosswarp {
// What one instruction loads or stores in place of a T: an integer, or a vector of words.
template <size_t Size> struct bits {
  typedef unsigned type __attribute__((vector_size(Size)));
};
template <> struct bits<1> {
  typedef unsigned char type;
};
template <> struct bits<2> {
  typedef unsigned short type;
};
template <> struct bits<4> {
  typedef unsigned type;
};
template <> struct bits<8> {
  typedef unsigned long long type;
};
typedef bits<16>::type widest;

template <class T> __CROSSWARP_DEVICE T load_whole(const T *address) {
  const auto whole = *(const typename bits<sizeof(T)>::type *)address;
  return __builtin_bit_cast(T, whole);
}

template <class T> __CROSSWARP_DEVICE T load_read_only(const T *address) {
  const auto whole = *(const typename bits<sizeof(T)>::type *)__crosswarp_read_only(address);
  return __builtin_bit_cast(T, whole);
}

template <class T> __CROSSWARP_DEVICE void store_whole(T *address, T value) {
  typedef typename bits<sizeof(T)>::type type;
  *(type *)address = __builtin_bit_cast(type, value);
}

// LLVM's atomics end at 64 bits. A volatile access is coherent too, and stays one instruction.
template <int Scope, class Bits> __CROSSWARP_DEVICE Bits load_bits(const Bits *address) {
  return __scoped_atomic_load_n(address, __ATOMIC_RELAXED, Scope);
}
template <int> __CROSSWARP_DEVICE widest load_bits(const widest *address) { return *(const volatile widest *)address; }

template <int Scope, class Bits> __CROSSWARP_DEVICE void store_bits(Bits *address, Bits value) {
  __scoped_atomic_store_n(address, value, __ATOMIC_RELAXED, Scope);
}
template <int> __CROSSWARP_DEVICE void store_bits(widest *address, widest value) {
  *(volatile widest *)address = value;
}

// Programs use the hints that skip NVIDIA's L1 cache to see what other blocks wrote, so these must be coherent.
template <int Scope, class T> __CROSSWARP_DEVICE T load_coherent(const T *address) {
  return __builtin_bit_cast(T, load_bits<Scope>((const typename bits<sizeof(T)>::type *)address));
}

template <int Scope, class T> __CROSSWARP_DEVICE void store_coherent(T *address, T value) {
  typedef typename bits<sizeof(T)>::type type;
  store_bits<Scope>((type *)address, __builtin_bit_cast(type, value));
}

template <class T> __CROSSWARP_DEVICE T load_once(const T *address) {
  return __builtin_bit_cast(T, __builtin_nontemporal_load((const typename bits<sizeof(T)>::type *)address));
}

template <class T> __CROSSWARP_DEVICE void store_once(T *address, T value) {
  typedef typename bits<sizeof(T)>::type type;
  __builtin_nontemporal_store(__builtin_bit_cast(type, value), (type *)address);
}
} // namespace __crosswarp

#define __CROSSWARP_CACHE_HINTS(T)                                                                                     \
  __CROSSWARP_DEVICE T __ldg(const T *address) { return __crosswarp::load_read_only(address); }                        \
  __CROSSWARP_DEVICE T __ldca(const T *address) { return __crosswarp::load_whole(address); }                           \
  __CROSSWARP_DEVICE T __ldcg(const T *address) { return __crosswarp::load_coherent<__MEMORY_SCOPE_DEVICE>(address); } \
  __CROSSWARP_DEVICE T __ldcv(const T *address) { return __crosswarp::load_coherent<__MEMORY_SCOPE_SYSTEM>(address); } \
  __CROSSWARP_DEVICE T __ldcs(const T *address) { return __crosswarp::load_once(address); }                            \
  __CROSSWARP_DEVICE T __ldlu(const T *address) { return __crosswarp::load_once(address); }                            \
  __CROSSWARP_DEVICE void __stwb(T *address, T value) { __crosswarp::store_whole(address, value); }                    \
  __CROSSWARP_DEVICE void __stcs(T *address, T value) { __crosswarp::store_once(address, value); }                     \
  __CROSSWARP_DEVICE void __stcg(T *address, T value) {                                                                \
    __crosswarp::store_coherent<__MEMORY_SCOPE_DEVICE>(address, value);                                                \
  }                                                                                                                    \
  __CROSSWARP_DEVICE void __stwt(T *address, T value) {                                                                \
    __crosswarp::store_coherent<__MEMORY_SCOPE_SYSTEM>(address, value);                                                \
  }
__CROSSWARP_CACHE_HINTS(char)
__CROSSWARP_CACHE_HINTS(signed char)
__CROSSWARP_CACHE_HINTS(unsigned char)
__CROSSWARP_CACHE_HINTS(short)
__CROSSWARP_CACHE_HINTS(unsigned short)
__CROSSWARP_CACHE_HINTS(int)
__CROSSWARP_CACHE_HINTS(unsigned)
__CROSSWARP_CACHE_HINTS(long)
__CROSSWARP_CACHE_HINTS(unsigned long)
__CROSSWARP_CACHE_HINTS(long long)
__CROSSWARP_CACHE_HINTS(unsigned long long)
__CROSSWARP_CACHE_HINTS(float)
__CROSSWARP_CACHE_HINTS(double)
__CROSSWARP_CACHE_HINTS(char2)
__CROSSWARP_CACHE_HINTS(char4)
__CROSSWARP_CACHE_HINTS(uchar2)
__CROSSWARP_CACHE_HINTS(uchar4)
__CROSSWARP_CACHE_HINTS(short2)
__CROSSWARP_CACHE_HINTS(short4)
__CROSSWARP_CACHE_HINTS(ushort2)
__CROSSWARP_CACHE_HINTS(ushort4)
__CROSSWARP_CACHE_HINTS(int2)
__CROSSWARP_CACHE_HINTS(int4)
__CROSSWARP_CACHE_HINTS(uint2)
__CROSSWARP_CACHE_HINTS(uint4)
__CROSSWARP_CACHE_HINTS(longlong2)
__CROSSWARP_CACHE_HINTS(ulonglong2)
__CROSSWARP_CACHE_HINTS(float2)
__CROSSWARP_CACHE_HINTS(float4)
__CROSSWARP_CACHE_HINTS(double2)
#undef __CROSSWARP_CACHE_HINTS
