; A marker that is left is an error with its text.
; RUN: not %opt -mcpu=gfx942 -passes=crosswarp-report-deferred-errors %s 2>&1 | FileCheck %s

@text = private addrspace(4) constant [15 x i8] c"no translation\00"
declare void @__crosswarp_error(ptr addrspace(4))

; CHECK: error: {{.*}}no translation
define amdgpu_kernel void @kernel() {
  call void @__crosswarp_error(ptr addrspace(4) @text)
  ret void
}
