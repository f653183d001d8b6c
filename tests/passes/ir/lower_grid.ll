; A thread's index is a register, and its block's size a hidden argument.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-grid %s | FileCheck %s

declare i32 @__crosswarp_thread_index(i32)
declare i32 @__crosswarp_block_size(i32)

; CHECK: call {{.*}}i32 @llvm.amdgcn.workitem.id.y()
; CHECK: getelementptr {{.*}}, i{{32|64}} 14
; CHECK: load i16
define i32 @rest() {
  %row = call i32 @__crosswarp_thread_index(i32 1)
  %rows = call i32 @__crosswarp_block_size(i32 1)
  %rest = sub i32 %rows, %row
  ret i32 %rest
}
