; Eight blocks of four waves need eight waves on each of four SIMDs.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-register-hints %s | FileCheck %s

@text = private constant [21 x i8] c"crosswarp.min_blocks\00"
@arguments = private constant { i32 } { i32 8 }
@llvm.global.annotations = appending global [1 x { ptr, ptr, ptr, i32, ptr }]
  [{ ptr, ptr, ptr, i32, ptr } { ptr @kernel, ptr @text, ptr null, i32 0, ptr @arguments }], section "llvm.metadata"

; CHECK: "amdgpu-waves-per-eu"="8"
define amdgpu_kernel void @kernel() "amdgpu-flat-work-group-size"="1,256" {
  ret void
}
