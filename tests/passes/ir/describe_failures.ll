; A failed assert waits for no thread.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-describe-failures %s | FileCheck %s

; CHECK: "crosswarp-lockstep"
define void @__crosswarp_assert_fail() {
  ret void
}
