; A move that a subtraction uses gets a second user.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-prevent-reversed-dpp %s | FileCheck %s

; CHECK: @llvm.fake.use(i32 %moved)
define i32 @difference(i32 %x) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 177, i32 15, i32 15, i1 true)
  %difference = sub i32 %x, %moved
  ret i32 %difference
}
