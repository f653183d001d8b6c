; On RDNA 4 a kernel has a last argument, and facts for the runtime.
; RUN: %opt -mcpu=gfx1201 -passes=crosswarp-describe-launches %s | FileCheck %s

; CHECK: @kernel.launch =
; CHECK: define amdgpu_kernel void @kernel(i32 %0, [2 x i64] %1)
define amdgpu_kernel void @kernel(i32 %count) {
  ret void
}
