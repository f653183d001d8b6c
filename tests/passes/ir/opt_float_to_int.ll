; A saturating conversion is a plain cast of a hidden operand.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-float-to-int %s | FileCheck %s

; CHECK: [[CAST:%.*]] = fptosi float %{{[0-9]+}} to i32
; CHECK: freeze i32 [[CAST]]
define i32 @convert(float %x) {
  %whole = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  ret i32 %whole
}
