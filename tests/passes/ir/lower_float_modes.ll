; With fast functions, sinf is the fast form.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-float-modes %s | FileCheck %s

declare void @__crosswarp_mode_fast_functions()
declare float @__nv_sinf(float)

; CHECK: call float @__nv_fast_sinf(float %x)
define float @sine(float %x) {
  %sine = call float @__nv_sinf(float %x)
  ret float %sine
}
