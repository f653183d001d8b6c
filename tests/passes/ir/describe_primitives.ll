; The lane is a pure number below 32.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-describe-primitives %s | FileCheck --implicit-check-not='convergent' %s

; CHECK: declare range(i32 0, 32) i32 @__crosswarp_lane()
; CHECK: attributes {{.*}} speculatable {{.*}}memory(none)
declare i32 @__crosswarp_lane() convergent

define i32 @lane() {
  %lane = call i32 @__crosswarp_lane()
  ret i32 %lane
}
