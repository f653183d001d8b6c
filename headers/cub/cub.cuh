// All of CUB, with the iterators that CUDA 12's has and CCCL 3 lacks.
#pragma GCC system_header
#include <crosswarp/qualifiers.h>
#include_next <cub/cub.cuh>

#if CUB_VERSION >= 300000 && CROSSWARP_CUDA_VERSION < 13000
#include <cub/iterator/constant_input_iterator.cuh>
#include <cub/iterator/counting_input_iterator.cuh>
#include <cub/iterator/discard_output_iterator.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
#endif
