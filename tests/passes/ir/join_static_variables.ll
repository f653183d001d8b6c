; A use under the name without the suffix reaches the variable.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-join-static-variables %s | FileCheck %s

@count = external addrspace(1) global i32
@count.static.1f = addrspace(1) global i32 0

; CHECK: store i32 1, ptr addrspace(1) @count.static.1f
define void @set() {
  store i32 1, ptr addrspace(1) @count
  ret void
}
