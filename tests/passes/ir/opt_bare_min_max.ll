; A kernel with a maximum and no call leaves IEEE mode.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-bare-min-max %s | FileCheck %s

; CHECK: "amdgpu-ieee"="false"
define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %x, float %y) {
  %larger = call float @llvm.maxnum.f32(float %x, float %y)
  store float %larger, ptr addrspace(1) %out
  ret void
}
