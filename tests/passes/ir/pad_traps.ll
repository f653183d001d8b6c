; A trap does not end its block.
; RUN: %opt -mcpu=gfx1100 -passes=crosswarp-pad-traps %s | FileCheck %s

; CHECK: @llvm.trap()
; CHECK-NEXT: @llvm.amdgcn.wave.barrier()
; CHECK-NEXT: unreachable
define void @fail() {
  call void @llvm.trap()
  unreachable
}
