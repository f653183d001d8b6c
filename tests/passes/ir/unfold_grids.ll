; A block's place is the dispatched one or the unfolded one, and spare blocks end.
; RUN: %opt -mcpu=gfx1201 -passes=crosswarp-unfold-grids %s | FileCheck %s

; CHECK: [[X:%.*]] = phi i32
; CHECK: store i32 [[X]], ptr addrspace(1) %out
; CHECK: asm sideeffect "s_endpgm"
define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
  %block = call i32 @llvm.amdgcn.workgroup.id.x()
  store i32 %block, ptr addrspace(1) %out
  ret void
}
