; A kernel whose live values fill the registers of a block of 1,024 gets a copy for smaller blocks. A light one does not.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-small-blocks %s | FileCheck --implicit-check-not=light.small %s

; CHECK: @heavy.small({{.*}} [[SMALL:#[0-9]+]]
; CHECK: attributes [[SMALL]] = { "amdgpu-flat-work-group-size"="1,256"
define amdgpu_kernel void @heavy(ptr addrspace(1) %data) #0 {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <128 x i32>, ptr addrspace(1) %data, i32 %thread
  %words = load <128 x i32>, ptr addrspace(1) %own
  store <128 x i32> %words, ptr addrspace(1) %data
  ret void
}

define amdgpu_kernel void @light(ptr addrspace(1) %data) #0 {
  store i32 1, ptr addrspace(1) %data
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,1024" }
