; Lanes that spin on a lock get a scheduler. Straight code gets none.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-progress -pass-remarks=crosswarp %s 2>&1 >/dev/null | \
; RUN:   FileCheck --implicit-check-not=straight %s

; CHECK: 'lock' schedules its threads independently
define amdgpu_kernel void @lock(ptr addrspace(1) %lock) {
entry:
  br label %spin
spin:
  %old = atomicrmw xchg ptr addrspace(1) %lock, i32 1 syncscope("agent") monotonic
  %taken = icmp eq i32 %old, 0
  br i1 %taken, label %inside, label %spin
inside:
  store atomic i32 0, ptr addrspace(1) %lock syncscope("agent") monotonic, align 4
  ret void
}

define amdgpu_kernel void @straight(ptr addrspace(1) %count) {
  %old = atomicrmw add ptr addrspace(1) %count, i32 1 syncscope("agent") monotonic
  ret void
}
