; An array of 200 KB comes from the pool, and a small variable stays.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-large-locals %s | FileCheck --implicit-check-not='alloca [204800' %s

; CHECK: @crosswarp.locals{{.*}} = internal addrspace(1) global [209716224 x i8]
; CHECK: alloca i32
; CHECK: store volatile i8 1, ptr addrspace(1)
define amdgpu_kernel void @kernel(i32 %index) {
  %large = alloca [204800 x i8], addrspace(5)
  %small = alloca i32, addrspace(5)
  %cell = getelementptr i8, ptr addrspace(5) %large, i32 %index
  store volatile i8 1, ptr addrspace(5) %cell
  store volatile i32 2, ptr addrspace(5) %small
  ret void
}
