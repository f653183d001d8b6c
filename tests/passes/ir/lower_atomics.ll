; Only an atomic on a device variable keeps the promise that its memory is coarse-grained.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-atomics %s | FileCheck %s

@total = addrspace(1) global i32 0

; CHECK: %unknown = atomicrmw {{.*}}, align 4{{$}}
; CHECK: %known = atomicrmw {{.*}} !amdgpu.no.fine.grained.memory
define void @add(ptr %cell) {
  %unknown = atomicrmw or ptr %cell, i32 1 syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  %known = atomicrmw or ptr addrspace(1) @total, i32 1 syncscope("agent") monotonic
  ret void
}
