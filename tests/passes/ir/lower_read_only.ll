; The call goes, and leaves a mark on its load.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-read-only %s | FileCheck %s

; CHECK: load i32, ptr %address, align 4, !tbaa
define i32 @ldg(ptr %address) {
  %same = call ptr @__crosswarp_read_only(ptr %address)
  %value = load i32, ptr %same
  ret i32 %value
}

declare ptr @__crosswarp_read_only(ptr)
