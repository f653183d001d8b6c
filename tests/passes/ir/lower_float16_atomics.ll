; A pair of halves is added by one atomic of the device.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-float16-atomics %s | FileCheck %s

declare i32 @__crosswarp_atomic_add_f16x2(ptr, i32)

; CHECK: atomicrmw fadd ptr %cell, <2 x half> {{.*}} syncscope("agent") monotonic
define i32 @add(ptr %cell, i32 %pair) {
  %old = call i32 @__crosswarp_atomic_add_f16x2(ptr %cell, i32 %pair)
  ret i32 %old
}
