; The store of a copy passes a wait that leaves its group pending, and stops at one that does not. The markers go.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-async-copies %s | FileCheck --implicit-check-not="call void" %s

; CHECK: %early = load
; CHECK: store i32 %data
; CHECK: %late = load
define i32 @pipeline(ptr addrspace(1) %from, ptr addrspace(3) %to, ptr addrspace(3) %other) {
  %data = load i32, ptr addrspace(1) %from
  store i32 %data, ptr addrspace(3) %to, !tbaa !0
  call void @__crosswarp_commit_copies()
  call void @__crosswarp_wait_for_copies(i32 1)
  %early = load i32, ptr addrspace(3) %other
  call void @__crosswarp_commit_copies()
  call void @__crosswarp_wait_for_copies(i32 1)
  %late = load i32, ptr addrspace(3) %to
  %sum = add i32 %early, %late
  ret i32 %sum
}

declare void @__crosswarp_commit_copies()
declare void @__crosswarp_wait_for_copies(i32)

!0 = !{!1, !1, i64 0}
!1 = !{!"asynchronous", !2, i64 0}
!2 = !{!"asynchronous"}
