; A function that exits the thread joins its kernel.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-join-ptx-functions %s | FileCheck %s

define internal void @leave() {
  call void asm sideeffect "exit;", ""()
  ret void
}

; CHECK-LABEL: @kernel(
; CHECK-NEXT: asm sideeffect "exit;"
define amdgpu_kernel void @kernel() {
  call void @leave()
  ret void
}
