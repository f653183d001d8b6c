; Packed products whose sums are single come apart.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-keep-contractions %s | FileCheck %s

; CHECK-COUNT-2: fmul contract float
; CHECK-NOT: fmul
define float @dot(<2 x float> %a, <2 x float> %b, float %start) {
  %products = fmul contract <2 x float> %a, %b
  %first = extractelement <2 x float> %products, i32 0
  %second = extractelement <2 x float> %products, i32 1
  %half = fadd contract float %start, %first
  %sum = fadd contract float %half, %second
  ret float %sum
}
