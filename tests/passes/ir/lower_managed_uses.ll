; The host asks the runtime for a managed variable's address.
; RUN: %opt -mtriple=x86_64-linux-gnu -passes=crosswarp-lower-managed-uses %s | FileCheck %s

@count.managed = internal global i32 7
@count = internal global ptr null
declare ptr @__crosswarp_managed_address(ptr, ptr)

; CHECK: [[ADDRESS:%.*]] = call ptr @__crosswarp_managed_address(ptr @count, ptr @count.managed)
; CHECK: ret ptr [[ADDRESS]]
define ptr @address() {
  %address = load ptr, ptr @count
  ret ptr %address
}
