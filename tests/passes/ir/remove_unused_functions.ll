; At -O0, only what a kernel reaches is left.
; RUN: %opt -mcpu=gfx942 -passes='crosswarp-remove-unused-functions<O0>' %s | FileCheck --implicit-check-not='@unused' %s

define void @unused() {
  ret void
}

; CHECK: define amdgpu_kernel void @kernel()
define amdgpu_kernel void @kernel() {
  ret void
}
