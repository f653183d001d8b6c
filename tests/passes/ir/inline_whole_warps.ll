; The copy goes back into its kernel.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-inline-whole-warps %s | FileCheck --implicit-check-not='@copy' %s

; CHECK-LABEL: @kernel(
; CHECK-NEXT: store i32 1, ptr addrspace(1) %out
define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
  call void @copy(ptr addrspace(1) %out)
  ret void
}

define internal void @copy(ptr addrspace(1) %cell) noinline "crosswarp-has-whole-warps"="kernel" {
  store i32 1, ptr addrspace(1) %cell
  ret void
}
