#include <cudnn.h> // error: cudnn.h
#include <npp.h>

namespace network {
struct Layer {
  cudnnHandle_t handle;
};

__global__ void faulty(int *out) { *out = no_such_function(); }

template <class T> __global__ void multiply(T *) { asm volatile("wgmma.fence.sync.aligned;"); }

void run(Layer layer) {
  int status = NPP_SUCCESS;
  cudnnCreate(&layer.handle);
  multiply<int><<<1, 1>>>(nullptr);
}
} // namespace network
