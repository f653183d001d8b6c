; The file's registration runs before its own constructors.
; RUN: %opt -mtriple=x86_64-linux-gnu -passes=crosswarp-register-file-first %s | FileCheck %s

; CHECK: { i32 65535, ptr @own, ptr null }, {{.*}} { i32 101, ptr @__hip_module_ctor, ptr null }
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 65535, ptr @own, ptr null },
  { i32, ptr, ptr } { i32 65535, ptr @__hip_module_ctor, ptr null }]
declare void @own()
declare void @__hip_module_ctor()
