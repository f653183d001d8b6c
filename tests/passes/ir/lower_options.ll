; The file's options become attributes of its functions.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-options %s | FileCheck %s

; CHECK-NOT: @__crosswarp_options
@__crosswarp_options = constant [16 x i8] c"whole-warps=off\00"

; CHECK: attributes #0 = { "crosswarp-whole-warps"="off"
define amdgpu_kernel void @kernel() {
  ret void
}
