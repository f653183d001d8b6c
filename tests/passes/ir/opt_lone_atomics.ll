; A marked atomic's address seems to differ among lanes.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-lone-atomics %s | FileCheck %s

; CHECK: call i32 @llvm.amdgcn.mbcnt.lo(i32 0, i32 0)
; CHECK: [[ADDRESS:%.*]] = getelementptr i8, ptr addrspace(1) %count
; CHECK: atomicrmw add ptr addrspace(1) [[ADDRESS]]
define amdgpu_kernel void @kernel(ptr addrspace(1) %count) {
  %old = atomicrmw add ptr addrspace(1) %count, i32 1 monotonic, !crosswarp.lone !{}
  ret void
}
