// The option fast-math overrides the file's float modes for one kernel, and for what that kernel calls.
//
// RUN: %device --offload-arch=gfx1100 -O2 -DCROSSWARP_OPTIONS=first:fast-math=on %s | FileCheck %s
// RUN: %device --offload-arch=gfx1100 -O2 -DCROSSWARP_USE_FAST_MATH -DCROSSWARP_OPTIONS=second:fast-math=off %s \
// RUN:   | FileCheck %s

static __device__ float shared_helper(float x, float y) { return std::sin(x) / y; }

// CHECK-LABEL: {{^}}first:
// CHECK-NOT: v_div_fixup_f32
// CHECK: v_sin_f32
// CHECK-NOT: v_div_fixup_f32
extern "C" __global__ void first(float *values) { values[0] = shared_helper(values[1], values[2]); }

// CHECK-LABEL: {{^}}second:
// CHECK-NOT: v_sin_f32
// CHECK: v_div_fixup_f32
// CHECK-NOT: v_sin_f32
extern "C" __global__ void second(float *values) { values[0] = shared_helper(values[1], values[2]); }
