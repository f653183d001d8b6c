// Valid for CUDA 12.6, the version that crosswarp reports. The branch is chosen as projects choose it.
// Parses only with the plugin.
#include <cub/cub.cuh>
#include <cuda_runtime.h>
#include <thrust/functional.h>
#if CUDART_VERSION < 13000
using Add = cub::Sum;
using Same = thrust::identity<int>;
#else
using Add = cuda::std::plus<>;
using Same = cuda::std::identity;
#endif
__global__ void k(int *o) { *o = Add()(Same()(*o), 1); }
