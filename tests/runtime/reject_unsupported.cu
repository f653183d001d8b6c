#include <cuda.h>

// A library may name what we lack in code that the program never uses.
inline cudaError_t unused() { return cudaDeviceGetNvSciSyncAttributes(nullptr, 0, 0); }

int main() {
  // error below: crosswarp does not support cudaGraphicsUnregisterResource: there is no graphics interop
  cudaGraphicsUnregisterResource(nullptr);
  cuLinkDestroy(nullptr); // error: crosswarp does not support cuLinkDestroy
}
