; Two loads of the grid's width become one.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-merge-launch-sizes %s | FileCheck %s

; CHECK: [[WIDTH:%.*]] = load i32
; CHECK-NOT: load
; CHECK: add i32 [[WIDTH]], [[WIDTH]]
define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %first = load i32, ptr addrspace(4) %hidden
  %second = load i32, ptr addrspace(4) %hidden
  %sum = add i32 %first, %second
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
