; The stack grows by the largest size in the wave, through stackrestore.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-dynamic-stack %s | FileCheck --implicit-check-not='alloca i32' %s

; CHECK: @llvm.amdgcn.wave.reduce.umax
; CHECK: @llvm.stackrestore
define void @grow(i32 %count) {
  %cells = alloca i32, i32 %count, addrspace(5)
  store i32 1, ptr addrspace(5) %cells
  ret void
}
