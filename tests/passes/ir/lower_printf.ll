; Each argument takes a word of an array.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-printf %s | FileCheck %s

declare i32 @printf(ptr, ...)

; CHECK: store i32 %number
; CHECK: store double %real
; CHECK: call i32 @__crosswarp_printf(ptr %format, {{.*}}, i32 2)
define void @print(ptr %format, i32 %number, double %real) {
  %count = call i32 (ptr, ...) @printf(ptr %format, i32 %number, double %real)
  ret void
}
