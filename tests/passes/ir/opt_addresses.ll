; A small index becomes a byte offset of 32 bits.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-addresses %s | FileCheck %s

; CHECK: [[BYTES:%.*]] = {{shl|mul}} {{.*}}i32 %thread
; CHECK: [[OFFSET:%.*]] = zext {{.*}}i32 [[BYTES]] to i64
; CHECK: getelementptr {{.*}}i8, ptr addrspace(1) %out, i64 [[OFFSET]]
define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
  %thread = call range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x()
  %index = zext i32 %thread to i64
  %cell = getelementptr inbounds float, ptr addrspace(1) %out, i64 %index
  store float 1.0, ptr addrspace(1) %cell
  ret void
}
