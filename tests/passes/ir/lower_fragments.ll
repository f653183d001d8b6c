; A 16 by 16 factor of halves is one load of a tile.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-fragments %s | FileCheck --implicit-check-not='call void @__crosswarp_fragment_load' %s

declare void @__crosswarp_fragment_load(i32, i32, i32, i32, i32, i32, ptr, ptr, i32)

; CHECK: call <4 x i32> @__crosswarp_strided_load(i32 -1,
define void @load(ptr %fragment, ptr %matrix) {
  call void @__crosswarp_fragment_load(i32 16, i32 16, i32 16, i32 97, i32 0, i32 0, ptr %fragment, ptr %matrix, i32 16)
  ret void
}
