; A function's managed variable is reached through the runtime's link.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-local-managed %s | FileCheck --implicit-check-not='@count' %s

; CHECK: @__crosswarp_local_managed = {{.*}} i32 7
@count = internal addrspace(1) global i32 7, section "__crosswarp_local_managed"

; CHECK: load ptr addrspace(1), ptr addrspace(1) @__crosswarp_local_managed_link
define i32 @read() {
  %count = load i32, ptr addrspace(1) @count
  ret i32 %count
}
