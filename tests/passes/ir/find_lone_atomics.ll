; Only the atomic under `lane == 0` is marked.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-find-lone-atomics %s | FileCheck %s

declare i32 @__crosswarp_lane()

; CHECK: %all = atomicrmw {{.*}}, align 4{{$}}
; CHECK: %one = atomicrmw {{.*}} !crosswarp.lone
define amdgpu_kernel void @kernel(ptr addrspace(1) %count) {
entry:
  %all = atomicrmw add ptr addrspace(1) %count, i32 1 monotonic
  %lane = call i32 @__crosswarp_lane()
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %alone, label %end
alone:
  %one = atomicrmw add ptr addrspace(1) %count, i32 1 monotonic
  br label %end
end:
  ret void
}
