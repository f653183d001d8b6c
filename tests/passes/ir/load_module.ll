; The code of a saved text, or of PTX, takes the place of the model kernel.
; RUN: sed 's/__crosswarp_model()/fill(i32)/' %s | %opt -mcpu=gfx942 -passes=crosswarp-save-module -crosswarp-save=%t >/dev/null
; RUN: %opt -mcpu=gfx1100 -passes=crosswarp-load-module -crosswarp-load=%t %s | FileCheck %s --check-prefixes=CHECK,SAVED --implicit-check-not=@__crosswarp_model
; RUN: echo '.version 8.0 .target sm_80 .address_size 64 .visible .entry fill(.param .u32 value) { ret; }' >%t
; RUN: %opt -mcpu=gfx1100 -passes=crosswarp-load-module -crosswarp-load=%t %s | FileCheck %s --check-prefixes=CHECK,PTX --implicit-check-not=@__crosswarp_model

; SAVED: define {{.*}}amdgpu_kernel void @fill(i32
; PTX: define {{.*}}amdgpu_kernel void @fill(ptr addrspace(4) byref([4 x i8])
; CHECK: "target-cpu"="gfx1100"
define amdgpu_kernel void @__crosswarp_model() {
  ret void
}
