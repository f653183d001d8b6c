; Integers and floats are divided in doubles, where those are fast. A lone division of floats stays.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-divisions %s | FileCheck %s
; RUN: %opt -mcpu=gfx1100 -passes=crosswarp-opt-divisions %s | FileCheck --check-prefix=SLOW %s

; CHECK-LABEL: @integers
; CHECK: llvm.amdgcn.rcp.f64
; CHECK-NOT: udiv
; SLOW: udiv
define i32 @integers(i32 %x, i32 %y) {
  %quotient = udiv i32 %x, %y
  ret i32 %quotient
}

; CHECK-LABEL: @floats
; CHECK: fmul double
; CHECK: fdiv float
define float @floats(float %x, float %y) {
  %third = fdiv float %x, 3.0
  %quotient = fdiv float %third, %y
  ret float %quotient
}
