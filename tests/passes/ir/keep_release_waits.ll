; A wait stands between the write-back and the store that publishes.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-keep-release-waits %s | FileCheck %s

; CHECK: fence syncscope("agent") release
; CHECK-NEXT: @llvm.amdgcn.s.waitcnt(
; CHECK-NEXT: store atomic i32 1, {{.*}} monotonic
define void @publish(ptr addrspace(1) %flag) {
  store atomic i32 1, ptr addrspace(1) %flag syncscope("agent") release, align 4
  ret void
}
