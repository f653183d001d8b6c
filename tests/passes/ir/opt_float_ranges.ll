; x * x + 1 is never below a half.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-float-ranges %s | FileCheck %s

; CHECK: ret i1 false
define i1 @is_small(float %x) {
  %square = fmul float %x, %x
  %sum = fadd float %square, 1.0
  %small = fcmp olt float %sum, 0.5
  ret i1 %small
}
