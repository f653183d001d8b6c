// The functions with which the plugin repairs expressions that only nvcc takes. A template's other instances call them
// too, so each leaves alone what needs no repair.
#pragma once
#include <crosswarp/qualifiers.h>
#include <crosswarp/traits.h>

#define __CROSSWARP_REPAIR __host__ __device__ __forceinline__

template <class T> __CROSSWARP_REPAIR T __crosswarp_as_number(T value) { return value; }
template <class T> __CROSSWARP_REPAIR __UINTPTR_TYPE__ __crosswarp_as_number(T *pointer) {
  return (__UINTPTR_TYPE__)pointer;
}

template <class T> struct __crosswarp_bytes {
  struct alignas(T) array {
    unsigned char bytes[sizeof(T)];
  };
  using word = typename __crosswarp_traits::conditional<sizeof(T) <= sizeof(int), unsigned, unsigned long>::type;
  using type = typename __crosswarp_traits::conditional<sizeof(T) <= sizeof(long), word, array>::type;
};

template <class T>
__CROSSWARP_REPAIR typename __crosswarp_traits::enable_if<!__crosswarp_traits::of<T>::is_class,
                                                          typename __crosswarp_traits::of<const T>::decayed>::type
__crosswarp_as_bytes(const T &value) {
  return value;
}

template <class T>
__CROSSWARP_REPAIR
    typename __crosswarp_traits::enable_if<__crosswarp_traits::of<T>::is_class, __crosswarp_bytes<T>>::type::type
    __crosswarp_as_bytes(const T &object) {
  typename __crosswarp_bytes<T>::type bytes = {};
  __builtin_memcpy(&bytes, (const void *)__builtin_addressof(object), sizeof(T));
  return bytes;
}

// The first parameter is a pointer to the type with which the array's declaration starts.
template <class Pointer> __CROSSWARP_REPAIR void __crosswarp_fill(void *array, __SIZE_TYPE__ bytes) {
  static_assert(__is_trivially_constructible(typename __crosswarp_traits::of<Pointer>::pointee),
                "crosswarp: an array of a variable size takes a list only for a plain type; use std::vector");
  __builtin_memset(array, 0, bytes);
}

template <class Pointer, class T, __SIZE_TYPE__ Count>
__CROSSWARP_REPAIR void __crosswarp_fill(T *array, __SIZE_TYPE__ bytes,
                                         const typename __crosswarp_traits::of<T>::unqualified (&first)[Count]) {
  __crosswarp_fill<Pointer>(array, bytes);
  __builtin_memcpy(array, first, bytes < sizeof first ? bytes : sizeof first);
}

#undef __CROSSWARP_REPAIR
