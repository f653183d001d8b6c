; A listed function gets a body that fails, and others are left to the linker.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-wrong-side %s | FileCheck --implicit-check-not=_ZL22 %s

@_ZL22__crosswarp_wrong_side = internal addrspace(1) constant [16 x i8] c"on_host absent \00"

; CHECK: define internal i32 @on_host()
; CHECK-NEXT: call void @__crosswarp_assert_fail(
; CHECK-NEXT: unreachable
declare i32 @on_host()
; CHECK: declare i32 @elsewhere()
declare i32 @elsewhere()

define amdgpu_kernel void @kernel() {
  %one = call i32 @on_host()
  %other = call i32 @elsewhere()
  ret void
}
