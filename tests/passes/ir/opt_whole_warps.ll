; In the copy, and only there, the lane is threadIdx.x % 32.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-whole-warps %s | FileCheck %s

declare i32 @__crosswarp_lane()
declare i32 @__crosswarp_shuffle_index(i32, i32, i32, i32) convergent

; CHECK-LABEL: define amdgpu_kernel void @kernel(
; CHECK: call i32 @__crosswarp_lane()
; CHECK: define amdgpu_kernel void @kernel.
; CHECK: [[LANE:%[0-9]+]] = and i32 %{{.*}}, 31
; CHECK: @__crosswarp_shuffle_index(i32 -1, i32 %warp, i32 [[LANE]], i32 31)
define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %warp = lshr i32 %thread, 5
  %lane = call i32 @__crosswarp_lane()
  %read = call i32 @__crosswarp_shuffle_index(i32 -1, i32 %warp, i32 %lane, i32 31)
  store i32 %read, ptr addrspace(1) %out
  ret void
}
