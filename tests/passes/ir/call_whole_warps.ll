; The kernel calls its copy if the width of its block is a multiple of 32.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-call-whole-warps %s | FileCheck %s

; CHECK-LABEL: define amdgpu_kernel void @kernel(
; CHECK: [[WIDTH:%.*]] = call i32 @__crosswarp_block_size(i32 0)
; CHECK: and i32 [[WIDTH]], 31
; CHECK: call void @copy()
define amdgpu_kernel void @kernel() {
  ret void
}

; CHECK: define internal void @copy()
define amdgpu_kernel void @copy() "crosswarp-has-whole-warps"="kernel" {
  ret void
}
