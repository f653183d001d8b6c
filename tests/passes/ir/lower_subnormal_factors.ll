; Beside the product of halves stands one of floats, for subnormal factors.
; RUN: %opt -mcpu=gfx90a -passes=crosswarp-lower-subnormal-factors %s | FileCheck %s

; CHECK-DAG: call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(
; CHECK-DAG: call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(
define <4 x float> @product(<4 x half> %a, <4 x half> %b, <4 x float> %c) {
  %d = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a, <4 x half> %b, <4 x float> %c, i32 0, i32 0, i32 0)
  ret <4 x float> %d
}
