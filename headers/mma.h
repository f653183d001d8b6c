// Warp matrix functions: nvcuda::wmma. The plugin gives them the meaning of PTX's wmma instructions.
#pragma once
#pragma clang system_header
#define __CUDA_MMA_H__

#ifdef __CUDACC__
#include <crosswarp/matrix/fragment.h>
#include <crosswarp/primitives.h>

// Every int is a constant. `role` is 'a', 'b' or 'c', and `sum` is '+', 's' (saturating), '^' or '&'.
__CROSSWARP_COLLECTIVE void __crosswarp_fragment_load(int __m, int __n, int __k, int __role, int __element,
                                                      int __by_column, void *__fragment, const void *__memory,
                                                      unsigned __stride);
__CROSSWARP_COLLECTIVE void __crosswarp_fragment_store(int __m, int __n, int __k, int __role, int __element,
                                                       int __by_column, const void *__fragment, void *__memory,
                                                       unsigned __stride);
__CROSSWARP_COLLECTIVE void __crosswarp_fragment_multiply(int __m, int __n, int __k, int __sum, int __d_element,
                                                          int __factor_element, int __c_element, void *__d,
                                                          const void *__a, const void *__b, const void *__c);

#define __CROSSWARP_WMMA __device__ __forceinline__

namespace nvcuda {
namespace wmma {

__CROSSWARP_WMMA float __float_to_tf32(float __value) {
  unsigned __bits;
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(__bits) : "f"(__value));
  return __builtin_bit_cast(float, __bits);
}

template <class _Use, int _M, int _N, int _K, class _Tp, class _Layout>
__CROSSWARP_WMMA void fill_fragment(fragment<_Use, _M, _N, _K, _Tp, _Layout> &__fragment,
                                    const typename helper_traits<_Tp>::fill_argument_type &__value) {
  auto __stored = __value;
  if constexpr (helper_traits<_Tp>::__bits < 8) {
    const unsigned __mask = (1U << helper_traits<_Tp>::__bits) - 1;
    __stored = (__value & __mask) * (~0U / __mask);
  }
#pragma unroll
  for (auto &__element : __fragment.x) __element = __stored;
}

template <class _Use, int _M, int _N, int _K, class _Tp, class _Layout>
__CROSSWARP_WMMA void load_matrix_sync(fragment<_Use, _M, _N, _K, _Tp, _Layout> &__fragment,
                                       const typename helper_traits<_Tp>::__Memory *__memory, unsigned __stride) {
  static_assert(!__is_same(_Use, accumulator), "to load an accumulator, pass mem_row_major or mem_col_major");
  __crosswarp_fragment_load(_M, _N, _K, __is_same(_Use, matrix_a) ? 'a' : 'b', helper_traits<_Tp>::__code,
                            __is_same(_Layout, col_major), __fragment.x, __memory, __stride);
}

template <int _M, int _N, int _K, class _Tp>
__CROSSWARP_WMMA void load_matrix_sync(fragment<accumulator, _M, _N, _K, _Tp> &__fragment,
                                       const typename helper_traits<_Tp>::__Memory *__memory, unsigned __stride,
                                       layout_t __layout) {
  if (__layout == mem_row_major)
    __crosswarp_fragment_load(_M, _N, _K, 'c', helper_traits<_Tp>::__code, false, __fragment.x, __memory, __stride);
  else
    __crosswarp_fragment_load(_M, _N, _K, 'c', helper_traits<_Tp>::__code, true, __fragment.x, __memory, __stride);
}

template <int _M, int _N, int _K, class _Tp>
__CROSSWARP_WMMA void store_matrix_sync(typename helper_traits<_Tp>::__Memory *__memory,
                                        const fragment<accumulator, _M, _N, _K, _Tp> &__fragment, unsigned __stride,
                                        layout_t __layout) {
  if (__layout == mem_row_major)
    __crosswarp_fragment_store(_M, _N, _K, 'c', helper_traits<_Tp>::__code, false, __fragment.x, __memory, __stride);
  else
    __crosswarp_fragment_store(_M, _N, _K, 'c', helper_traits<_Tp>::__code, true, __fragment.x, __memory, __stride);
}

template <int _Sum, int _M, int _N, int _K, class _D, class _Tp, class _LayoutA, class _LayoutB, class _C>
__CROSSWARP_WMMA void
__multiply(fragment<accumulator, _M, _N, _K, _D> &__d, const fragment<matrix_a, _M, _N, _K, _Tp, _LayoutA> &__a,
           const fragment<matrix_b, _M, _N, _K, _Tp, _LayoutB> &__b, const fragment<accumulator, _M, _N, _K, _C> &__c) {
  using __Sum = typename helper_traits<_Tp>::__Sum;
  static_assert((__is_same(_D, __Sum) || (__is_same(_D, __half) && __is_same(_Tp, __half))) &&
                    (__is_same(_C, __Sum) || (__is_same(_C, __half) && __is_same(_Tp, __half))),
                "these factors can't add up in this type of accumulator");
  static_assert(__is_same(_Tp, experimental::precision::b1) == (_Sum == '^' || _Sum == '&'),
                "bmma_sync multiplies b1, and mma_sync the other types");
  __crosswarp_fragment_multiply(_M, _N, _K, _Sum, helper_traits<_D>::__code, helper_traits<_Tp>::__code,
                                helper_traits<_C>::__code, __d.x, __a.x, __b.x, __c.x);
}

template <class _D, class _A, class _B, class _C>
__CROSSWARP_WMMA auto mma_sync(_D &__d, const _A &__a, const _B &__b, const _C &__c)
    -> decltype(__multiply<'+'>(__d, __a, __b, __c)) {
  __multiply<'+'>(__d, __a, __b, __c);
}

template <int _M, int _N, int _K, class _A, class _B>
__CROSSWARP_WMMA void mma_sync(fragment<accumulator, _M, _N, _K, int> &__d, const _A &__a, const _B &__b,
                               const fragment<accumulator, _M, _N, _K, int> &__c, bool __saturate) {
  if (__saturate)
    __multiply<'s'>(__d, __a, __b, __c);
  else
    __multiply<'+'>(__d, __a, __b, __c);
}

template <class _A, class _B>
__CROSSWARP_WMMA void bmma_sync(fragment<accumulator, 8, 8, 128, int> &__d, const _A &__a, const _B &__b,
                                const fragment<accumulator, 8, 8, 128, int> &__c,
                                experimental::bmmaBitOp __operation = experimental::bmmaBitOpXOR,
                                experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  if (__operation == experimental::bmmaBitOpXOR)
    __multiply<'^'>(__d, __a, __b, __c);
  else
    __multiply<'&'>(__d, __a, __b, __c);
}

} // namespace wmma
} // namespace nvcuda

#undef __CROSSWARP_WMMA
#endif
