; The low half comes from the whole product.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-products %s | FileCheck %s

; CHECK-NOT: mul i32
; CHECK: [[LOW:%.*]] = trunc i64 {{.*}} to i32
; CHECK: store i32 [[LOW]]
define i64 @halves(i32 %a, i32 %b, ptr %out) {
  %wide_a = zext i32 %a to i64
  %wide_b = zext i32 %b to i64
  %whole = mul i64 %wide_a, %wide_b
  %low = mul i32 %a, %b
  store i32 %low, ptr %out
  ret i64 %whole
}
