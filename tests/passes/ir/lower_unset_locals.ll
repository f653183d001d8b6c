; A temporary starts at zero. A parameter's slot and a buffer are left alone.
; RUN: %opt -mtriple=x86_64-linux-gnu -passes=crosswarp-lower-unset-locals %s | FileCheck %s

declare void @use(ptr, ptr, ptr)

; CHECK: %buffer = alloca
; CHECK-NEXT: call void @llvm.memset.p0.i64(ptr align 4 %temporary, i8 0, i64 8,
; CHECK-NEXT: call void @use
define void @main() {
  %temporary = alloca { i32, i32 }, align 4
  %slot = alloca i32
  %buffer = alloca { [257 x i8] }
  call void @use(ptr %temporary, ptr %slot, ptr %buffer)
  ret void
}
