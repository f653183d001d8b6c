// It compiles only with the release of CUDA in EXPECTED, and with that release's CCCL.
#include <complex>
#include <cub/version.cuh>
#include <thrust/functional.h>

std::complex<float> from_behind_our_header;
thrust::maximum<int> likewise;

#ifdef EXPECTED
static_assert(CUDART_VERSION == EXPECTED && (__CUDACC_VER_MAJOR__ * 1000) + (__CUDACC_VER_MINOR__ * 10) == EXPECTED,
              "");
static_assert(CUB_MAJOR_VERSION == (EXPECTED < 13000 ? 2 : 3) && THRUST_MAJOR_VERSION == CUB_MAJOR_VERSION, "");
#endif
