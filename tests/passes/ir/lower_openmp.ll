; Calls of libomp go to their stand-ins, with packed arguments and the locks that gcc names. Unused stand-ins go.
; RUN: %opt -mtriple=x86_64-linux-gnu -passes=crosswarp-lower-openmp %s | FileCheck %s

@.gomp_critical_user_.var = common global [8 x i32] zeroinitializer
; CHECK: @.gomp_critical_user_queue = common global
@.gomp_critical_user_queue.var = common global [8 x i32] zeroinitializer

declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
declare void @__kmpc_critical(ptr, i32, ptr)

; CHECK-NOT: @__kmpc_
; CHECK-NOT: @__crosswarp_kmpc_barrier
define void @__crosswarp_kmpc_barrier(ptr %place, i32 %thread) {
  ret void
}

; CHECK: define internal void @__crosswarp_kmpc_fork_call
define void @__crosswarp_kmpc_fork_call(ptr %place, ptr %body, ptr %arguments) {
  ret void
}

define void @__crosswarp_kmpc_critical(ptr %place, i32 %thread, ptr %lock) {
  ret void
}

; CHECK-LABEL: define internal void @body(
; CHECK: call void @__crosswarp_kmpc_critical(ptr null, i32 0, ptr null)
; CHECK: call void @__crosswarp_kmpc_critical(ptr null, i32 0, ptr @.gomp_critical_user_queue)
define internal void @body(ptr %thread, ptr %bound_thread, ptr %shared, i64 %copied) {
  call void @__kmpc_critical(ptr null, i32 0, ptr @.gomp_critical_user_.var)
  call void @__kmpc_critical(ptr null, i32 0, ptr @.gomp_critical_user_queue.var)
  ret void
}

; CHECK-LABEL: define void @region(
; CHECK: [[PACKED:%.*]] = alloca { ptr, i64 }
; CHECK: store ptr %shared
; CHECK: store i64 7
; CHECK: call void @__crosswarp_kmpc_fork_call(ptr null, ptr @body.unpack, ptr [[PACKED]])
; CHECK-LABEL: define internal void @body.unpack(
; CHECK: call void @body(
define void @region(ptr %shared) {
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 2, ptr @body, ptr %shared, i64 7)
  ret void
}
