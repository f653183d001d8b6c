; A byte that is picked at run time comes from one of four words.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-packed-arrays %s | FileCheck %s

; CHECK: extractelement <4 x i32>
; CHECK: lshr i32
define i8 @pick(<16 x i8> %bytes, i32 %index) {
  %byte = extractelement <16 x i8> %bytes, i32 %index
  ret i8 %byte
}
