// RUN: %device -O2 --offload-arch=gfx942 -Rpass=crosswarp %s 2>%t | FileCheck --implicit-check-not=v_mul_ %s
// RUN: grep -q 'one multiplication gives both halves' %t
// RUN: %device -O2 --offload-arch=gfx942 -DCROSSWARP_OPTIONS=join-products=off %s | FileCheck --check-prefix=OFF %s

// CHECK: v_mad_u64_u32
// OFF: v_mul_hi_u32
extern "C" __global__ void both_halves(uint2 *numbers) {
  uint2 factors = numbers[threadIdx.x];
  numbers[threadIdx.x] = make_uint2(__umulhi(factors.x, factors.y), factors.y * factors.x);
}
