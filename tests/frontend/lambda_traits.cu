// nvcc's traits tell the kinds of lambda apart.
// Parses only with the plugin.
#include "tests/support/check.h"

template <class F> __host__ __device__ constexpr int kind(const F &) {
  return __nv_is_extended_device_lambda_closure_type(F) +
         (2 * __nv_is_extended_host_device_lambda_closure_type(const F));
}

template <class T> int kind_in_template() {
  auto add = [] __host__ __device__(T one, T other) { return one + other; };
  return kind(add);
}

template <class F> __global__ void from_device(F given, int *kinds) {
  auto own = [] __device__() {};
  kinds[0] = kind(given), kinds[1] = kind(own);
}

template <class, class> struct Functor {};
// For nvcc's host compiler it is a macro of one argument.
#if defined(__CROSSWARP__) || defined(__CUDA_ARCH__)
static_assert(!__nv_is_extended_device_lambda_closure_type(Functor<int, int>), "");
#endif

int main() {
  auto plain = [] {};
  auto on_device = [] __device__() -> int { return 1; };
  static_assert(__nv_is_extended_device_lambda_with_preserved_return_type(decltype(on_device)), "");
  static_assert(!__nv_is_extended_device_lambda_with_preserved_return_type(decltype(plain)), "");
  EQ(kind(plain), 0);
  EQ(kind(on_device), 1);
  EQ(kind_in_template<float>(), 2);
  int *kinds = zeroed<int>(2);
  from_device<<<1, 1>>>(on_device, kinds);
  finish();
  EQ(kinds[0], 1);
  EQ(kinds[1], 0);
  return verdict();
}
