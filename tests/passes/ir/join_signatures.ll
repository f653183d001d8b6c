; A call from PTX passes words, which become the types of the C++ function.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-join-signatures %s | FileCheck %s
; RUN: sed 's/call i32/call i64/; s/ret i32 %%r/ret i32 0/' %s | not %opt -mcpu=gfx942 -passes=crosswarp-join-signatures 2>%t
; RUN: grep "this call of 'scale' does not match its definition" %t

define float @scale(ptr %data, float %factor) {
  ret float %factor
}

; CHECK-LABEL: define i32 @caller(
; CHECK: [[DATA:%.*]] = inttoptr i64 %data to ptr
; CHECK: [[FACTOR:%.*]] = bitcast i32 %factor to float
; CHECK: [[RESULT:%.*]] = call float @scale(ptr [[DATA]], float [[FACTOR]])
; CHECK: bitcast float [[RESULT]] to i32
define i32 @caller(i64 %data, i32 %factor) "crosswarp-from-ptx" {
  %r = call i32 @scale(i64 %data, i32 %factor)
  ret i32 %r
}
