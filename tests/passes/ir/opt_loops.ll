; A small loop with a uniform count gets four copies of its body.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-loops %s | FileCheck %s

; CHECK-COUNT-4: store i32
define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %count) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %cell = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %i, ptr addrspace(1) %cell
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %count
  br i1 %done, label %end, label %loop
end:
  ret void
}
