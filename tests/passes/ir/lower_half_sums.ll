; Each half takes an FMA that LLVM can't turn into an addition.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-half-sums %s | FileCheck %s

; CHECK-NOT: asm
; CHECK: call float @llvm.fma.f32(float %{{.*}}, float [[ONE:%.*]], float %low)
; CHECK: call float @llvm.fma.f32(float %{{.*}}, float [[ONE]], float %high)
; CHECK-NOT: asm
define i32 @sum(i32 %pair, float %low, float %high) {
  %sum = call i32 asm "crosswarp_add_to_halves", "=v,v,v,v"(i32 %pair, float %low, float %high)
  ret i32 %sum
}
