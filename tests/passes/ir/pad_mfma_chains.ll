; A wait stands between MFMAs of two kinds.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-pad-mfma-chains %s | FileCheck %s

; CHECK: %d = call
; CHECK: @llvm.amdgcn.s.nop(i16 15)
; CHECK: %e = call
define <4 x float> @chain(<4 x half> %a, <4 x half> %b, <4 x float> %c, float %x) {
  %d = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a, <4 x half> %b, <4 x float> %c, i32 0, i32 0, i32 0)
  %e = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %x, float %x, <4 x float> %d, i32 0, i32 0, i32 0)
  ret <4 x float> %e
}
