// A header that marks its functions __host__ __device__ only under __CUDA_ARCH__ works in kernels, as with nvcc.
// Parses only with the plugin.
#include "tests/support/check.h"
#ifdef __CUDA_ARCH__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
BOTH inline int triple(int x) { return 3 * x; }
__global__ void apply(int *out) { out[threadIdx.x] = triple(threadIdx.x); }
int main() {
  int *out = zeroed<int>(8);
  apply<<<1, 8>>>(out);
  finish();
  EQ(out[7], triple(7));
  return verdict();
}
