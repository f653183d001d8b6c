; The library learns whether the exponent is a constant.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-powers %s | FileCheck %s

declare float @__nv_powf(float, float)

; CHECK: @llvm.is.constant.f32(float %y)
; CHECK: call float @__crosswarp_powf(float %x, float %y, i32
define float @power(float %x, float %y) {
  %power = call float @__nv_powf(float %x, float %y)
  ret float %power
}
