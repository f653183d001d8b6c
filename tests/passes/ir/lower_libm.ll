; An intrinsic and a function of the C library both reach libdevice.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-libm %s | FileCheck %s

declare double @tanh(double)

; CHECK: call float @__nv_sinf(float %x)
; CHECK: call double @__nv_tanh(double %y)
define double @both(float %x, double %y) {
  %sine = call float @llvm.sin.f32(float %x)
  %tangent = call double @tanh(double %y)
  ret double %tangent
}
