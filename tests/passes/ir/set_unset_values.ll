; A value that only one lane sets is zero in the others.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-set-unset-values %s | FileCheck %s

; CHECK: phi i32 [ %x, %set ], [ 0, %entry ]
define i32 @broadcast(i1 %first, i32 %x) {
entry:
  br i1 %first, label %set, label %read
set:
  br label %read
read:
  %value = phi i32 [ %x, %set ], [ undef, %entry ]
  %shared = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %value)
  ret i32 %shared
}
