// A call of a function that we lack draws a warning, and fails when it runs.
// RUN: %cuda --offload-arch=gfx942 -O2 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=NvSci
// RUN: crosswarp-sim --arch gfx942 -- %t
// RUN: not %cuda --offload-arch=gfx942 -Werror=attribute-warning -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: gcc -x c -O2 -I%prefix/include -c %s -o %t.o 2>&1 | FileCheck %s
#include <cuda.h>
#include <cuda_gl_interop.h>

// A library may name what we lack in code that the program never uses.
static inline cudaError_t unused(void) { return cudaDeviceGetNvSciSyncAttributes(NULL, 0, 0); }
int begin_branch(cudaGraphConditionalHandle handle, enum cudaGraphConditionalNodeType type);

int main(void) {
  // CHECK-DAG: unsupported.cu:[[#@LINE+2]]:{{.*}} warning: {{.*}} does not support cudaGraphicsGLRegisterBuffer: there is no graphics
  // STRICT: error: {{.*}} does not support
  if (cudaGraphicsGLRegisterBuffer(NULL, 1, cudaGraphicsRegisterFlagsNone) != cudaErrorNotSupported) return 1;
  if (cudaGetLastError() != cudaErrorNotSupported) return 2;
  // CHECK-DAG: unsupported.cu:[[#@LINE+1]]:{{.*}} warning: {{.*}} does not support cuLogsCurrent
  return cuLogsCurrent(NULL, 0) == CUDA_ERROR_NOT_SUPPORTED ? 0 : 3;
}
