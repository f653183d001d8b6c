; A pair with a uniform half gets registers of its own before a lane leaves the loop.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-latch-loop-results %s | FileCheck %s

; CHECK-COUNT-2: asm sideeffect "", "=v,0"
; CHECK: br i1 %done
; CHECK-NOT: store <2 x i32> %pair
define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %own = insertelement <2 x i32> poison, i32 %thread, i32 0
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %pair = insertelement <2 x i32> %own, i32 %trip, i32 1
  %next = add i32 %trip, 1
  %done = icmp ugt i32 %next, %thread
  br i1 %done, label %end, label %loop
end:
  store <2 x i32> %pair, ptr addrspace(1) %out
  ret void
}
