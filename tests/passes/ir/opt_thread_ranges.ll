; The launch bounds bound threadIdx.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-thread-ranges %s | FileCheck %s

; CHECK: call range(i32 0, 128) i32 @llvm.amdgcn.workitem.id.x()
define amdgpu_kernel void @kernel() "amdgpu-flat-work-group-size"="1,128" {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  ret void
}
