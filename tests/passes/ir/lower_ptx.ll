; An instruction of PTX becomes IR.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-ptx %s | FileCheck --implicit-check-not=' asm ' %s

; CHECK: xor i32
define i32 @mix(i32 %x, i32 %y) {
  %mixed = call i32 asm "xor.b32 $0, $1, $2;", "=r,r,r"(i32 %x, i32 %y)
  ret i32 %mixed
}
