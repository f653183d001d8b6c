// The fragments of nvcuda::wmma: which there are, and what each thread holds of them.
#pragma once
#include <cuda_bf16.h>
#include <cuda_fp16.h>

enum __crosswarp_element {
#define ELEMENT(constant, name, bits) __crosswarp_element_##name,
#include <crosswarp/matrix/elements.def>
#undef ELEMENT
};

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;

enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

// `__depth` is the k of the shapes in which the type can be a factor, and `__Sum` what its products add up in.
template <class _Tp> struct helper_traits;
#define __CROSSWARP_ELEMENT(Element, Storage, Memory, name, bits, depth, Sum)                                          \
  template <> struct helper_traits<Element> {                                                                          \
    using element_type = Element;                                                                                      \
    using storage_element_type = Storage;                                                                              \
    using fill_argument_type = Storage;                                                                                \
    using __Memory = Memory;                                                                                           \
    using __Sum = Sum;                                                                                                 \
    enum { __code = __crosswarp_element_##name, __bits = (bits), __depth = (depth) };                                  \
  };
__CROSSWARP_ELEMENT(__half, __half, __half, f16, 16, 16, float)
__CROSSWARP_ELEMENT(__nv_bfloat16, __nv_bfloat16, __nv_bfloat16, bf16, 16, 16, float)
__CROSSWARP_ELEMENT(precision::tf32, float, float, tf32, 32, 8, float)
__CROSSWARP_ELEMENT(float, float, float, f32, 32, 0, void)
__CROSSWARP_ELEMENT(double, double, double, f64, 64, 4, double)
__CROSSWARP_ELEMENT(int, int, int, s32, 32, 0, void)
__CROSSWARP_ELEMENT(signed char, signed char, signed char, s8, 8, 16, int)
__CROSSWARP_ELEMENT(unsigned char, unsigned char, unsigned char, u8, 8, 16, int)
__CROSSWARP_ELEMENT(experimental::precision::s4, int, void, s4, 4, 32, int)
__CROSSWARP_ELEMENT(experimental::precision::u4, unsigned, void, u4, 4, 32, int)
__CROSSWARP_ELEMENT(experimental::precision::b1, unsigned, void, b1, 1, 128, int)
#undef __CROSSWARP_ELEMENT

__host__ __device__ constexpr bool __is_shape(int __m, int __n, int __k) {
  return __k == 16  ? __m * __n == 256 && __m >= 8 && __n >= 8
         : __k == 8 ? __m == 16 && __n == 16
                    : (__k == 4 || __k == 32 || __k == 128) && __m == 8 && __n == 8;
}

template <class _Tp> __host__ __device__ constexpr bool __is_accumulator(int __k) {
  return __is_same(_Tp, __half)  ? __k == 16
         : __is_same(_Tp, float) ? __k == 16 || __k == 8
         : __is_same(_Tp, int)   ? __k >= 16
                                 : __is_same(_Tp, double) && __k == 4;
}

template <class _Use, int _M, int _N, int _K, class _Tp, class _Layout = void>
class __attribute__((__aligned__(8))) fragment {
  using __Traits = helper_traits<_Tp>;
  static constexpr bool __is_a = __is_same(_Use, matrix_a), __is_sum = __is_same(_Use, accumulator);

  static_assert(__is_a || __is_sum || __is_same(_Use, matrix_b), "a fragment is matrix_a, matrix_b or accumulator");
  static_assert(__is_shape(_M, _N, _K) && (__is_sum ? __is_accumulator<_Tp>(_K) : _K == __Traits::__depth),
                "wmma has no fragment of this shape and type");
  static_assert(__is_sum ? __is_same(_Layout, void) : __is_same(_Layout, row_major) || __is_same(_Layout, col_major),
                "matrix_a and matrix_b are row_major or col_major, and an accumulator has no layout");
  static_assert(__Traits::__bits >= 8 || __is_a == __is_same(_Layout, row_major),
                "with elements under a byte, matrix_a is row_major and matrix_b is col_major");

public:
  using element_type = _Tp;
  using storage_element_type = typename __Traits::storage_element_type;

  // As on NVIDIA's GPUs, a factor of halves repeats its elements until there are 16.
  enum { num_elements = __is_sum ? _M * _N / 32 : __is_same(_Tp, __half) ? 16 : (__is_a ? _M : _N) * _K / 32 };
  enum { num_storage_elements = __Traits::__bits < 8 ? 1 : int{num_elements} };

  storage_element_type x[num_storage_elements];
};

} // namespace wmma
} // namespace nvcuda
