; A cast to a narrow type saturates to 32 bits, and then truncates.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-float-to-int %s | FileCheck %s

; CHECK: [[WIDE:%.*]] = call i32 @__nv_float2int_rz(float %x)
; CHECK: trunc i32 [[WIDE]] to i8
define i8 @cast(float %x) {
  %byte = fptosi float %x to i8
  ret i8 %byte
}
