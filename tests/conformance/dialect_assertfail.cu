// __assertfail is the device system call behind assert (PTX interoperability guide). A program declares it itself.
#include <cstddef>
extern "C" __device__ void __assertfail(const void *, const void *, unsigned, const void *, size_t);
__global__ void k(int bad) {
  if (bad) __assertfail("bad", "file", 1, "k", 1);
}
int main() {
  k<<<1, 1>>>(0);
  return cudaDeviceSynchronize();
}
