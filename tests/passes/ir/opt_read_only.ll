; A marked load is invariant, unless the kernel writes through the same argument.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-read-only,crosswarp-opt-read-only %s | FileCheck %s

; CHECK: %a = load {{.*}}!invariant.load
; CHECK-NOT: !invariant.load
define amdgpu_kernel void @kernel(ptr %out, ptr %in) {
  %first = call ptr @__crosswarp_read_only(ptr %in)
  %a = load i32, ptr %first
  %second = call ptr @__crosswarp_read_only(ptr %out)
  %b = load i32, ptr %second
  %sum = add i32 %a, %b
  store i32 %sum, ptr %out
  ret void
}

declare ptr @__crosswarp_read_only(ptr)
