; What only cold runtime code calls is not optimised. What others call too is.
; RUN: %opt -mtriple=x86_64-linux-gnu -passes=crosswarp-opt-cold-runtime %s | FileCheck %s

; CHECK: define internal void @only_cold() [[COLD:#[0-9]+]]
define internal void @only_cold() {
  ret void
}

; CHECK: define internal void @shared() {
define internal void @shared() {
  ret void
}

; CHECK: define void @__crosswarp_start() [[COLD]]
define void @__crosswarp_start() cold noinline optnone {
  call void @only_cold()
  call void @shared()
  ret void
}

define void @main() {
  call void @shared()
  ret void
}
