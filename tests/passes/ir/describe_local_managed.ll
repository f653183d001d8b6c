; LLVM must not take a function's managed variable for a constant.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-describe-local-managed %s | FileCheck %s

; CHECK: @count = internal addrspace(1) externally_initialized global i32 7
@count = internal addrspace(1) global i32 7, section "__crosswarp_local_managed"

define i32 @read() {
  %count = load i32, ptr addrspace(1) @count
  ret i32 %count
}
