// A GPU or an option that we don't know is named in an error.
// RUN: not %device --offload-arch=gfx803 %s 2>&1 | FileCheck --check-prefix=GPU %s
// RUN: not %device --offload-arch=gfx1100 -mwavefrontsize64 %s 2>&1 | FileCheck --check-prefix=WAVE %s
// RUN: not %device --offload-arch=gfx942 -DCROSSWARP_OPTIONS=tune-shuffles=on,tune-shufles=off %s 2>&1 | FileCheck --check-prefix=NAME %s
// RUN: not %device --offload-arch=gfx942 -DCROSSWARP_OPTIONS=tune-shuffles=0 %s 2>&1 | FileCheck --check-prefix=VALUE %s

// GPU: error: crosswarp: unknown GPU 'gfx803'; pass --offload-arch with one of {{.*}}gfx942
// GPU: 1 error generated
// WAVE: error: crosswarp: gfx1100 runs CUDA in waves of 32 lanes
// NAME: error: crosswarp: unknown option 'tune-shufles'; the options are tuning, tune-shuffles
// VALUE: error: crosswarp: bad option 'tune-shuffles=0'; write tune-shuffles=on or tune-shuffles=off
__global__ void kernel(int *out) { *out = __shfl_sync(0xffffffffU, *out, 0); }
