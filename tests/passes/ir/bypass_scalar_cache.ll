; An acquire is followed by what the back end takes for a store.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-bypass-scalar-cache %s | FileCheck %s

; CHECK: fence syncscope("agent") acquire
; CHECK-NEXT: asm sideeffect "", "~{none}m"
define amdgpu_kernel void @kernel(ptr addrspace(1) %box) {
  fence syncscope("agent") acquire
  %value = load i32, ptr addrspace(1) %box
  ret void
}
