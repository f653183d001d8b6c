; 0 - x is hidden from its user.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-keep-zero-minus %s | FileCheck %s

; CHECK: [[HIDDEN:%.*]] = call float @llvm.canonicalize.f32(float %difference)
; CHECK: ret float [[HIDDEN]]
define float @from_zero(float %x) {
  %difference = fsub float 0.0, %x
  ret float %difference
}
