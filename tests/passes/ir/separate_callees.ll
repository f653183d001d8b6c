; A kernel with fast math gets its own copy of a callee, and the other kernel keeps the original.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-separate-callees %s | FileCheck %s

define void @callee() {
  ret void
}

; CHECK-LABEL: @fast(
; CHECK: call void @callee.
define amdgpu_kernel void @fast() "crosswarp-fast-math"="on" {
  call void @callee()
  ret void
}

; CHECK-LABEL: @exact(
; CHECK: call void @callee()
define amdgpu_kernel void @exact() {
  call void @callee()
  ret void
}
