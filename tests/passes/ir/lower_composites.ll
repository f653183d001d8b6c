; A reduction becomes simpler warp operations.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-composites %s | FileCheck --implicit-check-not='call i32 @__crosswarp_reduce_add(' %s

declare i32 @__crosswarp_reduce_add(i32, i32) convergent

; CHECK-LABEL: @sum(
; CHECK: call {{.*}}i32 @__crosswarp_shuffle_
define i32 @sum(i32 %x) {
  %sum = call i32 @__crosswarp_reduce_add(i32 -1, i32 %x)
  ret i32 %sum
}
