; A kernel takes the name that the front end chose.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-name-symbols %s | FileCheck %s

@text = private constant [24 x i8] c"crosswarp.symbol=stable\00"
@llvm.global.annotations = appending global [1 x { ptr, ptr, ptr, i32, ptr }]
  [{ ptr, ptr, ptr, i32, ptr } { ptr @counted, ptr @text, ptr null, i32 0, ptr null }], section "llvm.metadata"

; CHECK: define amdgpu_kernel void @stable()
define amdgpu_kernel void @counted() {
  ret void
}
