; A product of 24-bit numbers is hidden from the 64-bit sum that it joins.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-prevent-wrong-combines %s | FileCheck %s

; CHECK: %product = mul
; CHECK-NOT: add i64 %product
; CHECK: add i64 %{{[0-9]+}}, %sum
define i64 @accumulate(i64 %a, i64 %b, i64 %sum) {
  %short_a = and i64 %a, 16777215
  %short_b = and i64 %b, 16777215
  %product = mul i64 %short_a, %short_b
  %total = add i64 %product, %sum
  ret i64 %total
}
