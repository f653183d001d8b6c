; blockDim.y is the high half of the word that it shares with blockDim.x.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-align-block-sizes %s | FileCheck %s

; CHECK: [[BOTH:%.*]] = load i32
; CHECK: lshr i32 [[BOTH]], 16
define i16 @height() {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %address = getelementptr i8, ptr addrspace(4) %hidden, i64 14
  %height = load i16, ptr addrspace(4) %address
  ret i16 %height
}
