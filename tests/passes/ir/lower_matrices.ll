; A product of 16 by 16 by 16 halves, summed in floats, reaches the matrix unit.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-matrices %s | FileCheck --implicit-check-not='call <8 x float> @__crosswarp_product(' %s

declare <8 x float> @__crosswarp_product(i32, i32, <8 x i32>, <8 x i32>, <8 x float>) convergent

; CHECK: @llvm.amdgcn.mfma.f32.
define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <8 x i32> %a, <8 x i32> %b, <8 x float> %c) {
  %d = call <8 x float> @__crosswarp_product(i32 -1, i32 u0x2a500, <8 x i32> %a, <8 x i32> %b, <8 x float> %c)
  store <8 x float> %d, ptr addrspace(1) %out
  ret void
}
