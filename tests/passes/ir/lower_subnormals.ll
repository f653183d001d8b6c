; In a function that flushes, a marked sum of tiny operands is done again with the mode switched.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-float-modes,crosswarp-lower-subnormals %s | FileCheck %s
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-subnormals %s | not grep s.setreg

; Each release of LLVM spells the mode in its own way, so lower_float_modes sets it.
declare void @__crosswarp_mode_flush()

; CHECK: call void @llvm.amdgcn.s.setreg(i32 2305, i32 3)
; CHECK: fadd float
; CHECK: call void @llvm.amdgcn.s.setreg(i32 2305, i32 0)
define float @sum(float %x, float %y) {
  %sum = fadd float %x, %y, !crosswarp.keeps_subnormals !{}
  ret float %sum
}
