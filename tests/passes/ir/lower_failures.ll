; A trap reports through the runtime's link, and ends its wave.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-failures %s | FileCheck %s

; CHECK: @__crosswarp_failure_link = {{.*}}externally_initialized
; CHECK-LABEL: @kernel(
; CHECK: endpgm
define amdgpu_kernel void @kernel() {
  call void @llvm.trap()
  unreachable
}
