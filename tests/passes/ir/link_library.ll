; A function of libdevice gets its body.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-link-library %s | FileCheck %s

declare i32 @__nv_popc(i32)

; CHECK: define internal {{.*}}i32 @__nv_popc(
define i32 @count(i32 %x) {
  %count = call i32 @__nv_popc(i32 %x)
  ret i32 %count
}
