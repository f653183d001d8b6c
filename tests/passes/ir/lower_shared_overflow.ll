; 80 KB of shared memory come from the pool.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-shared-overflow %s | FileCheck --implicit-check-not='store i8 1, ptr addrspace(3)' %s

; CHECK: @crosswarp.overflow = internal addrspace(1) global
@tile = internal addrspace(3) global [81920 x i8] undef

; CHECK: store i8 1, ptr addrspace(1)
; CHECK: "crosswarp-overflow-static"="81920"
define amdgpu_kernel void @kernel(i32 %index) {
  %cell = getelementptr i8, ptr addrspace(3) @tile, i32 %index
  store i8 1, ptr addrspace(3) %cell
  ret void
}
