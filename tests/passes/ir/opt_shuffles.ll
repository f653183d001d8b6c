; A swap of neighbours is a fixed move.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-shuffles %s | FileCheck --implicit-check-not='call i32 @__crosswarp_shuffle' %s

declare i32 @__crosswarp_shuffle_xor(i32, i32, i32, i32) convergent

; CHECK: call i32 @llvm.amdgcn.update.dpp
define i32 @swap(i32 %x) {
  %other = call i32 @__crosswarp_shuffle_xor(i32 -1, i32 %x, i32 1, i32 31)
  ret i32 %other
}
