; A flat access after a step of unknown size loses its promise, or its address is hidden.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-unfold-flat-offsets %s | FileCheck %s

; CHECK: {{%cell = getelementptr (nusw )?i8|asm sideeffect "", "=v,0"\(ptr %cell\)}}
define i32 @read(ptr %tile, i64 %step) {
  %shifted = getelementptr i8, ptr %tile, i64 %step
  %cell = getelementptr inbounds i8, ptr %shifted, i64 16
  %value = load i32, ptr %cell
  ret i32 %value
}
