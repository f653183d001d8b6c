; The link to the ledger is a variable that the runtime fills.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-heap %s | FileCheck %s

; CHECK: @__crosswarp_heap_link = protected addrspace(1) externally_initialized global ptr null
; CHECK: used = {{.*}}@__crosswarp_heap_link
@__crosswarp_heap_link = external addrspace(1) global ptr

define ptr @ledger() {
  %ledger = load ptr, ptr addrspace(1) @__crosswarp_heap_link
  ret ptr %ledger
}
