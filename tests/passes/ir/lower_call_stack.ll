; A leaf never recurses, and a function that calls itself may.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-call-stack %s | FileCheck %s

; CHECK: Function Attrs: norecurse
; CHECK-NEXT: @leaf()
define void @leaf() {
  ret void
}

; CHECK-NOT: Function Attrs
; CHECK: @again()
define void @again() {
  call void @again()
  ret void
}
