; With a large frame in the module, a call through a pointer names its targets.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-indirect-calls %s | FileCheck --implicit-check-not='call void %%callee' %s

@pointer = addrspace(1) global ptr @target

define void @target() {
  %frame = alloca [1024 x i8], addrspace(5)
  ret void
}

; CHECK-LABEL: @kernel(
; CHECK: icmp eq ptr %callee, @target
; CHECK: call void @target()
define amdgpu_kernel void @kernel(ptr %callee) {
  call void %callee()
  ret void
}
