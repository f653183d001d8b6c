; A barrier with a count waits on shared memory.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-named-barriers %s | FileCheck --implicit-check-not='call i32 @__crosswarp_named_barrier(' %s

declare i32 @__crosswarp_named_barrier(i32, i32, i32, i32) convergent

; CHECK: addrspace(3) global
; CHECK-LABEL: @kernel(
; CHECK: {{atomicrmw|cmpxchg}}
define amdgpu_kernel void @kernel() {
  %votes = call i32 @__crosswarp_named_barrier(i32 1, i32 64, i32 0, i32 1)
  ret void
}
