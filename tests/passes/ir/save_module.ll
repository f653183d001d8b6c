; The saved text declares each kernel and variable in PTX, and then holds the code.
; RUN: rm -f %t; %opt -mcpu=gfx942 -passes=crosswarp-save-module -crosswarp-save=%t %s >/dev/null && FileCheck %s <%t
; RUN: not %opt -mcpu=gfx942 -passes=crosswarp-save-module -crosswarp-save=%t/below %s 2>&1 | grep "can't write"

; CHECK: .address_size 64
; CHECK-DAG: .global {{.*}} total
; CHECK-DAG: .entry fill(
; CHECK: .crosswarp "module 1";
; CHECK-NEXT: .crosswarp "QkPA
@total = addrspace(1) externally_initialized global i32 0

define amdgpu_kernel void @fill(i32 %value) {
  store i32 %value, ptr addrspace(1) @total
  ret void
}
