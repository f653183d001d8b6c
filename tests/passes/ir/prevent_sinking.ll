; No load can sink past a release.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-prevent-sinking %s | FileCheck %s

; CHECK: asm sideeffect "", "~{none}m"
; CHECK-NEXT: fence syncscope("workgroup") release
define i32 @read(ptr addrspace(3) %cell) {
  %value = load i32, ptr addrspace(3) %cell
  fence syncscope("workgroup") release
  ret i32 %value
}
