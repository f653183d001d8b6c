; Arguments that only a later block uses are pinned in the first.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-arguments %s | FileCheck %s

; CHECK: @llvm.fake.use(ptr addrspace(1) {{.*}}%out)
; CHECK: @llvm.fake.use(i32 %value)
; CHECK: br label %later
define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %value) {
  br label %later
later:
  store i32 %value, ptr addrspace(1) %out
  ret void
}
