; The rounding of a product names its mode.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-separate-half-roundings %s | FileCheck %s

; CHECK: call half @llvm.fptrunc.round.f16.f32(float %product, metadata !"round.tonearest")
define half @product(float %x, float %y) {
  %product = fmul float %x, %y
  %rounded = fptrunc float %product to half
  ret half %rounded
}
