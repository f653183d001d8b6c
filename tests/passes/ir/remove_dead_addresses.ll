; An unused address of a hidden argument goes.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-remove-dead-addresses %s | FileCheck %s

; CHECK: @llvm.amdgcn.implicitarg.ptr()
; CHECK-NEXT: ret void
define amdgpu_kernel void @kernel() {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %unused = getelementptr i8, ptr addrspace(4) %hidden, i64 12
  ret void
}
