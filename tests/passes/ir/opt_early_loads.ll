; A load moves above the move with its address, unless that depends on the move or a store lies between them.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-early-loads %s | FileCheck %s

; CHECK: %next = getelementptr
; CHECK-NEXT: %early = load
; CHECK-NEXT: %moved = call
; CHECK-NEXT: %found = getelementptr
; CHECK-NEXT: %dependent = load
; CHECK-NEXT: store
; CHECK-NEXT: %late = load
define void @reduce(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %x) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %found = getelementptr i32, ptr addrspace(1) %in, i32 %moved
  %dependent = load i32, ptr addrspace(1) %found
  %next = getelementptr i32, ptr addrspace(1) %in, i32 %x
  %early = load i32, ptr addrspace(1) %next
  store i32 %early, ptr addrspace(1) %out
  %late = load i32, ptr addrspace(1) %in
  ret void
}
