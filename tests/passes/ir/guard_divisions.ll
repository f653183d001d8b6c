; A dividend of 24 bits is hidden, and one of 22 bits is not.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-guard-divisions %s | FileCheck %s

; CHECK: udiv i32 %narrow, %divisor
; CHECK: udiv i32 %{{[0-9]+}}, %divisor
define i32 @divide(i32 %x, i32 %y) {
  %narrow = lshr i32 %x, 10
  %wide = lshr i32 %x, 8
  %divisor = lshr i32 %y, 16
  %exact = udiv i32 %narrow, %divisor
  %inexact = udiv i32 %wide, %divisor
  %sum = add i32 %exact, %inexact
  ret i32 %sum
}
