; Five steps of shuffle and add are a prefix sum.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-scans %s | FileCheck %s

declare i32 @__crosswarp_lane()
declare i32 @__crosswarp_shuffle_up(i32, i32, i32, i32) convergent

; CHECK: @llvm.amdgcn.update.dpp
; CHECK-NOT: ret i32 %sum16
define i32 @scan(i32 %x) {
  %lane = call i32 @__crosswarp_lane()
  %up1 = call i32 @__crosswarp_shuffle_up(i32 -1, i32 %x, i32 1, i32 0)
  %has1 = icmp uge i32 %lane, 1
  %term1 = select i1 %has1, i32 %up1, i32 0
  %sum1 = add i32 %x, %term1
  %up2 = call i32 @__crosswarp_shuffle_up(i32 -1, i32 %sum1, i32 2, i32 0)
  %has2 = icmp uge i32 %lane, 2
  %term2 = select i1 %has2, i32 %up2, i32 0
  %sum2 = add i32 %sum1, %term2
  %up4 = call i32 @__crosswarp_shuffle_up(i32 -1, i32 %sum2, i32 4, i32 0)
  %has4 = icmp uge i32 %lane, 4
  %term4 = select i1 %has4, i32 %up4, i32 0
  %sum4 = add i32 %sum2, %term4
  %up8 = call i32 @__crosswarp_shuffle_up(i32 -1, i32 %sum4, i32 8, i32 0)
  %has8 = icmp uge i32 %lane, 8
  %term8 = select i1 %has8, i32 %up8, i32 0
  %sum8 = add i32 %sum4, %term8
  %up16 = call i32 @__crosswarp_shuffle_up(i32 -1, i32 %sum8, i32 16, i32 0)
  %has16 = icmp uge i32 %lane, 16
  %term16 = select i1 %has16, i32 %up16, i32 0
  %sum16 = add i32 %sum8, %term16
  ret i32 %sum16
}
