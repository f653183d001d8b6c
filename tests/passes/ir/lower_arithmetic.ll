; A wide shift gives 0, and a division by zero all ones.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-arithmetic %s | FileCheck %s

; CHECK-LABEL: @shift(
; CHECK: [[FITS:%.*]] = icmp ult i32 %count, 32
; CHECK: select i1 [[FITS]], i32 %{{.*}}, i32 0
define i32 @shift(i32 %x, i32 %count) {
  %shifted = shl i32 %x, %count
  ret i32 %shifted
}

; CHECK-LABEL: @divide(
; CHECK: [[ZERO:%.*]] = icmp eq i32 %y, 0
; CHECK: select i1 [[ZERO]], i32 -1,
define i32 @divide(i32 %x, i32 %y) {
  %quotient = udiv i32 %x, %y
  ret i32 %quotient
}
