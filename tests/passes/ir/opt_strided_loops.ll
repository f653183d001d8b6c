; Four trips run together while the index is three steps below the limit. The loop itself stays.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-strided-loops %s | FileCheck %s

; CHECK: [[REACH:%.*]] = mul i32 %step, 3
; CHECK: llvm.ssub.sat.i32(i32 %count, i32 [[REACH]])
; CHECK-COUNT-4: load float
; CHECK: {{^}}loop:
; CHECK: load float
define amdgpu_kernel void @kernel(ptr addrspace(1) %data, i32 %step, i32 %count) {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ %thread, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %cell = getelementptr float, ptr addrspace(1) %data, i32 %i
  %value = load float, ptr addrspace(1) %cell
  %more = fadd float %sum, %value
  %next = add i32 %i, %step
  %again = icmp slt i32 %next, %count
  br i1 %again, label %loop, label %end
end:
  store float %more, ptr addrspace(1) %data
  ret void
}
