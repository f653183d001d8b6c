; threadIdx.y is a query of axis 1.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-builtin-variables %s | FileCheck --implicit-check-not='@threadIdx' %s

@threadIdx = external addrspace(1) global [3 x i32]

; CHECK: [[ROW:%.*]] = call i32 @__crosswarp_thread_index(i32 1)
; CHECK: ret i32 [[ROW]]
define i32 @row() {
  %row = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @threadIdx, i64 4)
  ret i32 %row
}
