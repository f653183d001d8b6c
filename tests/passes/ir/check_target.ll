; A GPU that is not in the table is an error.
; RUN: not %opt -mcpu=gfx803 -passes=crosswarp-check-target %s 2>&1 | FileCheck %s

; CHECK: error: {{.*}}unknown GPU 'gfx803'; pass --offload-arch with one of {{.*}}gfx942
define amdgpu_kernel void @kernel() {
  ret void
}
