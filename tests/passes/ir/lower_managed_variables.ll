; An exported variable tells where a managed variable's pointer is.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-managed-variables %s | FileCheck %s

; CHECK: @count.pointer = weak_odr {{.*}} ptr addrspace(1) @count
@count.managed = addrspace(1) global i32 7
@count = addrspace(1) externally_initialized global ptr addrspace(1) null
