; A free instruction that a phi of three ways takes is hidden.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-prevent-hoisting %s | FileCheck %s

; CHECK: phi i32 [ 0, %entry ], [ 1, %test ], [ %{{[0-9]+}}, %last ]
define i32 @choose(i1 %first, i1 %second, i64 %x) {
entry:
  br i1 %first, label %end, label %test
test:
  br i1 %second, label %end, label %last
last:
  %low = trunc i64 %x to i32
  br label %end
end:
  %chosen = phi i32 [ 0, %entry ], [ 1, %test ], [ %low, %last ]
  ret i32 %chosen
}
