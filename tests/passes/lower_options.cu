// Options reach one kernel by attribute or by name, and the name wins.
// RUN: %device -O2 --offload-arch=gfx1100 %s | FileCheck --check-prefixes=CHECK,PLAIN %s
// RUN: %device -O2 --offload-arch=gfx1100 '-DCROSSWARP_OPTIONS=maths::swap<2>:tuning=off,marked:tune-shuffles=on,mar*:max-registers=40' %s | FileCheck --check-prefixes=CHECK,NAMED %s
// RUN: %device -O2 --offload-arch=gfx1100 -DCROSSWARP_OPTIONS=maths::swap:tuning=off,swop:tuning=off %s 2>&1 >/dev/null | FileCheck --check-prefix=UNMATCHED --implicit-check-not=warning: %s
// RUN: not %device --offload-arch=gfx1100 -DMISSPELT %s 2>&1 | FileCheck --check-prefix=MISSPELT %s
// UNMATCHED: warning: crosswarp: no kernel in {{.*}}lower_options.cu matches 'swop'

// CHECK-LABEL: {{^}}_Z6markedPi:
// PLAIN: ds_bpermute
// NAMED: _dpp
__global__ __attribute__((annotate("crosswarp:tune-shuffles=off"))) void marked(int *values) {
  *values = __shfl_xor_sync(0xffffffffU, values[threadIdx.x], 1);
}

// CHECK-LABEL: {{^}}_ZN5maths4swapILi1EEEvPi:
// CHECK: _dpp
// CHECK-LABEL: {{^}}_ZN5maths4swapILi2EEEvPi:
// PLAIN: _dpp
// NAMED: ds_bpermute
namespace maths {
template <int Bits> __global__ void swap(int *values) {
  *values = __shfl_xor_sync(0xffffffffU, values[threadIdx.x], Bits);
}
template __global__ void swap<1>(int *);
template __global__ void swap<2>(int *);
} // namespace maths

#ifdef MISSPELT
// MISSPELT: lower_options.cu:[[#@LINE+1]]:{{.*}} error: crosswarp: bad option 'max-registers=many'
__global__ __attribute__((annotate("crosswarp:max-registers=many"))) void misspelt() {}
#endif
