// Adds the function objects that CUDA 12's Thrust has and CCCL 3 lacks.
#pragma GCC system_header
#include <crosswarp/qualifiers.h>
#include_next <thrust/functional.h>

#if THRUST_VERSION >= 300000 && CROSSWARP_CUDA_VERSION < 13000 && !defined(__CROSSWARP_THRUST_FUNCTIONAL_H)
#define __CROSSWARP_THRUST_FUNCTIONAL_H
THRUST_NAMESPACE_BEGIN
namespace __crosswarp_cuda_12 {
template <class Argument, class Result> struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result> struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

template <class T = void> struct identity : unary_function<T, T> {
  __host__ __device__ constexpr const T &operator()(const T &value) const { return value; }
  __host__ __device__ constexpr T &operator()(T &value) const { return value; }
  __host__ __device__ constexpr T operator()(T &&value) const { return static_cast<T &&>(value); }
};

template <> struct identity<void> {
  using is_transparent = void;
  template <class T> __host__ __device__ constexpr T &&operator()(T &&value) const { return static_cast<T &&>(value); }
};
} // namespace __crosswarp_cuda_12
using namespace __crosswarp_cuda_12;
THRUST_NAMESPACE_END
#endif
