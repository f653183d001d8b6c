; Only a kernel that never reaches the host is marked.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-hostcall %s | FileCheck %s

; CHECK: define void @__ockl_hostcall_internal() [[MAY:#[0-9]+]]
define void @__ockl_hostcall_internal() {
  ret void
}

; CHECK: @prints() [[MAY]]
define amdgpu_kernel void @prints() {
  call void @__ockl_hostcall_internal()
  ret void
}

; CHECK: @silent() [[NEVER:#[0-9]+]]
; CHECK: attributes [[MAY]] = { "target-cpu"
; CHECK: attributes [[NEVER]] = { "amdgpu-no-hostcall-ptr"
define amdgpu_kernel void @silent() {
  ret void
}
