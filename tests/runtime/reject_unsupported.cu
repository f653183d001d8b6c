// error on line 9: crosswarp does not support cudaGraphicsUnregisterResource: there is no graphics interop
// error on line 10: crosswarp does not support cuLinkDestroy
#include <cuda.h>

// A library may name what we lack in code that the program never uses.
inline cudaError_t unused() { return cudaDeviceGetNvSciSyncAttributes(nullptr, 0, 0); }

int main() {
  cudaGraphicsUnregisterResource(nullptr);
  cuLinkDestroy(nullptr);
}
