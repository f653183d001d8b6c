// An iterator of CUDA 12's CUB. Where CCCL 3 lacks it, Thrust's does its work.
#pragma GCC system_header
#if __has_include_next(<cub/iterator/constant_input_iterator.cuh>)
#include_next <cub/iterator/constant_input_iterator.cuh>
#elif !defined(__CROSSWARP_CUB_ITERATOR_CONSTANT_INPUT_ITERATOR_CUH)
#define __CROSSWARP_CUB_ITERATOR_CONSTANT_INPUT_ITERATOR_CUH
#include <cub/config.cuh>
#include <thrust/iterator/constant_iterator.h>

CUB_NAMESPACE_BEGIN
namespace __crosswarp_cuda_12 {
template <class Value, class Offset = ptrdiff_t>
using ConstantInputIterator = THRUST_NS_QUALIFIER::constant_iterator<Value, Offset>;
} // namespace __crosswarp_cuda_12
using namespace __crosswarp_cuda_12;
CUB_NAMESPACE_END
#endif
